"""One slide's shapes in PresentationML."""

from html import escape
from itertools import count

from tutor.document.pictures.shapes import Label
from tutor.document.text import Inlines, Math
from tutor.writers.deck.slide import (
    INDENT,
    LEADING,
    PARAGRAPH_GAP,
    TITLE_SIZE,
    TOP,
    Calculation,
    Prose,
    Slide,
    SlideLine,
    row_height,
)
from tutor.writers.office.drawing import EMU, LINE, OfficeFigure, figures, fill
from tutor.writers.office.equations import equation
from tutor.writers.office.powerpoint.text import runs
from tutor.writers.printing.columns import PADDING
from tutor.writers.printing.sizes import FittedTable, ScaledPicture

Frame = tuple[float, float, float, float]
"""Left, top, width and height, in points."""

_SIDES = {"left": "l", "start": "l", "center": "ctr", "middle": "ctr", "right": "r", "end": "r"}
_NO_INSETS = 'lIns="0" tIns="0" rIns="0" bIns="0"'
_RECTANGLE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
"""PowerPoint's own "No Style, No Grid"."""
_LIT = '<a:solidFill><a:schemeClr val="accent2"><a:alpha val="28000"/></a:schemeClr></a:solidFill>'


class Shapes:
    def __init__(self, slide: Slide, lang: str) -> None:
        self._slide, self._lang, self._ids = slide, lang, count(3)  # 1 is the slide, and 2 its number
        texts = [x.content for column in slide.columns for x in column.pieces if isinstance(x.content, Prose)]
        self._body = texts[0] if texts else None

    @property
    def has_body(self) -> bool:
        return self._body is not None

    def all(self) -> str:
        slide = self._slide
        size = None if slide.is_cover or slide.title_size == TITLE_SIZE else slide.title_size
        title = f"<a:p>{self._runs(slide.title.inlines, size)}</a:p>"
        shapes = [self._placeholder("Title", f'type="{"ctrTitle" if slide.is_cover else "title"}"', "", title)]
        for column in slide.columns:
            top = float(TOP)
            for content, height in column.pieces:
                frame = column.left, top, column.width, height
                match content:
                    case Prose():
                        shapes.append(self._prose(content, frame))
                    case Calculation():
                        shapes.append(self._calculation(content, frame))
                    case FittedTable():
                        shapes.append(self._table(content, frame))
                    case ScaledPicture():
                        shapes.append(self._picture(content, frame))
                top += height + column.gap * (not isinstance(content, Prose) or 0.5)
        return "".join(shapes)

    def _runs(self, inlines: Inlines, size: float | None) -> str:
        return runs(inlines, f'lang="{self._lang}"' + (f' sz="{round(100 * size)}"' if size else ""))

    def _placeholder(self, name: str, kind: str, place: str, paragraphs: str) -> str:
        return (
            f'<p:sp><p:nvSpPr><p:cNvPr id="{next(self._ids)}" name="{name}"/><p:cNvSpPr><a:spLocks noGrp="1"/>'
            f"</p:cNvSpPr><p:nvPr><p:ph {kind}/></p:nvPr></p:nvSpPr><p:spPr>{place}</p:spPr>"
            f"<p:txBody><a:bodyPr/>{paragraphs}</p:txBody></p:sp>"
        )

    def _prose(self, prose: Prose, frame: Frame) -> str:
        if prose is self._body and self._slide.is_cover:
            lines = "".join(f"<a:p>{self._runs(line.inlines, None)}</a:p>" for line in prose.lines)
            return self._placeholder("Subtitle", 'type="subTitle" idx="1"', "", lines)
        numbers = [line.mark for line in prose.lines if line.mark.isdigit()]
        lines = "".join(self._line(line, numbers[0] if numbers else "") for line in prose.lines)
        if prose is self._body:
            return self._placeholder("Text", 'idx="1"', _place(frame), lines)
        return _text_box(next(self._ids), "Text", frame, "t", lines)

    def _line(self, line: SlideLine, first_number: str) -> str:
        size = self._slide.size
        indent = round(INDENT * size * EMU)
        mark = f'<a:buChar char="{line.mark}"/>' if line.mark else "<a:buNone/>"
        if line.mark.isdigit():
            mark = f'<a:buFont typeface="+mj-lt"/><a:buAutoNum type="arabicPeriod" startAt="{first_number}"/>'
        spacing = _spacing("lnSpc", LEADING * size) + _spacing("spcBef", 0) + _spacing("spcAft", PARAGRAPH_GAP * size)
        layout = f'<a:pPr marL="{indent * line.depth}" indent="{-indent * bool(line.mark)}">{spacing}{mark}</a:pPr>'
        return f"<a:p>{layout}{self._runs(line.inlines, size)}</a:p>"

    def _calculation(self, formula: Calculation, frame: Frame) -> str:
        """PowerPoint shows the equation, and a program that knows none shows the same as text.

        LibreOffice takes a choice that requires a14 alone, and then stretches or loses it. So this one names `a` too.
        """
        id, size = next(self._ids), formula.size
        editable = readable = ""
        for place, tex in enumerate(formula.lines):
            layout = f'<a:pPr marL="{round(INDENT * size * EMU) * bool(place)}">{_spacing("spcBef", size / 4)}</a:pPr>'
            math = f'<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>{equation(tex, "")}'
            editable += f"<a:p>{layout}<a14:m><m:oMathPara>{math}</m:oMathPara></a14:m></a:p>"
            readable += f"<a:p>{layout}{self._runs((Math('{}' * bool(place) + tex),), round(0.9 * size))}</a:p>"
        font = f'<a:defRPr sz="{round(100 * size)}"><a:latin typeface="Cambria Math"/></a:defRPr>'
        editable = f"<a:lstStyle><a:lvl1pPr>{font}</a:lvl1pPr></a:lstStyle>{editable}"
        choice, fallback = (_text_box(id, "Equation", frame, "ctr", text) for text in (editable, readable))
        return (
            f'<mc:AlternateContent><mc:Choice Requires="a14 a">{choice}</mc:Choice>'
            f"<mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent>"
        )

    def _table(self, table: FittedTable, frame: Frame) -> str:
        grid = "".join(f'<a:gridCol w="{round(width * EMU)}"/>' for width in table.widths)
        rows = "".join(self._row(table, place) for place in range(len(table.rows)))
        place = _place((frame[0], frame[1], sum(table.widths), frame[3]), "p")
        return (
            f'<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="{next(self._ids)}" name="Table"/><p:cNvGraphicFramePr/>'
            f"<p:nvPr/></p:nvGraphicFramePr>{place}<a:graphic>"
            '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl>'
            f'<a:tblPr firstRow="1"><a:tableStyleId>{_PLAIN_TABLE}</a:tableStyleId></a:tblPr>'
            f"<a:tblGrid>{grid}</a:tblGrid>{rows}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
        )

    def _row(self, table: FittedTable, place: int) -> str:
        size, margin = round(100 * table.size), round(PADDING * table.size * EMU)
        spacing = _spacing("lnSpc", 1.15 * table.size)
        paint = _rule("lnT", table, place) + _rule("lnB", table, place + 1) + _LIT * (place - 1 in table.lit)
        cells = (
            f'<a:tc><a:txBody><a:bodyPr/><a:p><a:pPr algn="{_SIDES[side]}">{spacing}</a:pPr>'
            + runs(cell, f'lang="{self._lang}" sz="{size}"', () if place else ("strong",))
            + f'<a:endParaRPr sz="{size}"/></a:p></a:txBody>'
            f'<a:tcPr marL="{margin}" marR="{margin}" marT="0" marB="0" anchor="ctr">{paint}</a:tcPr></a:tc>'
            for cell, side in zip(table.rows[place], table.alignments, strict=True)
        )
        return f'<a:tr h="{round(row_height(table) * EMU)}">{"".join(cells)}</a:tr>'

    def _picture(self, figure: ScaledPicture, frame: Frame) -> str:
        picture, scale, id = figure.picture, figure.scale, next(self._ids)
        corner = frame[0] + (frame[2] - picture.width * scale) / 2, frame[1]
        inside = _place((*corner, picture.width * scale, frame[3])).removeprefix("<a:xfrm>").removesuffix("</a:xfrm>")
        place = inside + inside.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
        shapes = "".join(self._figure(one, scale) for one in figures(picture, scale, self._ids, corner))
        return (
            f'<p:grpSp><p:nvGrpSpPr><p:cNvPr id="{id}" name="Picture" descr="{escape(picture.description)}"/>'
            f"<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr><a:xfrm>{place}</a:xfrm></p:grpSpPr>{shapes}</p:grpSp>"
        )

    def _figure(self, figure: OfficeFigure, scale: float) -> str:
        name, outline = (
            f'<p:cNvPr id="{figure.id}" name="{escape(figure.name)}"/>',
            f"<p:spPr>{figure.outline}</p:spPr>",
        )
        if figure.ties is not None:
            about = f"<p:nvCxnSpPr>{name}<p:cNvCxnSpPr>{figure.ties}</p:cNvCxnSpPr><p:nvPr/></p:nvCxnSpPr>"
            return f"<p:cxnSp>{about}{outline}</p:cxnSp>"
        lines = "".join(self._label(label, scale) for label in figure.labels)
        text = lines and f'<p:txBody><a:bodyPr wrap="square" {_NO_INSETS} anchor="ctr"/>{lines}</p:txBody>'
        return f"<p:sp><p:nvSpPr>{name}<p:cNvSpPr/><p:nvPr/></p:nvSpPr>{outline}{text}</p:sp>"

    def _label(self, label: Label, scale: float) -> str:
        size = max(100, round(100 * label.size * scale))
        look = f'lang="{self._lang}" sz="{size}" b="{label.bold:d}" i="{label.italic:d}"'
        return (
            f'<a:p><a:pPr algn="{_SIDES[label.anchor]}">{_spacing("lnSpc", (LINE - 1) * scale)}</a:pPr>'
            f"<a:r><a:rPr {look}>{fill(label.colour)}</a:rPr><a:t>{escape(label.text, quote=False)}</a:t></a:r></a:p>"
        )


def _place(frame: Frame, prefix: str = "a") -> str:
    x, y, width, height = (round(length * EMU) for length in frame)
    return f'<{prefix}:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/></{prefix}:xfrm>'


def _spacing(kind: str, points: float) -> str:
    return f'<a:{kind}><a:spcPts val="{round(100 * points)}"/></a:{kind}>'


def _text_box(id: int, name: str, frame: Frame, anchor: str, paragraphs: str) -> str:
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="{id}" name="{name}"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>'
        f"<p:spPr>{_place(frame)}{_RECTANGLE}</p:spPr>"
        f'<p:txBody><a:bodyPr wrap="square" {_NO_INSETS} anchor="{anchor}"/>{paragraphs}</p:txBody></p:sp>'
    )


def _rule(side: str, table: FittedTable, above: int) -> str:
    """The line above a row. Those round the header and under the table are heavier."""
    is_heavy = above in (0, 1, len(table.rows))
    colour = '<a:schemeClr val="tx1"/>' if is_heavy else '<a:schemeClr val="bg1"><a:lumMod val="85000"/></a:schemeClr>'
    return f'<a:{side} w="{EMU if is_heavy else EMU // 2}"><a:solidFill>{colour}</a:solidFill></a:{side}>'
