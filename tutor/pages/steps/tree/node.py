"""One node: its impurity, a worked candidate, the list of them all, and the choice."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.problem import Problem
from tutor.calculator.tree.splits import SplitKind
from tutor.document.maths import decimals
from tutor.document.steps import ContentsEntry, Flow, Step
from tutor.pages.steps.pruning.validation import check_before
from tutor.pages.steps.tree import j48
from tutor.pages.steps.tree.candidate import derivation, working
from tutor.pages.steps.tree.choice import choice, leaf, outcome
from tutor.pages.steps.tree.comparison import Comparison, Trial
from tutor.pages.steps.tree.conventions import least_branch
from tutor.pages.steps.tree.listing import cut_points, listing
from tutor.pages.steps.tree.tree import so_far
from tutor.pages.steps.view import SolutionView


def contents(view: SolutionView, node: Node) -> Markup:
    """As a sentence."""
    t = view.t
    if view.settings.regression:
        return t("node.mean", mean=_mix(view, node))
    key = "node.weight" if node.sample.scale > 1 else "node.count"
    counts = (t(key, name=name, n=view.weight(weight)) for name, weight in node.counts.items() if weight)
    return t(f"{key}s", target=view.dataset.target.name, counts=t.join(counts, "clauses", view.plan.items))


def _mix(view: SolutionView, node: Node) -> object:
    t = view.t
    if view.settings.regression:
        return decimals.equation(t.plain("node.mean_name"), node.prediction, view.settings.digits)
    key = "node.weighed_class" if node.sample.scale > 1 else "node.class"
    counts = [
        t(key if view.class_name(name) == name else "node.numbered_class", name=name, n=view.weight(n))
        for name, n in node.counts.items()
        if n
    ]
    return t.join(counts, "pair" if len(counts) == 2 else "clauses", min(view.plan.items, 6))


def heading(view: SolutionView, node: Node) -> Markup:
    t = view.t
    place = t.join(view.conditions(node), "and", view.plan.items) or t("node.the_root")
    if node.sample.scale > 1:
        return t("node.weighed", place=place, weight=view.weight(node.weight), counts=_mix(view, node))
    return t("node.heading", place=place, n=int(node.weight), counts=_mix(view, node))


@dataclass(frozen=True)
class NodeSteps:
    """The parts of a node's working, in order. A page sets them out together, and a deck of slides apart."""

    heading: Markup
    remarks: Markup
    opening: Flow
    derivations: list[Step]
    cuts: list[Step]
    listing: Flow
    decision: Flow

    @staticmethod
    def of(view: SolutionView, node: Node) -> "NodeSteps":
        t, plan, comparison = view.t, view.plan, view.comparison(node)
        listed = node.depth and len(node.sample.rows) <= plan.rows and t("node.rows", rows=view.row_list(node.sample))
        constant = (plan.thorough or view.book.every_cut) and comparison.constant
        opening = t.paragraph(
            listed,
            node.sample.drawn
            and t("forest.drawn_here", names=t.quoted((f.column.name for f in node.sample.drawn), plan.items)),
            not node.depth and least_branch(view),
            constant and t("node.constant", names=t.quoted(constant, plan.items), n=len(constant)),
            view.settings.weka and j48.passed_over(view, node),
        )
        derivations, cuts = _derivations(view, comparison), cut_points(view, comparison)
        if cuts and node is view.first_with_cuts and not plan.ideas:
            cuts.insert(0, Step("text", text=t(f"compare.cuts.{view.settings.thresholds}"), more=None))
        return NodeSteps(
            heading(view, node),
            opening,
            Flow([opening, working(view, [view.impurity(node)])]),
            derivations,
            cuts,
            Flow(
                [
                    about_the_list(view, comparison, len(derivations)),
                    listing(view, comparison),
                    _as_the_book_rounds(view, comparison),
                ]
            ),
            Flow([choice(view, comparison), check_before(view, node), outcome(view, comparison, plan.thorough)]),
        )


def _derivations(view: SolutionView, comparison: Comparison) -> list[Step]:
    t, trials = view.t, view.derived(comparison)
    if not view.plan.thorough:
        return [derivation(view, trial, _lead(view, comparison, trial)) for trial in trials]
    return [
        Step(
            "subsection",
            view.anchor(x, comparison.node),
            "candidate",
            heading=t("candidate.title", test=x.candidate.split),
            body=derivation(view, x),
        )
        for x in trials
    ]


def _lead(view: SolutionView, comparison: Comparison, trial: Trial) -> Markup:
    split = trial.candidate.split
    kind = view.t.terms["feature"] if split.kind is SplitKind.MULTIWAY else view.t("candidate.split")
    return view.t("candidate.first" if comparison.trials[1:] else "candidate.alone", test=split, kind=kind)


def _as_the_book_rounds(view: SolutionView, comparison: Comparison) -> Markup | None:
    """So that a student who has the book open is not left with two figures."""
    is_exact_gain = view.settings.rounding == "exact" and view.settings.measure == "entropy"
    if not (view.book.rounds_each_step and is_exact_gain) or comparison.node.depth or view.working.ensemble:
        return None
    problem = Problem(view.dataset, replace(view.settings, rounding="stepwise"))
    for candidate in (trial.candidate for trial in comparison.trials if trial.candidate.feature in view.book.works):
        gain = replace(candidate, sample=replace(candidate.sample, problem=problem)).gain
        if gain.shown != candidate.gain.shown:
            return view.t("compare.as_the_book", test=candidate.split, value=gain.shown, n=view.settings.digits)
    return None


def about_the_list(view: SolutionView, comparison: Comparison, derived: int) -> Markup:
    t = view.t
    kinds = {column[0].candidate.split.kind for column in comparison.columns if comparison.stands_by_its_best(column)}
    return t.paragraph(
        0 < derived < len(comparison.trials) and t("compare.others"),
        SplitKind.NUMERIC in kinds and comparison.node is view.first_with_cuts and t("compare.best_cut"),
        bool(kinds - {SplitKind.NUMERIC, SplitKind.SUBSET}) and t("compare.best_category"),
        SplitKind.SUBSET in kinds and t("compare.best_subset"),
        not comparison.is_complete and t("node.candidates", n=comparison.choice.size),
        not comparison.is_complete and t("node.strongest", n=len(comparison.trials)),
    )


def worked_node(view: SolutionView, node: Node) -> Step:
    steps = NodeSteps.of(view, node)
    pictured = node is not view.nodes[-1] and view.rank(node) < view.plan.pictured
    return Step(
        "node",
        f"node-{node.number}",
        "node",
        ContentsEntry(node.depth, view.t.join(view.conditions(node)[-1:]) or view.t("node.the_root")),
        heading=steps.heading,
        opening=steps.opening,
        working=Flow([*steps.derivations, *steps.cuts]),
        listing=steps.listing,
        decision=steps.decision,
        tree=so_far(view, node) if pictured else None,
    )


def lone_root(view: SolutionView) -> Step:
    root = view.tree.worked_root
    body = Flow([working(view, [view.impurity(root)]), leaf(view, root)])
    return Step("section", "node-0", "node", heading=heading(view, root), body=body)
