"""Cost-complexity pruning: the strength of every link at each stage, the sequence of α, and the tree that is taken."""

from markupsafe import Markup

from tutor.calculator.pruning.cost_complexity import CostComplexity, Path, Stage
from tutor.calculator.pruning.rule import Decision
from tutor.calculator.tree.node import Node
from tutor.document.blocks import Chart, Table
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline, latex
from tutor.document.pictures.plot import staircase
from tutor.document.steps import Flow, Step
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.tree import tree_picture
from tutor.pages.steps.view import SolutionView

_MOST_PICTURES = 6
_MOST_BARS = 20


def _place(view: SolutionView, node: Node) -> Markup:
    return view.t.join(view.conditions(node), "and", view.plan.items) or view.t("node.the_root")


def _tree(place: int) -> Markup:
    return inline(f"T_{{{place}}}")


def sequence(costs: Costs, path: Path) -> list[Step]:
    """A step for each cut. A page that is abridged works only the last, which leave the smallest trees."""
    plan, trees = costs.view.plan, [path.before, *(stage.tree for stage in path.stages)]
    places = [place for place, stage in enumerate(path.stages) if stage.links and plan.tables]
    most = min(plan.compared, _MOST_PICTURES) if plan.abridged else len(places)
    pictured = not plan.abridged and plan.worked and not places[_MOST_PICTURES:]
    return [_stage(costs, path.stages[k], k, trees[k], pictured) for k in places[len(places) - most :]]


def _stage(costs: Costs, stage: Stage, place: int, before: Node, pictured: bool) -> Step:
    view, t, rule = costs.view, costs.view.t, costs.rule
    assert isinstance(rule, CostComplexity)
    cut = {link.number for link in stage.links}
    nodes = sorted((node for node in before.walk() if node.children), key=lambda node: node.number not in cut)
    rows = []
    for node in sorted(nodes[: view.plan.items], key=lambda node: node.number):
        strength, weakest = rule.strength(node), node.number in cut
        risks = (part.shown for part in strength.parts)
        rows.append([bold(_place(view, node), weakest), *risks, rule.size(node).leaves, bold(strength.shown, weakest)])
    symbols = (inline(costs.tex(f"symbol.{name}", set="t")) for name in ("leaf", "tree", "strength"))
    leaf, tree, strength_symbol = symbols
    table = Table([t("pruning.node"), leaf, tree, costs.say("leaves"), strength_symbol], [False] + [True] * 4, rows)
    verdict = costs.say(
        "weakest",
        nodes=t.quoted((_place(view, link) for link in stage.links), view.plan.items),
        n=len(stage.links),
        alpha=inline(rf"\alpha_{{{place}}} {decimals.ending(stage.alpha.number, view.settings.digits)}"),
        tree=_tree(place),
    )
    rest = len(nodes) - len(rows)
    body = [
        table,
        costs.say("more_nodes", n=rest) if rest else None,
        working(view, costs.lines(rule.strength(stage.links[0]))) if view.plan.worked else None,
        verdict,
        tree_picture(view, stage.tree, costs.say("stage", tree=_tree(place)))
        if pictured and stage.leaves > 1
        else None,
    ]
    return Step("subsection", heading=costs.say("step", tree=_tree(place)), body=Flow(body))


def choosing(costs: Costs, path: Path) -> Step:
    view, t, validation = costs.view, costs.view.t, path.rule.validation
    digits, most, count = view.settings.digits, view.plan.items, len(path.stages)
    places = [k for k in range(count) if k in (0, path.chosen) or k >= count - most]
    header = [costs.say("tree"), costs.say("from"), costs.say("leaves")]
    rows = [
        [_tree(k), *(bold(x, k == path.chosen) for x in (path.stages[k].alpha.shown, path.stages[k].leaves))]
        for k in places
    ]
    if validation:
        header.append(costs.say("squared_error" if view.settings.regression else "accuracy"))
        for row, score in zip(rows, (path.scores[k] for k in places), strict=True):
            if view.settings.regression:
                row.append(Markup(decimals.rounded(score, digits)[1]))
            else:
                row.append(inline(decimals.percentage(score, validation.total, digits)))
    if path.chosen is None:
        verdict = costs.say("unchosen")
    else:
        why = "given" if not validation else "least_error" if view.settings.regression else "most_accurate"
        tied = validation and path.scores.count(path.scores[path.chosen]) > 1
        alpha = costs.value(path.rule.alpha) if validation else inline(rf"\alpha = {latex(path.rule.alpha.form)}")
        verdict = t.paragraph(tied and costs.say("tied"), costs.say(why, tree=_tree(path.chosen), alpha=alpha))
    body = [
        validation and t("pruning.validation", n=decimals.counted(validation.total)),
        validation and data_table(view, validation),
        Table(header, [False] + [True] * len(header[1:]), rows),
        costs.say("more_trees", n=count - len(places)) if len(places) < count else None,
        _chart(costs, path) if count > 1 else None,
        verdict,
        *(_check(costs, decision) for decision in _deciding(path) if view.plan.worked and not validation),
    ]
    return Step("subsection", heading=costs.say("choosing"), body=Flow(body))


def _deciding(path: Path) -> list[Decision]:
    """The last link that is cut, and the first that is kept."""
    return [d for d in path.decisions if d.cut][-1:] + [d for d in path.decisions if not d.cut][:1]


def _check(costs: Costs, decision: Decision) -> Flow:
    lead = costs.say(decision.verdict, node=_place(costs.view, decision.node))
    return Flow([lead, working(costs.view, map(costs.chain, decision.costs.values()))])


def _chart(costs: Costs, path: Path) -> Chart:
    points = [(stage.alpha.value, stage.leaves) for stage in path.stages]
    title, caption = costs.tex("leaves"), costs.say("chart")
    picture = staircase("α", title, points, path.chosen, costs.tex("chart"))
    stride = -(-len(points) // _MOST_BARS)
    bars = [(stage.alpha.shown, stage.leaves) for stage in path.stages[::-stride][::-1]]
    # Bars of one name would be drawn over each other.
    return Chart(picture, caption, "α", title, list(dict(bars).items()))
