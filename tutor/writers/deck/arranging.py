"""Placing one slide's items: a few arrangements are tried at each size of type, and the most legible is taken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor.writers.deck.items import Item, PictureItem, TableItem
from tutor.writers.deck.slide import BODY_HEIGHT, BODY_WIDTH, LEFT, Calculation, Piece, Prose, SlideColumn
from tutor.writers.printing.sizes import FittedTable, ScaledPicture

_GUTTER, _GAP = 28, 12
_SIZES = (24, 22, 20, 18, 16, 14, 12, 10, 8)
_TABLE_SIZES = (22, 20, 18, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6)
_NARROWEST = 250
_TALL = 6
"""Of several tables, one with so many rows may stand beside the text."""


class Limits(NamedTuple):
    """The least that will do."""

    text: float
    table: float
    scale: float
    """Points to a pixel of a picture, whose labels are 12 pixels."""


class Arrangement(NamedTuple):
    size: float
    columns: Sequence[SlideColumn]

    @property
    def legibility(self) -> float:
        """A product, so that nothing is made tiny for the sake of the rest."""
        score = self.size**0.55
        for content, height, width in ((*piece, column.width) for column in self.columns for piece in column.pieces):
            match content:
                case Prose() if width < 340 and height > 200:  # a narrow strip of text
                    score *= 0.92
                case FittedTable():
                    score *= min(content.size, 20) ** 0.9 * (0.9 if content.wraps else 1)
                case ScaledPicture():
                    score *= min(content.scale, 1.15) ** 1.1
                case Calculation():
                    score *= content.size / self.size**0.7 * 0.96 ** len(content.lines)
        return float(
            score * (1.1 if self.columns[1:] else 1)
        )  # a slide is wide, and one column leaves half of it empty


def arranged(items: Sequence[Item], limits: Limits) -> Arrangement | None:
    """None if they do not fit one slide."""
    if sum(isinstance(item, PictureItem) for item in items) > 1:
        return None
    found = []
    for plan in _plans(items, limits):
        for size in (size for size in _SIZES if size >= limits.text):
            columns, left = [], float(LEFT)
            for own, width in plan:
                if (pieces := _column(own, width, size, limits)) is None:
                    break
                columns.append(SlideColumn(left, width, pieces, _GAP))
                left += width + _GUTTER
            else:
                found.append(Arrangement(size, columns))
    return max(found, key=lambda one: one.legibility, default=None)


def _plans(items: Sequence[Item], limits: Limits) -> Iterator[list[tuple[Sequence[Item], float]]]:
    """Each column's items and width. A table of rows is on the left, and a picture is last."""
    pictures = [item for item in items if isinstance(item, PictureItem)]
    others = [item for item in items if not isinstance(item, PictureItem)]
    yield from _with_picture(others, pictures, BODY_WIDTH)
    tables = [item for item in others if isinstance(item, TableItem)]
    table = next((x for x in tables if x.is_data or len(x.table.rows) >= _TALL or not tables[1:]), None)
    if not table or not items[1:]:
        return
    sizes = [x for x in _TABLE_SIZES if x >= limits.table and table.placed(BODY_WIDTH, x).height <= BODY_HEIGHT]
    widths = [x * table.widths[1] + 1 for x in sizes if x * table.widths[1] < BODY_WIDTH - _GUTTER - _NARROWEST]
    for width in widths[:5:2]:
        for plan in _with_picture([x for x in others if x is not table], pictures, BODY_WIDTH - _GUTTER - width):
            yield [([table], width), *plan]


def _with_picture(
    others: Sequence[Item], pictures: Sequence[Item], room: float
) -> Iterator[list[tuple[Sequence[Item], float]]]:
    yield [([*others, *pictures], room)]
    for share in (0.32, 0.4, 0.48, 0.56, 0.64) if others and pictures else ():
        if room * share >= _NARROWEST:
            yield [(others, room * share), (pictures, room * (1 - share) - _GUTTER)]


def _column(items: Sequence[Item], width: float, size: float, limits: Limits) -> list[Piece] | None:
    """The text comes first. Tables are as large as it then allows, and a picture has what is left."""
    placed = {n: x.placed(width, size) for n, x in enumerate(items) if not isinstance(x, TableItem | PictureItem)}
    if any(isinstance(x.content, Calculation) and x.content.size < limits.text for x in placed.values()):
        return None
    room = BODY_HEIGHT - sum(x.height + _GAP * (not isinstance(x.content, Prose)) for x in placed.values()) - _GAP
    room += _GAP * (not placed)
    picture = items[-1] if items and isinstance(items[-1], PictureItem) else None
    kept = picture.picture.height * min(picture.scale(width, BODY_HEIGHT), max(limits.scale, 0.9)) if picture else 0
    if tables := {n: x for n, x in enumerate(items) if isinstance(x, TableItem)}:
        room -= _GAP * (len(items) > 1) * len(tables)
        for small in (x for x in _TABLE_SIZES if limits.table <= x <= size):
            if all(table.widths[0] * small <= width for table in tables.values()):
                fitted = {n: table.placed(width, small) for n, table in tables.items()}
                if (height := sum(piece.height for piece in fitted.values())) <= room - kept:
                    placed, room = placed | fitted, room - height
                    break
        else:
            return None
    if picture:
        if picture.scale(width, room) < limits.scale:
            return None
        placed[len(items) - 1] = picture.placed(width, room)
    return _joined([placed[n] for n in sorted(placed)]) if room >= 0 else None


def as_they_come(items: Sequence[Item]) -> Arrangement:
    """For what fits in no way, such as one endless paragraph."""
    pieces = [x.placed(BODY_WIDTH, BODY_HEIGHT if isinstance(x, PictureItem) else _SIZES[-1]) for x in items]
    return Arrangement(_SIZES[-1], [SlideColumn(LEFT, BODY_WIDTH, _joined(pieces), _GAP)])


def _joined(pieces: Sequence[Piece]) -> list[Piece]:
    """Paragraphs that follow each other are one piece."""
    joined: list[Piece] = []
    for content, height in pieces:
        if joined and isinstance(content, Prose) and isinstance(before := joined[-1].content, Prose):
            content, height = Prose([*before.lines, *content.lines]), height + joined.pop().height
        joined.append(Piece(content, height))
    return joined
