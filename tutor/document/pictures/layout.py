"""A tidy layout of a tree's boxes: subtrees are pushed together until their contours nearly touch."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from tutor.document.pictures.boxes import Box
from tutor.document.pictures.shapes import Group, Label, Picture, Polyline, Rectangle, Shape
from tutor.document.widths import is_wide, terminal_width

_LINE = 17
_PADDING = 7
_GAP = 10
_FORK = 12
"""From a box down to where its branches part."""
_COLUMNS = 34
_MOST_LINES = 4
_PAPER, _INK, _SOFT = "#ffffff", "#1d2733", "#3c4855"
_LIT = "#e89a3c"
_FILLS = {"test": "#eef3f9", "leaf": "#f0f7ee"}
CLASS_COLOURS = ("#2f6fb3", "#d9822b", "#3d9970", "#9b59b6", "#c0392b", "#7f8c8d")


@dataclass
class Placed:
    box: Box
    edge: list[str]
    title: list[str]
    lines: list[str]
    width: int
    height: int
    x: float = 0
    """Of the centre."""
    y: int = 0
    fork: int = 0
    """Where the branch to this box leaves the line under its parent."""
    parent: "Placed | None" = None

    @property
    def edge_width(self) -> int:
        return max(map(_pixels, self.edge), default=0) + 8


def layout(boxes: list[Box], stem: int = _FORK) -> Picture:
    """`stem` is the length of the line from a box to where its branches part."""
    placed = [_measure(box) for box in boxes]
    contours: dict[int, list[tuple[float, float]]] = {}
    for item in reversed(placed):
        children = [placed[child.id] for child in item.box.children]
        half = max(item.width, item.edge_width) / 2
        contours[item.box.id] = [(-half, half), *_pack(children, contours)]
    left = min(edge for edge, _ in contours[0]) - _GAP / 2
    right = max(edge for _, edge in contours[0]) + _GAP / 2

    levels: dict[int, list[Placed]] = {}
    for item in placed:
        item.parent = placed[item.box.parent.id] if item.box.parent else None
        item.x += item.parent.x if item.parent else -left
        levels.setdefault(item.box.depth, []).append(item)
    y = 2
    for depth, level in levels.items():
        fork = y + stem
        y = fork + max(len(item.edge) for item in level) * _LINE + _FORK + 2 if depth else y
        for item in level:
            item.y, item.fork = y, fork
        y += max(item.height for item in level)
    groups = tuple(_draw(item, _branch) for item in placed)
    return Picture(round(right - left), y + _PADDING, groups, _description(boxes))


def sideways(boxes: list[Box]) -> Picture:
    """With the root on the left and each leaf on a line of its own, for a tree that is too wide upright."""
    placed = [_measure(box) for box in boxes]
    levels: dict[int, list[Placed]] = {}
    y = 2
    for item in placed:
        item.parent = placed[item.box.parent.id] if item.box.parent else None
        levels.setdefault(item.box.depth, []).append(item)
        if not item.box.children:
            item.y, y = y, y + item.height + _GAP
    for item in reversed(placed):
        if children := [placed[child.id] for child in item.box.children]:
            item.y = max(
                2, (sum(child.y * 2 + child.height for child in (children[0], children[-1])) // 2 - item.height) // 2
            )
    x = 2
    for depth, level in levels.items():
        fork = x + _FORK
        x = fork + max(item.edge_width for item in level) + _FORK if depth else x
        for item in level:
            item.x, item.fork = x + item.width / 2, fork
        x += max(item.width for item in level)
    height = max(item.y + item.height for item in placed) + 2
    return Picture(x + 2, height, tuple(_draw(item, _side_branch) for item in placed), _description(boxes))


def _description(boxes: list[Box]) -> str:
    return "; ".join(f"{box.parent.title} {box.edge} → {box.title}" if box.parent else box.title for box in boxes)


def _side_branch(parent: Placed, item: Placed) -> list[Shape]:
    start, y, end = parent.y + parent.height // 2, item.y + item.height // 2, round(item.x - item.width / 2, 1)
    top = y - 5 - _LINE * (len(item.edge) + 1) // 2
    corners = (round(parent.x + parent.width / 2, 1), start), (item.fork, start), (item.fork, y), (end, y)
    labels = (
        Label(item.fork + 6, top + row * _LINE, line, _INK, anchor="start", role="label")
        for row, line in enumerate(item.edge, 1)
    )
    return [Polyline(corners, "#7a8591", role="edge"), *labels]


def _draw(item: Placed, branch: Callable[[Placed, Placed], list[Shape]]) -> Group:
    box, x, y, left = item.box, round(item.x, 1), item.y, round(item.x - item.width / 2, 1)
    shapes = branch(item.parent, item) if item.parent else []
    fill, radius = _FILLS.get(box.kind, _PAPER), 14 if box.kind == "leaf" else 3
    if box.lit:
        shapes.append(Rectangle(round(left - 3, 1), y - 2, item.width + 6, item.height + 5, _LIT, None, radius + 3))
    shapes.append(Rectangle(left, y, item.width, item.height, fill, "#56626f", radius, box.kind not in _FILLS, "frame"))
    baselines = count(y + 2 + _LINE, _LINE)
    shapes += (Label(x, next(baselines), line, _INK, bold=True, role="title") for line in item.title)
    shapes += (Label(x, next(baselines), line, _SOFT, 12, role="fact") for line in item.lines)
    start = left + 12
    for index, share in box.mix:
        length, colour = share * (item.width - 24), CLASS_COLOURS[index % len(CLASS_COLOURS)]
        shapes.append(Rectangle(round(start, 1), y + item.height - 10, round(length, 1), 4, colour))
        start += length
    return Group(f"box {box.kind}", tuple(shapes), box.node.number if box.node else None, box.link)


def _branch(parent: Placed, item: Placed) -> list[Shape]:
    start, x, fork, width = round(parent.x, 1), round(item.x, 1), item.fork, item.edge_width
    return [
        Polyline(((start, parent.y + parent.height), (start, fork), (x, fork), (x, item.y)), "#7a8591", role="edge"),
        Rectangle(round(item.x - width / 2, 1), fork + 6, width, len(item.edge) * _LINE, _PAPER, role="paper"),
        *(Label(x, fork + 2 + row * _LINE, line, _INK, role="label") for row, line in enumerate(item.edge, 1)),
    ]


def _pack(children: list[Placed], contours: dict[int, list[tuple[float, float]]]) -> list[tuple[float, float]]:
    """Set the children side by side, centred on 0, and give their joint contour."""
    joint: list[tuple[float, float]] = []
    for child in children:
        own = contours.pop(child.box.id)
        child.x = max((a[1] + _GAP - b[0] for a, b in zip(joint, own, strict=False)), default=0)
        moved = [(left + child.x, right + child.x) for left, right in own]
        shared = [(a[0], b[1]) for a, b in zip(joint, moved, strict=False)]
        joint = shared + joint[len(shared) :] + moved[len(shared) :]
    middle = children[-1].x / 2 if children else 0
    for child in children:
        child.x -= middle
    return [(left - middle, right - middle) for left, right in joint]


def _measure(box: Box) -> Placed:
    counts, impurity = box.lines, box.impurity
    together = " · ".join(counts)
    lines = [together] if terminal_width(together) <= 17 else [part for line in counts for part in _wrap(line)]
    lines = [line for line in (*lines, impurity) if line]
    title = _wrap(box.title)
    width = max(max(map(_pixels, title)) * 1.14, *map(_pixels, lines), 48) + 2 * _PADDING
    height = (len(title) + len(lines)) * _LINE + 2 * _PADDING + (4 if box.mix else 0)
    return Placed(box, _wrap(box.edge) if box.edge else [], title, lines, round(width), height)


def _pixels(text: str) -> int:
    """At 13 px, on the wide side, since the reader's font is not known."""
    return round(sum(13 if is_wide(c) or c in "mwMW@%" else 9.5 if c.isupper() else 7.4 for c in text))


def _wrap(text: str) -> list[str]:
    """textwrap counts characters, and a Chinese one is twice as wide."""
    if terminal_width(text) <= _COLUMNS:
        return [text]
    lines = [""]
    for char in text:
        if terminal_width(lines[-1] + char) > _COLUMNS:
            if len(lines) == _MOST_LINES:
                return [*lines[:-1], lines[-1][:-1] + "…"]
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if space and len(head) > len(tail) else [lines[-1], ""]
        lines[-1] += char
    return lines
