"""A document's blocks in pandoc's JSON, where text is never read as markup. Styles are in print/word/styles.xml.j2."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tutor.document import blocks as b
from tutor.document.text import Inline, Inlines, Math, Styled
from tutor.writers.office.word.formulas import for_word
from tutor.writers.printing import sizes

Element = dict[str, Any]

_NO_ATTRIBUTES: list[Any] = ["", [], []]
_PAGE_BREAK = '<w:p><w:pPr><w:pStyle w:val="PageBreak"/></w:pPr></w:p>'
SECTION = "<w:sectPr/>"
_SECTION_END = f'<w:p><w:pPr><w:pStyle w:val="Gap"/>{SECTION}</w:pPr></w:p>'
_SLACK = 1.3
"""Word's fonts and equations are wider than those that the columns were measured for."""


def _element(tag: str, *content: object) -> Element:
    return {"t": tag} | ({"c": content if content[1:] else content[0]} if content else {})


def _styled(style: str, *blocks: Element) -> Element:
    return _element("Div", ["", [], [["custom-style", style]]], blocks)


def _paragraph(style: str, inlines: Sequence[Element]) -> Element:
    return _styled(style, _element("Para", inlines))


@dataclass(frozen=True)
class Body:
    png: Callable[[sizes.ScaledPicture], str]
    """Draws a figure, and names its file. From a data: address, pandoc would write a type that Word refuses."""

    def blocks(self, blocks: b.Blocks) -> list[Element]:
        return [element for block in blocks for element in self._block(block)]

    def _block(self, block: b.Block) -> list[Element]:
        match block:
            case b.Heading(level, text):
                return [_element("Header", level, _NO_ATTRIBUTES, _text(text.inlines))]
            case b.Paragraph(text):
                return [
                    _paragraph("Lead In", _text(text.inlines))
                    if block.leads_in
                    else _element("Para", _text(text.inlines))
                ]
            case b.Items(None, items):
                return [_element("BulletList", [*map(self.blocks, items)])]
            case b.Items(start, items):
                numbering = [start, _element("Decimal"), _element("Period")]
                return [_element("OrderedList", numbering, [*map(self.blocks, items)])]
            case b.Equation(tex):
                return [_paragraph("Formula", [_element("Math", _element("DisplayMath"), for_word(tex))])]
            case sizes.FittedTable():
                return [_table(block), _paragraph("Gap", [_element("Str", "\u00a0")])]  # touching tables would join
            case b.Quote(blocks):
                return [_styled("Note", *self.blocks(blocks))]
            case sizes.ScaledPicture(caption):
                return [_paragraph("Caption", _text(caption.inlines)), _paragraph("Picture", [self._image(block)])]
            case b.AnswerBox(lines):
                return [_paragraph("Answer Box", [_element("Str", "\u00a0"), *[_element("LineBreak")] * (lines - 1)])]
            case b.RunningHead():  # pandoc has no headers, so they are added to its file
                return []
            case b.PageBreak(restart):
                return [_element("RawBlock", "openxml", _SECTION_END if restart else _PAGE_BREAK)]
            case b.Section(blocks=blocks) | b.Centred(blocks):
                return [_styled("Question", *self.blocks(blocks[:-1])), *self.blocks(blocks[-1:])]
        raise TypeError(block)

    def _image(self, figure: sizes.ScaledPicture) -> Element:
        picture, scale = figure.picture, figure.scale
        size = [["width", f"{picture.width * scale:.1f}pt"], ["height", f"{picture.height * scale:.1f}pt"]]
        return _element("Image", ["", [], size], [_element("Str", picture.description)], [self.png(figure), ""])


def _text(text: Inlines) -> list[Element]:
    return [_inline(inline) for inline in text]


def _inline(inline: Inline) -> Element:
    match inline:
        case Math(tex):
            return _element("Math", _element("InlineMath"), for_word(tex))
        case Styled("code", text):
            return _element("Span", ["", [], [["custom-style", "Code"]]], _text(text))
        case Styled("a", text):
            return _element("Span", _NO_ATTRIBUTES, _text(text))
        case Styled(style, text):
            return _element("Strong" if style == "strong" else "Emph", _text(text))
    return _element("Str", inline)


def _table(table: sizes.FittedTable) -> Element:
    room = max(sizes.PAGE_WIDTH / _SLACK, sum(table.widths))
    columns = [
        [_element(f"Align{alignment.title()}"), _element("ColWidth", width / room)]
        for alignment, width in zip(table.alignments, table.widths, strict=True)
    ]
    style = "Table Text" if table.size > 9 else "Table Small"
    kept = len(table.rows) - 1 if sizes.is_short(table) else 1
    header, *rows = (_row(cells, style + " Kept" * (index < kept)) for index, cells in enumerate(table.rows))
    head, bodies, foot = [_NO_ATTRIBUTES, [header]], [[_NO_ATTRIBUTES, 0, [], rows]], [_NO_ATTRIBUTES, []]
    return _element("Table", _NO_ATTRIBUTES, [None, []], columns, head, bodies, foot)


def _row(cells: list[Inlines], style: str) -> list[Any]:
    # Word takes a cell without a paragraph for damage, and pandoc drops an empty one.
    paragraphs = (_paragraph(style, _text(cell or ("\u00a0",))) for cell in cells)
    return [_NO_ATTRIBUTES, [[_NO_ATTRIBUTES, _element("AlignDefault"), 1, 1, [text]] for text in paragraphs]]
