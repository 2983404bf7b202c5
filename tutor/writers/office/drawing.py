"""A picture's shapes in DrawingML, which Word and PowerPoint share but wrap in elements of their own.

So that a teacher can edit a tree, each box holds its own text, and each branch is a connector tied to two boxes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tutor.document.pictures.shapes import Label, Picture, Point, Polyline, Rectangle
from tutor.document.widths import string_width

EMU = 12_700
"""To a point."""
LINE = 17
"""Between the lines of a box, in pixels."""
_SIDES = {"start": 0, "middle": 0.5, "end": 1}


@dataclass
class OfficeFigure:
    id: int
    outline: str
    """Its place, geometry, fill and line, as the children of `spPr`."""
    labels: list[Label] = field(default_factory=list)
    """Its lines of text, to be centred from top to bottom."""
    ties: str | None = None
    """For a connector: the children of its properties."""

    @property
    def name(self) -> str:
        return self.labels[0].text if self.labels else f"{'Shape' if self.ties is None else 'Connector'} {self.id}"


def figures(picture: Picture, scale: float, ids: Iterator[int], corner: Point = (0, 0)) -> list[OfficeFigure]:
    """`scale` is points to a pixel, and `corner` is where the picture starts, in points."""
    pen = _Pen(scale, corner)
    numbered = [(next(ids), shape) for shape in picture.shapes]
    sites = {
        _near(point): f'id="{id}" idx="{side}"'
        for id, shape in numbered
        if isinstance(shape, Rectangle) and shape.role == "frame"
        for side, point in enumerate(_sites(shape))
    }
    drawn: list[OfficeFigure] = []
    holder: Rectangle | None = None
    for id, shape in numbered:
        if isinstance(shape, Label) and holder and _holds(holder, shape):
            drawn[-1].labels.append(shape)
            continue
        holder = shape if isinstance(shape, Rectangle) and shape.role in ("frame", "paper") else None
        if isinstance(shape, Label):
            drawn.append(OfficeFigure(id, pen.rectangle(_around(shape)), [shape]))
        elif isinstance(shape, Rectangle):
            drawn.append(OfficeFigure(id, pen.rectangle(shape)))
        elif shape.role == "edge" and len(shape.points) == 4:
            drawn.append(OfficeFigure(id, pen.elbow(shape), ties=_ties(shape, sites.get)))
        else:
            drawn.append(OfficeFigure(id, pen.path(shape)))
    return drawn


def _near(point: Point) -> tuple[int, int]:
    return round(point[0] + 0.25), round(point[1] + 0.25)  # the layout has tenths, so no point is on a boundary


def _sites(box: Rectangle) -> list[Point]:
    """Where a connector can be tied, in DrawingML's order: top, left, bottom, right."""
    x, y = box.x + box.width / 2, box.y + box.height // 2
    return [(x, box.y), (box.x, y), (x, box.y + box.height), (box.x + box.width, y)]


def _ties(edge: Polyline, site_at: Callable[[tuple[int, int]], str | None]) -> str:
    ends = {"stCxn": site_at(_near(edge.points[0])), "endCxn": site_at(_near(edge.points[-1]))}
    return "".join(f"<a:{end} {site}/>" for end, site in ends.items() if site)


def _holds(box: Rectangle, label: Label) -> bool:
    return label.anchor == "middle" and abs(box.x + box.width / 2 - label.x) < 1 and 0 < label.y - box.y <= box.height


def _around(label: Label) -> Rectangle:
    width = 1.15 * label.size * string_width(label.text) + 4
    return Rectangle(label.x - width * _SIDES[label.anchor], label.y - 0.35 * label.size - LINE / 2, width, LINE, None)


def fill(colour: str | None) -> str:
    return f'<a:solidFill><a:srgbClr val="{colour[1:].upper()}"/></a:solidFill>' if colour else "<a:noFill/>"


@dataclass(frozen=True)
class _Pen:
    scale: float
    corner: Point

    def rectangle(self, box: Rectangle) -> str:
        rounding = min(round(100_000 * box.radius / (min(box.width, box.height) or 1)), 50_000)
        geometry = _preset("roundRect", adj=rounding) if rounding else _preset("rect")
        return self._place(box.x, box.y, box.width, box.height) + geometry + self._paint(box)

    def path(self, line: Polyline) -> str:
        xs, ys = zip(*line.points, strict=True)
        left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        first, *rest = (f'<a:pt x="{self._emu(x - left)}" y="{self._emu(y - top)}"/>' for x, y in line.points)
        steps = f"<a:moveTo>{first}</a:moveTo>" + "".join(f"<a:lnTo>{point}</a:lnTo>" for point in rest)
        size = f'w="{self._emu(width) or 1}" h="{self._emu(height) or 1}"'
        path = f"<a:path {size}>{steps}{'<a:close/>' * bool(line.fill)}</a:path>"
        geometry = f"<a:custGeom><a:avLst/><a:pathLst>{path}</a:pathLst></a:custGeom>"
        return self._place(left, top, width, height) + geometry + self._paint(line)

    def elbow(self, edge: Polyline) -> str:
        """The preset runs across, down and across. For an upright tree it is turned about its centre."""
        (x, y), (bend_x, bend_y), _, (end_x, end_y) = edge.points
        across, down = abs(end_x - x), abs(end_y - y)
        if min(across, down) < 0.5:
            return self._place(x, y, across, down) + _preset("straightConnector1") + self._paint(edge)
        if bend_y == y:
            place, bend = self._place(x, min(y, end_y), across, down, ' flipV="1"' * (end_y < y)), (bend_x - x) / across
        else:
            turn = ' rot="5400000"' if end_x < x else ' rot="16200000" flipH="1"'
            place = self._place((x + end_x - down) / 2, (y + end_y - across) / 2, down, across, turn)
            bend = (bend_y - y) / down
        return place + _preset("bentConnector3", adj1=round(100_000 * bend)) + self._paint(edge)

    def _place(self, x: float, y: float, width: float, height: float, turn: str = "") -> str:
        left, top = (round(start * EMU) + self._emu(at) for start, at in zip(self.corner, (x, y), strict=True))
        size = f'cx="{self._emu(width)}" cy="{self._emu(height)}"'
        return f'<a:xfrm{turn}><a:off x="{left}" y="{top}"/><a:ext {size}/></a:xfrm>'

    def _paint(self, shape: Rectangle | Polyline) -> str:
        dashes = '<a:prstDash val="dash"/>' * shape.dashed
        width = self._emu(shape.thickness if isinstance(shape, Polyline) else 1)
        return f'{fill(shape.fill)}<a:ln w="{width}">{fill(shape.stroke)}{dashes}</a:ln>'

    def _emu(self, pixels: float) -> int:
        return round(pixels * self.scale * EMU)


def _preset(name: str, **adjustments: int) -> str:
    guides = "".join(f'<a:gd name="{guide}" fmla="val {value}"/>' for guide, value in adjustments.items())
    return f'<a:prstGeom prst="{name}"><a:avLst>{guides}</a:avLst></a:prstGeom>'
