"""A document in Typst's syntax. All text is in string literals, and all looks come from print/preamble.typ."""

from tutor.document import blocks as b
from tutor.document.pictures.shapes import Label, Polyline, Rectangle, Shape
from tutor.document.text import Inline, Inlines, Math, Styled
from tutor.writers.pdf.formulas import formula, string
from tutor.writers.printing import sizes

_STYLES = {"strong": "strong", "em": "emph", "code": "code", "a": "text"}

_UNRULED = "table.cell(stroke: (top: none), inset: (top: 0.05em))"


def source(preamble: str, families: list[str], title: str, lang: str, content: str) -> str:
    fonts = "".join(f"{string(family)}, " for family in families)
    setting = f"#show: sheet.with(title: {string(title)}, lang: {string(lang.partition('-')[0])}, fonts: ({fonts}))"
    return f"{preamble}\n{setting}\n\n{content}\n"


def alone(content: str) -> str:
    """On a white page of its own size."""
    return f"#page(width: auto, height: auto, margin: 2pt, fill: white, numbering: none, {content})"


def lone_formula(tex: str, displayed: bool) -> str:
    math = f"$ {formula(tex)} $" if displayed else f"${formula(tex)}$"
    return f'text(top-edge: "bounds", bottom-edge: "bounds", {math})'


def body(blocks: b.Blocks) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: b.Block) -> str:
    match block:
        case b.Heading(level, text):
            return f"#heading(level: {level})[{_text(text.inlines)}]"
        case b.Paragraph(text):
            return f"#lead-in[{_text(text.inlines)}]" if block.leads_in else _text(text.inlines)
        case b.Items(start, items):
            bodies = "".join(f"[{body(item)}]" for item in items)
            return f"#list(){bodies}" if start is None else f"#enum(start: {start}){bodies}"
        case b.Equation(tex):
            # Measuring sets a formula twice, so it is kept for those that might not fit.
            is_wide = sizes.formula_width(tex) * sizes.TYPE_SIZE > 0.85 * sizes.PAGE_WIDTH
            return f"#{'wide-' * is_wide}formula($ {formula(tex)} $)"
        case sizes.FittedTable():
            return _table(block)
        case b.Quote(blocks):
            return f"#note[{body(blocks)}]"
        case b.Centred(blocks):
            return f"#align(center)[{body(blocks)}]"
        case sizes.ScaledPicture(caption):
            return f"#tree([{_text(caption.inlines)}], {drawing(block)})"
        case b.AnswerBox(lines):
            return f"#answer-box({lines})"
        case b.RunningHead(line, _, b.SealLine(fields, warning)):
            return f"#set page(header: running({string(line)}), ..sealed({string(fields)}, {string(warning)}))"
        case b.RunningHead(line):
            return f"#set page(header: running({string(line)}))"
        case b.PageBreak(restart, fresh_sheet):
            return (
                '#pagebreak(weak: true, to: "odd")' if fresh_sheet else "#pagebreak(weak: true)"
            ) + "#counter(page).update(1)" * restart
        case b.Section(blocks=blocks):
            return f"#together({', '.join(f'[{_block(part)}]' for part in blocks)})"
    raise TypeError(block)


def _text(text: Inlines) -> str:
    return "".join(map(_inline, text))


def _inline(inline: Inline) -> str:
    if isinstance(inline, Math):
        return f"${formula(inline.tex)}$"
    if isinstance(inline, Styled):
        return f"#{_STYLES[inline.style]}[{_text(inline.inlines)}]"
    return "#box()".join(f"#{string(piece)}" for piece in sizes.pieces(inline))


def _table(table: sizes.FittedTable) -> str:
    widths = "".join(f"{width:.1f}fr, " if table.wraps else "auto, " for width in table.widths)
    goes_on = [
        bool(table.starts) and place >= 0 and place not in table.starts for place in range(-1, len(table.rows) - 1)
    ]
    header, *rows = (
        "".join(f"{_UNRULED * within}[{_text(cell)}], " for cell in cells)
        for cells, within in zip(table.rows, goes_on, strict=True)
    )
    options = f"size: {table.size:.1f}pt, columns: ({widths}), align: ({', '.join(table.alignments)},)"
    options += f", breakable: {'false' if sizes.is_short(table) else 'true'}" + ", grid: true" * table.grid
    return "\n  ".join([f"#ruled({options}, header: ({header}),", *rows]) + ")"


def drawing(figure: sizes.ScaledPicture) -> str:
    picture, scale = figure.picture, figure.scale
    shapes = "\n  ".join(_shape(shape, scale) for shape in picture.shapes)
    return f"box(width: {picture.width * scale:.2f}pt, height: {picture.height * scale:.2f}pt, {{\n  {shapes}\n}})"


def _shape(shape: Shape, scale: float) -> str:
    def pt(length: float) -> str:
        return f"{length * scale:.2f}pt"

    match shape:
        case Rectangle(x, y, width, height):
            size = f"width: {pt(width)}, height: {pt(height)}, radius: {pt(shape.radius)}"
            return f"place(top + left, dx: {pt(x)}, dy: {pt(y)}, rect({size}, {_paint(shape, pt(1))}))"
        case Polyline(points):
            steps = ", curve.line".join(f"(({pt(x)}, {pt(y)}))" for x, y in points)
            return f"place(top + left, curve({_paint(shape, pt(shape.thickness))}, curve.move{steps}))"
        case Label(x, y, text, colour, size):
            look = f"size: {pt(size)}, fill: {_colour(colour)}"
            look += ', weight: "bold"' * shape.bold + ', style: "italic"' * shape.italic
            label = f"text({look}, {string(text)})"
            if shape.anchor == "end":
                label = f"move(dx: -600pt, block(width: 600pt, align(right, {label})))"
            return f"tree-label({pt(x)}, {pt(y)}, {'true' if shape.anchor == 'middle' else 'false'}, {label})"


def _paint(shape: Rectangle | Polyline, thickness: str) -> str:
    dash = string("dashed" if shape.dashed else "solid")
    stroke = f"(paint: {_colour(shape.stroke)}, thickness: {thickness}, dash: {dash})" if shape.stroke else "none"
    return f"fill: {_colour(shape.fill)}, stroke: {stroke}"


def _colour(colour: str | None) -> str:
    return f'rgb("{colour}")' if colour else "none"
