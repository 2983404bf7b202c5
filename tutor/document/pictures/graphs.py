"""Curves of error against depth, and bars of shares."""

from collections.abc import Mapping, Sequence

from tutor.document.pictures.plot import CURVE, HEIGHT, MARK, SOFT, WIDTH, axis, frame
from tutor.document.pictures.shapes import Group, Label, Picture, Polyline, Rectangle, Shape

_BAR_STEP, _LONGEST_BAR = 40, WIDTH - 70


def curves(x_title: str, y_title: str, series: Mapping[str, Sequence[float]], marked: int, description: str) -> Picture:
    """Two series over 0, 1, 2 and so on. The first is dashed, and the second has a ring at `marked`."""
    x = axis(x_title, 0, max(map(len, series.values())) - 1, 50, WIDTH - 20, whole=True, most=8)
    y = axis(y_title, 0, max(map(max, series.values())), HEIGHT - 44, 30)
    shapes: list[Shape] = []
    for place, (name, values) in enumerate(series.items()):
        colour, left, points = (
            (CURVE, MARK)[place],
            30 + 150 * place,
            [(x.at(a), y.at(b)) for a, b in enumerate(values)],
        )
        key = (left, HEIGHT + 8), (left + 24, HEIGHT + 8)
        shapes += [Polyline(line, colour, thickness=2, dashed=not place) for line in (tuple(points), key) if line[1:]]
        shapes += [Rectangle(round(a - 3, 1), round(b - 3, 1), 6, 6, colour, radius=3) for a, b in points]
        shapes.append(Label(left + 30, HEIGHT + 12, name, SOFT, 12, "start"))
    shapes.append(Rectangle(round(points[marked][0] - 7, 1), round(points[marked][1] - 7, 1), 14, 14, None, MARK, 7))
    return Picture(WIDTH, HEIGHT + 20, (frame(x, y), Group("lines", tuple(shapes))), description)


def share_bars(bars: Sequence[tuple[str, float, str]], description: str) -> Picture:
    """Each has a name, which stands above it, a length and a figure."""
    longest = max(length for _, length, _ in bars) or 1
    shapes: list[Shape] = []
    for place, (name, length, figure) in enumerate(bars):
        top, width = _BAR_STEP * place, round(max(_LONGEST_BAR * length / longest, 1), 1)
        shapes.append(Label(8, top + 15, name if len(name) <= 24 else name[:23] + "…", SOFT, anchor="start"))
        shapes.append(Rectangle(8, top + 20, width, 14, CURVE))
        shapes.append(Label(width + 14, top + 32, figure, SOFT, 12, "start"))
    return Picture(WIDTH, _BAR_STEP * len(bars), (Group("shares", tuple(shapes)),), description)
