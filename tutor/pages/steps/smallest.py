"""The smallest tree beside the greedy one, and why they differ."""

from fractions import Fraction
from itertools import count

from markupsafe import Markup

from tutor.calculator.smallest import Smallest, leaf_count
from tutor.calculator.tree.choice import compare_scores
from tutor.calculator.tree.node import Node
from tutor.document.blocks import Table, TreeFigure
from tutor.document.maths import decimals
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Step
from tutor.pages.steps.parts import place_of, section
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.view import SolutionView


def smallest_boxes(view: SolutionView, found: Smallest, most_leaves: int) -> list[Box]:
    boxes = outline(view, found.root, most_leaves)
    for box in boxes:
        box.link = ""  # the sections are those of the greedy tree
    return boxes


def smallest_tree(view: SolutionView, found: Smallest) -> Step:
    t = view.t
    if found.root is found.greedy:
        return section("smallest", t("smallest.heading"), t("smallest.same", n=leaf_count(found.root)))

    def row(name: Markup, root: Node) -> list[object]:
        leaves = [node for node in root.walk() if not node.children]
        wrong = sum(leaf.weight - leaf.counts[str(leaf.prediction)] for leaf in leaves)
        return [name, len(leaves), max(leaf.depth for leaf in leaves), decimals.weight(Fraction(wrong))]

    header = [t(f"smallest.{name}") for name in ("tree", "leaves", "depth", "wrong")]
    table = Table(
        header,
        [False, True, True, True],
        [row(t("smallest.greedy"), found.greedy), row(t("smallest.name"), found.root)],
    )
    boxes = smallest_boxes(view, found, max(view.plan.leaves, 64))
    caption = t.paragraph(t("smallest.caption"), any(box.kind == "more" for box in boxes) and t("smallest.folded"))
    return section(
        "smallest", t("smallest.heading"), t("smallest.lead"), TreeFigure(boxes, caption), table, _why(view, found)
    )


def _why(view: SolutionView, found: Smallest) -> Markup:
    t, (greedy, small) = view.t, found.parting
    assert greedy.chosen
    place = t("smallest.part", place=place_of(view, greedy)) if greedy.depth else t("smallest.part_at_root")
    facts = {"greedy": greedy.chosen.split, "many": leaf_count(greedy), "few": leaf_count(small)}
    if not small.chosen:
        return t.paragraph(place, t("smallest.stops", **facts))
    pair, order = (greedy.chosen, small.chosen), compare_scores(greedy.chosen, small.chosen)
    scores = [(test.remainder if view.minimises else test.score).number for test in pair]
    digits = next(n for n in count(view.settings.digits) if not order or scores[0].rounded(n) != scores[1].rounded(n))
    first, second = (decimals.rounded(score, digits)[1] for score in scores)
    key = "smallest.tied" if not order else "smallest.worse" if order > 0 else "smallest.barred"
    return t.paragraph(
        place,
        t(key, small=small.chosen.split, first=first, second=second, **facts),
        t("smallest.below", **facts),
        t("smallest.moral"),
    )
