"""A document as text for the terminal."""

from collections.abc import Iterator, Sequence

from tutor.document import blocks as b
from tutor.document.maths.plain import plain
from tutor.document.pictures.boxes import as_text
from tutor.document.text import Inlines, Math
from tutor.document.widths import terminal_width


def as_terminal_text(blocks: b.Blocks) -> str:
    return "\n\n".join(part for block in blocks for part in _parts(block))


def _parts(block: b.Block) -> Iterator[str]:
    match block:
        case b.Heading(_, text):
            heading = _text(text.inlines)
            yield f"{heading}\n{'-' * terminal_width(heading)}"
        case b.Paragraph(text=text) | b.Note(text=text) | b.Chart(caption=text):
            yield _text(text.inlines)
        case b.Items(start, items):
            marks = ("-" if start is None else f"{start + place}." for place in range(len(items)))
            yield "\n".join(f"{mark} {as_terminal_text(item)}" for mark, item in zip(marks, items, strict=True))
        case b.Equation(tex):
            rows = [line.removesuffix(r" \\") for line in tex.split("\n") if "{aligned}" not in line]
            yield _columns([["", *map(plain, row.split("&"))] for row in rows], [False, True, False], " ")
        case b.Table():
            cells = [["", *(_text(cell.inlines) for cell in row)] for row in (block.header, *block.rows)]
            yield _columns(cells, [False, *block.numeric], "  ")
        case b.TreeFigure():
            yield from (_text(block.caption.inlines), as_text(block.boxes))
        case b.Section(blocks=blocks) | b.Quote(blocks) | b.Centred(blocks):
            yield as_terminal_text(blocks)
        case b.Code(source):
            yield source


def _text(inlines: Inlines) -> str:
    return "".join(
        x if isinstance(x, str) else plain(x.tex) if isinstance(x, Math) else _text(x.inlines) for x in inlines
    )


def _columns(rows: list[list[str]], right: Sequence[bool], gap: str) -> str:
    widths = [max(map(terminal_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int, to_right: bool) -> str:
        room = " " * (width - terminal_width(cell))
        return room + cell if to_right else cell + room

    return "\n".join(gap.join(map(padded, row, widths, right)).rstrip() for row in rows)
