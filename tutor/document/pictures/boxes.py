"""The boxes of a tree picture, whatever it is drawn in."""

from __future__ import annotations

import heapq
from dataclasses import dataclass, field

from tutor.calculator.tree.node import Node
from tutor.document.escape import signed
from tutor.document.maths import decimals
from tutor.pages.steps.board import Board

_MOST_CLASSES = 6


@dataclass(eq=False)
class Box:
    kind: str
    """`test`, `leaf`, `open` for a node still to be worked, or `more` for a part that is left out."""
    edge: str
    title: str
    lines: list[str] = field(default_factory=list)
    """The counts."""
    impurity: str = ""
    node: Node | None = None
    link: str = ""
    """The id of the section that works it."""
    parent: Box | None = None
    children: list[Box] = field(default_factory=list)
    id: int = 0

    def __post_init__(self) -> None:
        self.edge, self.title, self.lines = signed(self.edge), signed(self.title), list(map(signed, self.lines))

    @property
    def depth(self) -> int:
        return self.node.depth if self.node else self.parent.depth + 1 if self.parent else 0

    @property
    def facts(self) -> list[str]:
        return [*self.lines, *filter(None, [self.impurity])]

    @property
    def mix(self) -> list[tuple[int, float]]:
        """Each class that is present, by its index, with its share."""
        if not self.node or self.node.sample.problem.settings.regression:
            return []
        tally = self.node.sample.tally
        return [(k, count / sum(tally)) for k, count in enumerate(tally) if count][: _MOST_CLASSES * 2]


def outline(board: Board, root: Node, most_leaves: int, until: Node | None = None) -> list[Box]:
    """The boxes, each before its children. With `until`, the tree as it stands once that node is decided."""
    last = until.number if until else None
    opened = _heaviest_splits(root, most_leaves, last)
    boxes: list[Box] = []
    pending: list[Box] = [_box(board, root, "", opened, last)]
    while pending:
        box = pending.pop()
        box.id = len(boxes)
        boxes.append(box)
        if box.kind == "test" and box.node and box.node.chosen:
            branches = list(zip(box.node.children, box.node.chosen.split.labels, strict=True))
            box.children = [_box(board, child, label, opened, last) for child, label in branches[:most_leaves]]
            if rest := len(branches[most_leaves:]):
                box.children.append(Box("more", "…", board.t.plain("picture.more_branches", n=rest)))
            for child in box.children:
                child.parent = box
            pending += reversed(box.children)
    return boxes


def _heaviest_splits(root: Node, most_leaves: int, last: int | None) -> set[int]:
    """The nodes to draw with their children. The root is always one."""
    opened: set[int] = set()
    leaves = 1
    queue = [(0.0, root.number, root)]
    while queue:
        node = heapq.heappop(queue)[2]
        decided = node.children and (last is None or node.number <= last)
        if decided and (node is root or leaves + len(node.children) - 1 <= most_leaves):
            opened.add(node.number)
            leaves += len(node.children) - 1
            for child in node.children[:most_leaves]:
                heapq.heappush(queue, (-sum(child.sample.weights) / child.sample.scale, child.number, child))
    return opened


def _box(board: Board, node: Node, edge: str, opened: set[int], last: int | None) -> Box:
    t, digits = board.t, board.settings.digits
    if node.chosen and node.number in opened:
        kind, title = "test", node.chosen.feature
    elif node.choice and last is not None and node.number > last:
        kind, title = "open", "?"
    elif node.children:
        kind, title = "more", t.plain("picture.more_nodes", n=sum(1 for _ in node.walk()) - 1)
    else:
        kind, title = "leaf", decimals.about(node.prediction, digits)

    is_pure = node.sample.problem.measure.is_pure(node.sample.tally)
    counts = [(name, n) for name, n in node.counts.items() if n or (len(node.sample.tally) <= 3 and not is_pure)]
    lines = [
        t.plain("picture.count", name=board.class_name(name), n=decimals.weight(n))
        for name, n in counts[:_MOST_CLASSES]
    ]
    lines += ["…"] if counts[_MOST_CLASSES:] else []
    if not counts:
        lines = [
            t.plain(
                "picture.weight" if node.sample.scale > 1 else "picture.size",
                n=int(node.weight) if node.weight == 1 else decimals.weight(node.weight),
            )
        ]
    impurity = "" if is_pure else decimals.equation(board.notation.plain, node.impurity.number, digits)
    return Box(kind, edge, title, lines, impurity, node, f"node-{node.number}" if board.is_shown(node) else "")


def as_text(boxes: list[Box]) -> str:
    """For the terminal."""
    lines = []
    indents: dict[Box | None, str] = {None: ""}
    for box in boxes:
        is_last = box.parent is None or box is box.parent.children[-1]
        stem = "" if box.parent is None else f"{'└─' if is_last else '├─'} {box.edge} → "
        indents[box] = indents[box.parent] + ("" if box.parent is None else "   " if is_last else "│  ")
        facts = f"  ({', '.join(box.facts)})" if box.lines else ""
        lines.append(f"{indents[box.parent]}{stem}{box.title}{'?' if box.kind == 'test' else ''}{facts}")
    return "\n".join(lines)
