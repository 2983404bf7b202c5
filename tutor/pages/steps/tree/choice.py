"""The choice at a node, and what becomes of each branch. A convention is stated where it decides something."""

from itertools import count

from markupsafe import Markup

from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import decimal_text
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.steps import Flow, bullets
from tutor.pages.steps import fitted
from tutor.pages.steps.tree import given, j48
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.comparison import Comparison, Trial
from tutor.pages.steps.view import SolutionView


def leaf(view: SolutionView, node: Node) -> Markup:
    """Why a node is a leaf, and what it predicts."""
    if node.children or node.outcome is not None:
        return given.ending(view, node)
    t, tied, regression = view.t, view.tied_classes(node.votes), view.settings.regression
    stop = "unknown" if node.stop is Stop.INSEPARABLE and view.lacks_values(node) else node.stop
    facts = {"outcome": view.outcome(node.prediction), "name": node.prediction, "target": view.dataset.target.name}
    facts |= {"rows": view.row_list(node.sample), "depth": str(node.depth), "weight": view.weight(node.weight)}
    if stop is Stop.PURE:
        return t("leaf.equal" if regression else "leaf.pure", **facts)
    if stop is Stop.EMPTY:
        return t.paragraph(
            t("leaf.empty", **facts), t("leaf.inherits_mean" if regression else "leaf.inherits", **facts)
        )
    vote = t(
        "leaf.tied" if tied else "leaf.mean" if regression else "leaf.majority",
        classes=t.quoted(tied, view.plan.items),
        vote=view.vote(node),
        **facts,
    )
    if model := view.working.fitted:
        return t.paragraph(fitted.why_leaf(view, model, node), vote)
    key = "given.leaf" if stop is Stop.GIVEN else f"leaf.{stop}"
    least = decimals.cell(view.settings.min_leaf) if stop is Stop.MIN_LEAF else view.settings.min_rows
    return t.paragraph(_shortfall(view, node) or t(key, least=least, **facts), vote)


def _shortfall(view: SolutionView, node: Node) -> Markup | None:
    """The figure that falls short of its setting, to enough places to show that it does."""
    settings = view.settings
    if node.stop is Stop.MIN_GAIN and node.choice and settings.min_gain:
        number, least = node.choice.winner.score.number, settings.min_gain
    elif node.stop is Stop.MIN_IMPURITY and settings.min_impurity:
        number, least = node.impurity.number, settings.min_impurity
    else:
        return None
    places = next(places for places in count(settings.digits) if number.rounded(places) < least)
    return view.t(f"leaf.{node.stop}", value=decimals.rounded(number, places)[1], least=decimal_text(least))


def _names(view: SolutionView, trials: list[Trial]) -> Markup:
    return view.t.quoted((trial.candidate.split for trial in trials), view.plan.items)


def _filter(view: SolutionView, comparison: Comparison) -> list[object]:
    """Under gain ratio, which candidates do not compete, and why."""
    t = view.t
    parts: list[object] = [
        t("choice.column_tie", names=_names(view, tied), first=_names(view, tied[:1]))
        for tied in comparison.column_ties
    ]
    standings = [(trial, comparison.standings.get(trial.candidate.index)) for trial in comparison.trials]
    if view.settings.by_ratio and any(standing is None for _, standing in standings):
        parts.append(t("conventions.leaders"))
    if view.settings.weka:
        parts += j48.filters(view, comparison)
    elif average := comparison.average:
        below = [trial for trial, standing in standings if standing == "below"]
        out = t("choice.below", names=_names(view, below)) if below else None
        parts += [t("choice.average"), working(view, [average]), out]
    return parts


def _verdict(view: SolutionView, comparison: Comparison) -> Markup:
    t, tie, best = view.t, comparison.tie, comparison.choice.best
    test = _names(view, [comparison.winner])
    if not comparison.choice.competing:
        return t("j48.none")
    if comparison.choice.size == 1:
        return t("choice.only", test=test)
    if not tie:
        filtered = not all(map(comparison.competes, comparison.trials))
        return t(
            "choice.least" if view.minimises else "choice.best_competing" if filtered else "choice.best", test=test
        )
    facts = {"names": _names(view, tie), "value": inline(comparison.winner.score.value)}
    more = t("choice.and_others") if len(tie) < len(best) else ""
    return t.paragraph(
        t("choice.least_tie" if view.minimises else "choice.tie", n=len(best), more=more, **facts),
        t("choice.harmless" if comparison.tie_is_harmless else "choice.matters"),
        t("choice.preferred" if comparison.won_by_preference else "choice.first", test=test),
    )


def _close_call(view: SolutionView, comparison: Comparison) -> Markup | None:
    if not comparison.choice.competing or not (rivals := comparison.close_call):
        return None
    t, more = view.t, comparison.places_to_part(rivals)
    digits = view.settings.digits + more
    values = (
        t("choice.score", test=_names(view, [x]), value=decimals.rounded(comparison.judged(x).number, digits)[1])
        for x in (comparison.winner, *rivals)
    )
    return t("choice.close", values=t.join(values, "semicolon"))


def _zero_gain(view: SolutionView, node: Node) -> Markup | None:
    if not node.choice or not node.choice.gains_nothing or not node.children:
        return None
    pays = any(below.choice and not below.choice.gains_nothing for below in node.walk())
    return view.t("choice.zero_gain" if pays else "choice.no_gain")


def choice(view: SolutionView, comparison: Comparison) -> Flow:
    t, node, split = view.t, comparison.node, comparison.winner.candidate.split
    made = bool(node.children)
    verdict = t.paragraph(
        *(
            [fitted.why_chosen(view, view.working.fitted, comparison)]
            if view.working.fitted
            else [given.verdict(view, comparison)]
            if node.dictated or node.stop is Stop.GIVEN
            else [_verdict(view, comparison), _close_call(view, comparison), _zero_gain(view, node)]
        ),
        made
        and split.kind is SplitKind.ONEHOT
        and t("choice.meaning", test=split, column=split.source.column.name, value=split.categories[0]),
        made
        and comparison.winner.unknown
        and t("choice.divided", rows=view.row_list(node.sample, comparison.winner.unknown)),
        made and _dropped(view, comparison),
        view.settings.weka and j48.textbook(view, comparison),
    )
    return Flow([*_filter(view, comparison), verdict])


def _dropped(view: SolutionView, comparison: Comparison) -> Markup | None:
    split = comparison.winner.candidate.split
    fewer = split.kind is SplitKind.MULTIWAY and len(split.categories) < len(split.source.column.categories)
    return view.t("conventions.empty.drop") if fewer else None


def outcome(view: SolutionView, comparison: Comparison, every_branch: bool = False) -> Flow:
    """The branches that end here, since each of the others has a section. For a leaf, why it is one."""
    t, node, most = view.t, comparison.node, view.plan.items
    if not node.chosen:
        return Flow([leaf(view, node)])
    lines: list[Markup | None] = []
    for side, child in enumerate(node.children[:most]):
        if not child.choice:
            fate = leaf(view, child)
        elif view.nodes and not view.is_shown(child):
            fate = t("choice.not_shown")
        elif every_branch:
            fate = t("choice.mixed", name=inline(view.name(child)))
        else:
            continue
        key = "choice.branch" if child.sample.rows else "choice.empty_branch"
        branch = t(key, condition=node.chosen.split.condition(side), rows=view.row_list(child.sample))
        lines.append(t.paragraph(branch, fate))
    rest = len(node.children[most:])
    return Flow([bullets([*lines, t("candidate.more_branches", n=rest) if rest else None])])
