"""A picture is a list of shapes, which each writer draws in its own fonts.

Lengths are pixels from the top left, and colours are #rrggbb. A role is the class that a page's stylesheet knows,
and a tag is the element in SVG.
"""

from typing import Literal, NamedTuple

Point = tuple[float, float]


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None
    stroke: str | None = None
    radius: float = 0
    """Of the corners. Half the side of a square makes it a dot."""
    dashed: bool = False
    role: str = ""

    @property
    def tag(self) -> str:
        return "rect"


class Polyline(NamedTuple):
    """Straight from each point to the next. With a fill, it outlines a region."""

    points: tuple[Point, ...]
    stroke: str | None
    fill: str | None = None
    thickness: float = 1
    dashed: bool = False
    role: str = ""

    @property
    def tag(self) -> str:
        return "path"


class Label(NamedTuple):
    x: float
    y: float
    """Of the baseline."""
    text: str
    colour: str
    size: float = 13
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    italic: bool = False
    role: str = ""

    @property
    def tag(self) -> str:
        return "text"


Shape = Rectangle | Polyline | Label


class Group(NamedTuple):
    """Shapes that a page shows or hides together."""

    role: str
    shapes: tuple[Shape, ...]
    node: int | None = None
    """The number of the tree's node that they belong to."""
    link: str = ""
    """The id of the section that they lead to."""


class Picture(NamedTuple):
    width: int
    height: int
    groups: tuple[Group, ...]
    description: str
    """For a reader who cannot see it."""

    @property
    def shapes(self) -> list[Shape]:
        return [shape for group in self.groups for shape in group.shapes]
