"""What each box of a tree's picture says, and which nodes get one."""

import heapq

from tutor.calculator.tree.node import Node
from tutor.document.maths import decimals
from tutor.document.pictures.boxes import MOST_CLASSES, Box
from tutor.pages.steps.view import SolutionView


def outline(
    view: SolutionView, root: Node, most_leaves: int, until: Node | None = None, decided: bool = True
) -> list[Box]:
    """The boxes, each before its children. With `until`, the tree as it stands once that node is decided, or before."""
    last = until.number - (not decided) if until else None
    opened = _heaviest_splits(root, most_leaves, last)
    boxes: list[Box] = []
    pending: list[Box] = [_box(view, root, "", opened, last)]
    while pending:
        box = pending.pop()
        box.id = len(boxes)
        boxes.append(box)
        if box.kind == "test" and box.node and box.node.chosen:
            branches = list(zip(box.node.children, box.node.chosen.split.labels, strict=True))
            box.children = [_box(view, child, label, opened, last) for child, label in branches[:most_leaves]]
            if rest := len(branches[most_leaves:]):
                box.children.append(Box("more", "…", view.t.plain("picture.more_branches", n=rest)))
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


def _box(view: SolutionView, node: Node, edge: str, opened: set[int], last: int | None) -> Box:
    t, digits = view.t, view.settings.digits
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
        t.plain("picture.count", name=view.class_name(name), n=view.weight(n)) for name, n in counts[:MOST_CLASSES]
    ]
    lines += ["…"] if counts[MOST_CLASSES:] else []
    if not counts:
        lines = [
            t.plain(
                "picture.weight" if node.sample.scale > 1 else "picture.size",
                n=int(node.weight) if node.weight == 1 else view.weight(node.weight),
            )
        ]
    impurity = "" if is_pure else decimals.equation(view.notation.plain, node.impurity.number, digits)
    return Box(kind, edge, title, lines, impurity, node, f"node-{node.number}" if view.is_shown(node) else "")
