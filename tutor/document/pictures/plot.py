"""Scales for a plot with two axes. Floats only place the marks; every printed figure comes from the calculator."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from tutor.document.pictures.shapes import Group, Label, Picture, Polyline, Rectangle, Shape

WIDTH, HEIGHT = 340, 230
_GRID, SOFT, CURVE, MARK = "#d3d9e0", "#4d5966", "#2f6fb3", "#d9822b"
_MOST_DOTS = 40


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: list[float]
    start: int
    end: int
    """The pixels of the first and the last tick."""

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


def axis(title: str, low: float, high: float, start: int, end: int, whole: bool = False, most: int = 4) -> Axis:
    """About `most` steps, between round numbers that span the values."""
    span = high - low or abs(high) or 1
    power = 10.0 ** floor(log10(span / most))
    step = next(size * power for size in (1, 2, 2.5, 5, 10) if span / (size * power) <= most)
    step = max(1, floor(step)) if whole and step < 5 else step
    first = floor(low / step + 1e-9)
    last = max(ceil(high / step - 1e-9), first + 1)
    return Axis(title, [tick * step for tick in range(first, last + 1)], start, end)


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    points: list[tuple[float, float]]
    """In pixels."""


def plot(x_title: str, y_title: str, points: list[tuple[float, float]]) -> Plot:
    """Sized for the viewBox of site/plot.svg.j2."""
    xs, ys = zip(*points, strict=True)
    x, y = axis(x_title, min(xs), max(xs), 52, 376), axis(y_title, 0, max(ys), 186, 30)
    return Plot(x, y, [(x.at(a), y.at(b)) for a, b in points])


def _tick(value: float) -> str:
    return f"{value:.12g}"


def tick_width(scale: Axis) -> float:
    """Of its widest number, in pixels."""
    return 7 * max(len(_tick(tick)) for tick in scale.ticks)


def frame(x: Axis, y: Axis) -> Group:
    """The grid, its numbers and the two titles."""
    shapes: list[Shape] = []
    stride = ceil((tick_width(x) + 6) * (len(x.ticks) - 1) / (x.end - x.start))
    for tick in x.ticks:
        shapes.append(Polyline(((x.at(tick), y.start), (x.at(tick), y.end)), _GRID, role="grid"))
    shapes += [Label(x.at(tick), y.start + 17, _tick(tick), SOFT, 12, role="fact") for tick in x.ticks[::stride]]
    for tick in y.ticks:
        shapes.append(Polyline(((x.start, y.at(tick)), (x.end, y.at(tick))), _GRID, role="grid"))
        shapes.append(Label(x.start - 8, y.at(tick) + 4, _tick(tick), SOFT, 12, "end", role="fact"))
    shapes.append(Label((x.start + x.end) / 2, y.start + 36, x.title, SOFT))
    shapes.append(Label(4, y.end - 14, y.title, SOFT, anchor="start"))
    return Group("axes", tuple(shapes))


def staircase(
    x_title: str, y_title: str, points: Sequence[tuple[float, int]], marked: int | None, description: str
) -> Picture:
    """A count that holds from each point up to the next. The step at `marked` stands out."""
    x = axis(x_title, 0, points[-1][0] * 1.1, 44, WIDTH - 20)
    y = axis(y_title, 0, max(count for _, count in points), HEIGHT - 44, 30, whole=True)
    starts = [(x.at(a), y.at(b)) for a, b in points]
    ends = [(right, height) for (_, height), (right, _) in zip(starts, [*starts[1:], (x.end, 0)], strict=True)]
    steps = list(zip(starts, ends, strict=True))
    shapes: list[Shape] = [Polyline(tuple(point for step in steps for point in step), CURVE, thickness=2)]
    if marked is not None:
        shapes.append(Polyline(steps[marked], MARK, thickness=4))
    for place, (left, height) in enumerate(starts):
        if place == marked or len(starts) <= _MOST_DOTS:
            colour = MARK if place == marked else CURVE
            shapes.append(Rectangle(round(left - 4, 1), round(height - 4, 1), 8, 8, colour, radius=4))
    return Picture(WIDTH, HEIGHT, (frame(x, y), Group("curve", tuple(shapes))), description)


def histogram(x_title: str, y_title: str, edges: Sequence[float], counts: Sequence[int], description: str) -> Picture:
    x = Axis(x_title, list(edges) if edges[-1] else [0, 1], 44, WIDTH - 20)
    y = axis(y_title, 0, max(counts) * 1.1, HEIGHT - 44, 30, whole=True)
    shapes: list[Shape] = []
    for left, right, count in zip(map(x.at, edges), map(x.at, edges[1:]), counts, strict=False):
        if count:
            top = y.at(count)
            shapes.append(Rectangle(left + 1, top, round(max(right - left - 2, 1), 1), round(y.start - top, 1), CURVE))
            shapes.append(Label(round((left + right) / 2, 1), top - 4, str(count), SOFT, 11))
    return Picture(WIDTH, HEIGHT, (frame(x, y), Group("bars", tuple(shapes))), description)
