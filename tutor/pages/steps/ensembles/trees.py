"""One tree of an ensemble as its steps see it, and several trees in one picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Working
from tutor.document.blocks import Note
from tutor.document.pictures.boxes import Box
from tutor.pages.steps.view import SolutionView


class TreeStage(NamedTuple):
    """A step of the site's walk through an ensemble: the start, one tree, or the whole model."""

    heading: Markup
    body: list[object]
    rows: Iterable[int]
    """Those that light up."""
    label: str
    """What they are."""
    section: str
    """The id of its working in the solution."""
    mark: str = "●"


def tree_view(view: SolutionView, root: Node) -> SolutionView:
    """Only the first tree has fold-outs, since their ids go by a node's number."""
    problem, plan = root.sample.problem, view.plan if root is view.tree.root else replace(view.plan, folded=0)
    return SolutionView(Working(problem.dataset, problem.settings, SingleTree(root)), plan, view.t)


def side_by_side(title: str, trees: Iterable[tuple[str, list[Box]]]) -> list[Box]:
    """Each tree's boxes under one top box, with a label on its branch."""
    top = Box("more", "", title)
    boxes = [top]
    for edge, own in trees:
        own[0].parent, own[0].edge = top, edge
        top.children.append(own[0])
        for box in own:
            box.id, box.node, box.link = len(boxes), box.node and replace(box.node, depth=box.node.depth + 1), ""
            boxes.append(box)
    return boxes


def abridged(view: SolutionView, roots: Sequence[Node], fewer: object = None) -> Note | None:
    t, candidates = view.t, sum(node.choice.size for root in roots for node in root.walk() if node.choice)
    said = t.paragraph(t("abridged.intro", candidates=candidates), fewer, t("abridged.rest"))
    return Note(said) if view.plan.abridged else None
