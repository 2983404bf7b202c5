"""Pruning by a rule: the tree before it, each decision with its costs, and the tree after each cut."""

from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.pruning.chi_square import ChiSquareTest
from tutor.calculator.pruning.cost_complexity import Path
from tutor.calculator.pruning.rule import Decision, Pass, errors
from tutor.calculator.pruning.weka import Raising
from tutor.calculator.tree.node import Node
from tutor.document.blocks import Table
from tutor.document.maths import decimals
from tutor.document.steps import ContentsEntry, Flow, Step
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.pruning.weakest_links import choosing, sequence
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.node import heading
from tutor.pages.steps.tree.tree import tree_picture
from tutor.pages.steps.view import SolutionView

_MOST_PICTURES = 6
_MOST_PLACES = 30


def pruning_by_rules(view: SolutionView) -> list[Step]:
    """A section for each pass that had something to decide."""
    passes = [made for made in view.tree.passes if made.decisions or isinstance(made, Path)]
    passes = [made for made in passes if made.before.children]
    return [
        _section(view, made, "pruning" if made is passes[-1] and not view.tree.pruning else made.rule.name)
        for made in passes
    ]


def _section(view: SolutionView, made: Pass, id: str) -> Step:
    costs = Costs(view, made.rule)
    shared = any(node.sample.scale > 1 for node in made.before.walk()) and costs.say("shared")
    body = Flow([view.t.paragraph(costs.say("about"), shared), Markup(costs.tex("formula")), costs.say("order")])
    starts = isinstance(made, Path) and made.stages[0].tree is made.before
    body.append(tree_picture(view, made.before, costs.say("start" if starts else "before")))
    body += [*sequence(costs, made), choosing(costs, made)] if isinstance(made, Path) else decisions(costs, made)
    body.append(_whole_tree(costs, made))
    return Step(
        "section", id, "pruning", ContentsEntry(0, costs.say("heading")), heading=costs.say("heading"), body=body
    )


def decisions(costs: Costs, made: Pass) -> list[object]:
    """A step for each that is shown or, on a brief page, one table of them."""
    view, t = costs.view, costs.view.t
    every = view.plan.tables and not view.plan.abridged
    shown = [(count, d) for count, d in enumerate(made.decisions, 1) if every or view.is_shown(d.node)]
    changes = [count for count, decision in enumerate(made.decisions, 1) if decision.result is not decision.node]
    # The last change gives the finished tree, which has a section of its own.
    pictured = changes[:-1] if not view.plan.abridged and not changes[_MOST_PICTURES:] else []
    steps: list[object] = [
        decision_step(costs, decision, made.tree_after(count) if count in pictured else None)
        for count, decision in shown
        if view.plan.worked
    ]
    if shown and not steps:
        steps.append(_summary(costs, [decision for _, decision in shown]))
    unseen = len(made.decisions) - len(shown)
    tried = {decision.node.number for decision in made.decisions}
    passed_over = made.rule.only_twigs and any(node.children and node.number not in tried for node in made.after.walk())
    rest = t.paragraph(
        unseen and t("pruning.unseen", n=unseen),
        passed_over and costs.say("passed_over"),
        not changes and costs.say("none_cut"),
    )
    return [*steps, rest]


def decision_step(costs: Costs, decision: Decision, tree: Node | None = None) -> Step:
    view = costs.view
    facts = _expected(costs, decision) if isinstance(decision, ChiSquareTest) else _leaves(costs, decision.node)
    if isinstance(decision, Raising) and decision.branch.children and decision.node.chosen and not view.plan.abridged:
        caption = costs.say("branch", condition=decision.node.chosen.split.condition(decision.side))
        facts.append(tree_picture(view, decision.branch, caption))
    lines = costs.lines(*decision.costs.values())
    after = tree and tree_picture(view, tree, costs.say("after"))
    body = Flow([*facts, working(view, lines) if lines else None, _verdict(costs, decision), after])
    return Step("subsection", heading=heading(view, decision.node), body=body)


def _leaves(costs: Costs, node: Node) -> list[object]:
    if costs.view.settings.regression:
        return []
    size = costs.rule.size(node)
    facts = {"wrong": decimals.weight(size.errors), "own": decimals.weight(errors(node)), "name": node.prediction}
    return [costs.say("facts", n=size.leaves, **facts)]


def _expected(costs: Costs, test: ChiSquareTest) -> list[object]:
    view, split = costs.view, test.node.chosen and test.node.chosen.split
    assert split
    most = view.plan.items
    classes = list(next(iter(test.cells.values()), {}))[:most]
    rows = [
        [
            split.labels[side],
            *(
                costs.say("cell", observed=decimals.weight(cell.observed), expected=decimals.weight(cell.expected))
                for cell in map(cells.__getitem__, classes)
            ),
        ]
        for side, cells in list(test.cells.items())[:most]
    ]
    table = Table([split.feature, *map(view.class_name, classes)], [False] + [True] * len(classes), rows)
    return [costs.say("facts"), table] if rows else []


def _verdict(costs: Costs, decision: Decision) -> Markup:
    """The costs are given again, to more places, if those printed do not tell them apart."""
    t, digits, node = costs.view.t, costs.view.settings.digits, decision.node
    leaf, tree = decision.as_leaf, decision.as_subtree
    equal = leaf.is_at_most(tree) and tree.is_at_most(leaf)
    apart = (k for k in range(_MOST_PLACES) if leaf.number.rounded(digits + k) != tree.number.rounded(digits + k))
    more = 0 if equal else next(apart, 0)
    slots: dict[str, object] = {"outcome": costs.view.outcome(decision.result.prediction)}
    for name, cost in decision.costs.items():
        slots[name] = decimals.rounded(cost.number, digits + more)[1]
        slots[f"{name}_rate"] = decimals.rounded(cost.number.times(1 / (node.weight or Fraction(1))), digits + more)[1]
    if isinstance(decision, ChiSquareTest):
        slots |= {"n": decision.freedom, "critical": costs.value(tree)}
    case = "no_branch." if isinstance(decision, Raising) and not decision.branch.children else ""
    return t.paragraph(costs.say("remark", **slots), costs.say(case + decision.verdict, **slots))


def _summary(costs: Costs, made: list[Decision]) -> Table:
    view, t, names = costs.view, costs.view.t, list(made[0].costs)
    rows = [
        [
            t.join(view.conditions(decision.node), "and", view.plan.items) or t("node.the_root"),
            *(decision.costs[name].shown for name in names),
            costs.say(f"column.{decision.verdict}"),
        ]
        for decision in made
    ]
    header = [t("pruning.node"), *(costs.say(f"column.{name}") for name in names), t("pruning.decision")]
    return Table(header, [False, *[True] * len(names), False], rows)


def _whole_tree(costs: Costs, made: Pass) -> Flow | Markup | None:
    if not (both := made.costs) or made.rule.validation:
        return None
    changed = made.after is not made.before
    if any(decision.node is made.before for decision in made.decisions):  # whose lines have just given them
        before, after = (decimals.rounded(cost.number, costs.view.settings.digits)[1] for cost in both)
        return costs.say("fell" if changed else "stays", before=before, after=after)
    lines = [costs.whole(both[0], "before"), *[costs.whole(both[1], "after")] * changed]
    return Flow([costs.say("costs" if changed else "cost"), working(costs.view, lines)])
