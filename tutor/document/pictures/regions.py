"""A table's rows as points, under the regions of a tree or the steps of a function."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tutor.document.pictures.layout import CLASS_COLOURS
from tutor.document.pictures.plot import WIDTH, Axis, axis, frame, tick_width
from tutor.document.pictures.shapes import Group, Label, Picture, Point, Polyline, Rectangle, Shape
from tutor.document.widths import string_width

MOST_CLASSES = 12
"""So many have a mark of their own."""
_INK, _SOFT, _PAPER = "#1d2733", "#4d5966", "#ffffff"
_TOP, _LEGEND_LINE, _BADGE = 30, 18, 9
_CROWD = 60
"""More points than this are drawn smaller."""

Span = tuple[float, float]
Area = tuple[Span, Span]
"""Across and up, in the columns' own units. An end may be infinite."""


@dataclass(frozen=True)
class Region:
    box: Area
    kind: int
    """The class, by its place."""
    depth: float = 0.2
    """Of its colour, from 0 to 1."""
    text: str = ""


@dataclass(frozen=True)
class Border:
    box: Area
    """One of its spans is a single value."""
    number: int | None


@dataclass(frozen=True)
class Dot:
    at: Point
    kind: int = 0


def _axes(titles: Sequence[str], xs: Sequence[float], ys: Sequence[float], height: int) -> tuple[Axis, Axis]:
    """With a margin, which does not reach below 0 for values that are never negative."""

    def span(values: Sequence[float]) -> Span:
        low, high = min(values), max(values)
        margin = (high - low) / 50
        return low - margin if low < 0 else max(low - margin, 0), high + margin

    x_title, y_title = (_cut(title, 22) for title in titles)
    y = axis(y_title, *span(ys), _TOP + height, _TOP, most=6)
    x = axis(x_title, *span(xs), round(tick_width(y)) + 14, WIDTH, most=6)
    return replace(x, end=WIDTH - 6 - round(tick_width(x) / 2)), y


def _cut(text: str, most_em: float) -> str:
    fits = next(size for size in range(min(len(text), 80), -1, -1) if string_width(text[:size]) <= most_em)
    return text if fits == len(text) else f"{text[: fits - 1]}…"


def _place(scale: Axis, value: float) -> float:
    return scale.at(min(max(value, scale.ticks[0]), scale.ticks[-1]))


def _corners(box: Area, x: Axis, y: Axis) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    (left, right), (bottom, top) = box
    return _place(x, left), _place(y, top), _place(x, right), _place(y, bottom)


def _tint(kind: int, depth: float) -> str:
    colour = bytes.fromhex(CLASS_COLOURS[kind % len(CLASS_COLOURS)][1:])
    return "#" + bytes(round(255 - depth * (255 - part)) for part in colour).hex()


def _mark(x: float, y: float, kind: int, size: float = 4) -> Shape:
    """Classes differ in shape too, for a page that is printed in grey."""
    colour = CLASS_COLOURS[kind % len(CLASS_COLOURS)]
    if kind % 4 in (0, 2):
        return Rectangle(
            round(x - size, 1), round(y - size, 1), 2 * size, 2 * size, colour, radius=size * (not kind % 4)
        )
    corners = ((0, -1.3), (1.2, 0.9), (-1.2, 0.9)) if kind % 4 == 1 else ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0))
    return Polyline(tuple((round(x + a * size, 1), round(y + b * size, 1)) for a, b in corners), None, colour)


def _marks(dots: Sequence[Dot], x: Axis, y: Axis) -> Group:
    size = 4 if len(dots) <= _CROWD else 2
    return Group("points", tuple(_mark(x.at(dot.at[0]), y.at(dot.at[1]), dot.kind, size) for dot in dots))


def _legend(classes: Sequence[str], top: float) -> tuple[Group, float]:
    """With where it ends."""
    shapes: list[Shape] = []
    left, line = 12.0, top + _LEGEND_LINE * bool(classes)
    for kind, name in enumerate(_cut(name, 22) for name in classes):
        width = 12 * string_width(name) + 30
        if left + width > WIDTH and shapes:
            left, line = 12, line + _LEGEND_LINE
        shapes += [_mark(left, line - 4, kind), Label(round(left + 9, 1), line, name, _INK, 12, "start")]
        left += width
    return Group("legend", tuple(shapes)), line


