"""A picture in TikZ."""

from collections.abc import Callable

from tutor.document.pictures.shapes import Label, Picture, Polyline, Rectangle, Shape

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def tikz(picture: Picture, scale: float, escape: Callable[[str], str]) -> str:
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={scale:.4f}bp, y=-{scale:.4f}bp, line width={scale:.2f}bp, inner sep=0pt]",
            rf"  \useasboundingbox (0,0) rectangle {_point(picture.width, picture.height)};",
            *(f"  {_shape(shape, scale, escape)};" for shape in picture.shapes),
            r"\end{tikzpicture}",
        ]
    )


def _shape(shape: Shape, scale: float, escape: Callable[[str], str]) -> str:
    if isinstance(shape, Label):
        font = rf"\fontsize{{{shape.size * scale:.2f}}}{{0}}\selectfont"
        font += r"\bfseries" * shape.bold + r"\itshape" * shape.italic
        look = f"anchor={_ANCHORS[shape.anchor]}, text={_colour(shape.colour)}, font={font}"
        return rf"\node[{look}] at {_point(shape.x, shape.y)} {{{escape(shape.text)}}}"
    look = f"fill={_colour(shape.fill)}, draw={_colour(shape.stroke)}" + ", dashed" * shape.dashed
    match shape:
        case Rectangle(x, y, width, height, radius=radius):
            look += f", rounded corners={radius * scale:.2f}bp" if radius else ""
            return rf"\path[{look}] {_point(x, y)} rectangle {_point(x + width, y + height)}"
        case Polyline(points, thickness=thickness):
            return rf"\path[{look}, line width={thickness * scale:.2f}bp] " + " -- ".join(_point(*p) for p in points)


def _point(x: float, y: float) -> str:
    return f"({x:.1f},{y:.1f})"


def _colour(colour: str | None) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(colour[1:])) if colour else "none"
