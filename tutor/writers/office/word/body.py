"""A document's blocks in WordprocessingML. The styles that it names are in print/word/styles.xml.j2."""

from dataclasses import dataclass, replace
from html import escape
from itertools import count

from tutor.document import blocks as b
from tutor.document.text import Inlines, Math, Styled
from tutor.writers.office.equations import equation
from tutor.writers.office.word.pictures import inline_picture
from tutor.writers.printing import sizes
from tutor.writers.printing.formula import lines_of

_TWIPS = 20
"""To a point."""
_INDENT = 420
_MATH_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_STYLES = {"code": '<w:rStyle w:val="Code"/>', "strong": "<w:b/>", "em": "<w:i/>"}
"""In the order that the schema asks for."""
_SLACK = 1.2
"""Word's fonts and equations may be wider than those that the columns were measured for."""


@dataclass(frozen=True)
class _Setting:
    """What a paragraph takes from the blocks around it."""

    style: str = "BodyText"
    kept: bool = False
    """Whether it stays on the page of the next."""
    side: str = ""
    depth: int = 0
    """How many lists it is in."""
    list: int = 0
    """The number of the list whose item it starts."""


class Body:
    def __init__(self) -> None:
        self.ids = count(1)
        """For shapes."""
        self.lists: list[tuple[int | None, int]] = []
        """The first number and the level of each so far."""

    def write(self, blocks: b.Blocks, setting: _Setting = _Setting()) -> str:
        return "\n".join(self._block(block, setting) for block in blocks)

    def _block(self, block: b.Block, setting: _Setting) -> str:
        match block:
            case b.Heading(level, text):
                return _paragraph(_runs(text.inlines), setting, f"Heading{level}")
            case b.Paragraph(text):
                leads_in = block.leads_in and setting.style == "BodyText"
                return _paragraph(_runs(text.inlines), setting, "LeadIn" * leads_in)
            case b.Items(start, items):
                self.lists.append((start, min(setting.depth, 8)))
                inside = replace(setting, style="ListParagraph", depth=setting.depth + 1, list=0)
                first = replace(inside, list=len(self.lists))
                return "".join(self.write(item[:1], first) + self.write(item[1:], inside) for item in items)
            case b.Equation(tex):
                return _formula(tex, setting)
            case sizes.FittedTable():  # Word joins two tables that touch
                return _table(block, setting.kept) + _paragraph("", _Setting("Gap", setting.kept))
            case b.Quote(blocks):
                return self.write(blocks, replace(setting, style="Note"))
            case b.Centred(blocks):
                return self.write(blocks, replace(setting, side="center"))
            case sizes.ScaledPicture(caption, picture, scale):
                above = _paragraph(_runs(caption.inlines), setting, "Caption") if caption else ""
                return above + _paragraph(inline_picture(picture, scale, self.ids), setting, "Picture")
            case b.AnswerBox(lines):
                return _paragraph(f"<w:r>{'<w:br/>' * (lines - 1)}</w:r>", setting, "AnswerBox")
            case b.RunningHead():  # it belongs to the section
                return ""
            case b.PageBreak():
                return _paragraph("", setting, "PageBreak")
            case b.Section(blocks=blocks):
                settings = [replace(setting, kept=True)] * (len(blocks) - 1) + [setting]
                settings[0] = replace(settings[0], style="Question")
                return "".join(map(self._block, blocks, settings))
        raise TypeError(block)


def _paragraph(content: str, setting: _Setting, style: str = "") -> str:
    layout = f'<w:pStyle w:val="{style or setting.style}"/>' + "<w:keepNext/>" * setting.kept
    if setting.list:
        layout += f'<w:numPr><w:ilvl w:val="{min(setting.depth - 1, 8)}"/><w:numId w:val="{setting.list}"/></w:numPr>'
    elif setting.depth:
        layout += f'<w:ind w:left="{_INDENT * setting.depth}"/>'
    if setting.side:
        layout += f'<w:jc w:val="{setting.side}"/>'
    return f"<w:p><w:pPr>{layout}</w:pPr>{content}</w:p>"


def _runs(inlines: Inlines, styles: tuple[str, ...] = ()) -> str:
    look = "".join(xml for style, xml in _STYLES.items() if style in styles)
    runs = []
    for inline in inlines:
        if isinstance(inline, Math):
            runs.append(equation(inline.tex, _MATH_FONT))
        elif isinstance(inline, Styled):
            runs.append(_runs(inline.inlines, (*styles, inline.style)))
        else:
            text = f'<w:t xml:space="preserve">{escape(inline, quote=False)}</w:t>'
            runs.append(f"<w:r>{look and f'<w:rPr>{look}</w:rPr>'}{text}</w:r>")
    return "".join(runs)


def _formula(tex: str, setting: _Setting) -> str:
    """Each line is an equation of its own, since WPS and LibreOffice do not align those of an array."""
    lines, paragraphs = lines_of(tex), []
    for place, (line, continues) in enumerate(lines, 1):
        math = f'<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>{equation(line, _MATH_FONT)}'
        own = replace(setting, kept=setting.kept or any(goes_on for _, goes_on in lines[place : place + 1]))
        style = "FormulaContinued" if continues else "Formula"
        paragraphs.append(_paragraph(f"<m:oMathPara>{math}</m:oMathPara>", own, style))
    return "".join(paragraphs)


def _table(table: sizes.FittedTable, kept: bool) -> str:
    growth = min(_SLACK, sizes.PAGE_WIDTH / sum(table.widths))
    widths = [round(width * growth * _TWIPS) for width in table.widths]
    style = "TableText" if table.size > 9 else "TableSmall"
    rows_kept = len(table.rows) - (not kept) if sizes.is_short(table) else 1
    rows = []
    for place, row in enumerate(table.rows):
        cells = (
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/><w:vAlign w:val="center"/></w:tcPr>'
            f"{_paragraph(_runs(cell), _Setting(style, place < rows_kept, side))}</w:tc>"
            for cell, width, side in zip(row, widths, table.alignments, strict=True)
        )
        rows.append(f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * (not place)}</w:trPr>{''.join(cells)}</w:tr>")
    look = f'<w:tblStyle w:val="{"TableGrid" if table.grid else "Table"}"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
    look += '<w:tblLayout w:type="fixed"/><w:tblLook w:val="0620"/>'  # the first row is a header, and none is banded
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return f"<w:tbl><w:tblPr>{look}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