def _clearest(places: Sequence[Point], taken: Sequence[Point]) -> Point:
    """The first place with nothing near it, or else the one with the most room."""

    def room(place: Point) -> float:
        return min([(2.2 * _BADGE) ** 2, *((place[0] - a) ** 2 + (place[1] - b) ** 2 for a, b in taken)])

    return max(places, key=room)


def _along(start: float, end: float) -> list[float]:
    return [round(start + (end - start) * share, 1) for share in (0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92)]


def _writing(
    regions: Sequence[Region], borders: Sequence[Border], taken: list[Point], x: Axis, y: Axis
) -> Iterator[Shape]:
    """The cuts' numbers, and the value of each region that has room for it."""
    for border in borders:
        if border.number:
            left, top, right, bottom = _corners(border.box, x, y)
            taken.append(_clearest(list(zip(_along(left, right), _along(top, bottom), strict=True)), taken))
            a, b = taken[-1]
            corner = round(a - _BADGE, 1), round(b - _BADGE, 1)
            yield Rectangle(*corner, 2 * _BADGE, 2 * _BADGE, _PAPER, _SOFT, _BADGE, role="frame")
            yield Label(a, round(b + 4, 1), str(border.number), _INK, 12)
    for region in regions:
        left, top, right, bottom = _corners(region.box, x, y)
        half = 6 * string_width(region.text) + 2
        if region.text and right - left >= 2 * half and bottom - top >= 16:
            a, b = _clearest(
                [(a, b) for a in _along(left + half, right - half) for b in _along(top + 8, bottom - 8)], taken
            )
            yield Label(a, round(b + 4, 1), region.text, _INK, 12)


def _around(cuts: Sequence[float]) -> list[float]:
    """With no points to bound the plane, the outer regions get room of their own."""
    low, high = min(cuts, default=0), max(cuts, default=0)
    room = (high - low) / 2 or abs(high) * 0.9 or 1
    return [low - room, high + room]


def plane(
    titles: Sequence[str],
    dots: Sequence[Dot],
    regions: Sequence[Region],
    borders: Sequence[Border],
    classes: Sequence[str],
    description: str,
) -> Picture:
    ends = [(box[0][0], None) if box[0][0] == box[0][1] else (None, box[1][0]) for box in (b.box for b in borders)]
    xs, ys = ([v for point in (*(dot.at for dot in dots), *ends) if (v := point[k]) is not None] for k in (0, 1))
    x, y = _axes(titles, *((xs, ys) if dots else (_around(xs), _around(ys))), 220)
    fills: list[Shape] = []
    for region in regions:
        left, top, right, bottom = _corners(region.box, x, y)
        size = round(right - left, 1), round(bottom - top, 1)
        fills.append(Rectangle(left, top, *size, _tint(region.kind, region.depth), role="region"))
    corners = (_corners(border.box, x, y) for border in borders)
    lines = tuple(Polyline(((a, b), (c, d)), _INK, thickness=1.5, role="cut") for a, b, c, d in corners)
    writing = _writing(regions, borders, [(x.at(dot.at[0]), y.at(dot.at[1])) for dot in dots], x, y)
    legend, bottom = _legend(classes, y.start + 38)
    groups = (
        frame(x, y),
        Group("regions", (*fills, *lines)),
        _marks(dots, x, y),
        Group("numbers", tuple(writing)),
        legend,
    )
    return Picture(WIDTH, round(bottom) + 6, groups, description)


def steps(
    titles: Sequence[str], dots: Sequence[Dot], cuts: Sequence[float], heights: Sequence[float], description: str
) -> Picture:
    """There is a height before each cut, and one after the last."""
    x, y = _axes(titles, [*(dot.at[0] for dot in dots), *cuts], [*(dot.at[1] for dot in dots), *heights], 156)
    edges, levels, colour = [x.start, *map(x.at, cuts), x.end], list(map(y.at, heights)), CLASS_COLOURS[1]
    treads = [((left, level), (right, level)) for (left, right), level in zip(pairwise(edges), levels, strict=True)]
    risers = Polyline(tuple(point for tread in treads for point in tread), colour, dashed=True)
    curve = Group("curve", (risers, *(Polyline(tread, colour, thickness=2.5) for tread in treads)))
    return Picture(WIDTH, y.start + 44, (frame(x, y), _marks(dots, x, y), curve), description)
