"""One node: its impurity, a worked candidate, the list of them all, and the choice."""

from dataclasses import dataclass

from markupsafe import Markup

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import Kind
from tutor.document.maths import decimals
from tutor.pages.steps.board import Board
from tutor.pages.steps.pruning.validation import check_before
from tutor.pages.steps.step import Entry, Flow, Step
from tutor.pages.steps.tree import j48
from tutor.pages.steps.tree.candidate import derivation, working
from tutor.pages.steps.tree.choice import choice, leaf, outcome
from tutor.pages.steps.tree.comparison import Comparison
from tutor.pages.steps.tree.listing import cut_points, listing
from tutor.pages.steps.tree.tree import so_far


def contents(board: Board, node: Node) -> Markup:
    """As a sentence."""
    t = board.t
    if board.settings.regression:
        return t("node.mean", mean=_mix(board, node))
    key = "node.weight" if node.sample.scale > 1 else "node.count"
    counts = (t(key, name=name, n=decimals.weight(weight)) for name, weight in node.counts.items() if weight)
    return t(f"{key}s", target=board.dataset.target.name, counts=t.join(counts, "clauses", board.plan.items))


def _mix(board: Board, node: Node) -> object:
    t = board.t
    if board.settings.regression:
        return decimals.equation(t.plain("node.mean_name"), node.prediction, board.settings.digits)
    key = "node.weighed_class" if node.sample.scale > 1 else "node.class"
    counts = [
        t(key if board.class_name(name) == name else "node.numbered_class", name=name, n=decimals.weight(n))
        for name, n in node.counts.items()
        if n
    ]
    return t.join(counts, "pair" if len(counts) == 2 else "clauses", min(board.plan.items, 6))


def heading(board: Board, node: Node) -> Markup:
    t = board.t
    place = t.join(board.conditions(node), "and", board.plan.items) or t("node.the_root")
    if node.sample.scale > 1:
        return t("node.weighed", place=place, weight=decimals.weight(node.weight), counts=_mix(board, node))
    return t("node.heading", place=place, n=int(node.weight), counts=_mix(board, node))


@dataclass(frozen=True)
class NodeSteps:
    """The parts of a node's working, in order. A page sets them out together, and a deck of slides apart."""

    heading: Markup
    opening: Flow
    derivations: list[Step]
    cuts: list[Step]
    listing: Flow
    decision: Flow

    @staticmethod
    def of(board: Board, node: Node) -> "NodeSteps":
        t, plan, comparison = board.t, board.plan, board.comparison(node)
        listed = node.depth and len(node.sample.rows) <= plan.rows and t("node.rows", rows=board.row_list(node.sample))
        constant = (plan.thorough or board.book.every_cut) and comparison.constant
        opening = t.paragraph(
            listed,
            constant and t("node.constant", names=t.quoted(constant, plan.items), n=len(constant)),
            board.settings.weka and j48.passed_over(board, node),
        )
        derivations, cuts = _derivations(board, comparison), cut_points(board, comparison)
        if cuts and node is board.first_with_cuts and not plan.ideas:
            cuts.insert(0, Step("text", text=t(f"compare.cuts.{board.settings.thresholds}"), more=None))
        return NodeSteps(
            heading(board, node),
            Flow([opening, working(board, [board.impurity(node)])]),
            derivations,
            cuts,
            Flow([_about_the_list(board, comparison, len(derivations)), listing(board, comparison)]),
            Flow([choice(board, comparison), check_before(board, node), outcome(board, comparison, plan.thorough)]),
        )


def _derivations(board: Board, comparison: Comparison) -> list[Step]:
    t, trials = board.t, board.derived(comparison)
    if not board.plan.thorough:
        key = "candidate.first" if comparison.trials[1:] else "candidate.alone"
        return [derivation(board, trial, t(key, test=trial.candidate.split)) for trial in trials]
    return [
        Step(
            "subsection",
            board.anchor(x, comparison.node),
            "candidate",
            heading=t("candidate.title", test=x.candidate.split),
            body=derivation(board, x),
        )
        for x in trials
    ]


def _about_the_list(board: Board, comparison: Comparison, derived: int) -> Markup:
    t = board.t
    kinds = {column[0].candidate.split.kind for column in comparison.columns if comparison.stands_by_its_best(column)}
    return t.paragraph(
        0 < derived < len(comparison.trials) and t("compare.others"),
        Kind.NUMERIC in kinds and comparison.node is board.first_with_cuts and t("compare.best_cut"),
        Kind.SUBSET in kinds and t("compare.best_subset"),
        not comparison.is_complete and t("node.candidates", n=comparison.choice.size),
        not comparison.is_complete and t("node.strongest", n=len(comparison.trials)),
    )


def worked_node(board: Board, node: Node) -> Step:
    steps = NodeSteps.of(board, node)
    pictured = node is not board.nodes[-1] and board.rank(node) < board.plan.pictured
    return Step(
        "node",
        f"node-{node.number}",
        "node",
        Entry(node.depth, board.t.join(board.conditions(node)[-1:]) or board.t("node.the_root")),
        heading=steps.heading,
        opening=steps.opening,
        working=Flow([*steps.derivations, *steps.cuts]),
        listing=steps.listing,
        decision=steps.decision,
        tree=so_far(board, node) if pictured else None,
    )


def lone_root(board: Board) -> Step:
    root = board.working.worked_root
    body = Flow([working(board, [board.impurity(root)]), leaf(board, root)])
    return Step("section", "node-0", "node", heading=heading(board, root), body=body)
