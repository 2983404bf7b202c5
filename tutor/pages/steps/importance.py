"""Feature importance: what each split removes, the sum for each feature, and its share."""

from markupsafe import Markup

from tutor.calculator.importance import Importance, TreeImportance
from tutor.document.blocks import Chart, Table
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.pictures.graphs import share_bars
from tutor.document.steps import Flow, Step
from tutor.pages.steps.parts import figure, place_of, put_in, section
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.view import SolutionView

_MOST_BARS = 12
_MOST_TREES = 6


def importance(view: SolutionView) -> Step:
    t, found = view.t, view.working.importance
    if not found.counted:
        return section("importance", t("importance.heading"), t("importance.none"))
    first, is_forest = found.trees[0], len(found.trees) > 1
    body = [
        t.paragraph(method(view), is_forest and first in found.counted and t("importance.first_tree")),
        first in found.counted and Flow([_by_node(view, first), _by_feature(view, first)]),
        is_forest and _by_tree(view, found),
    ]
    return section("importance", t("importance.heading"), *body, _chart(view, found))


def method(view: SolutionView) -> Markup:
    t = view.t
    return t.paragraph(t(f"importance.{'numbers' if view.settings.regression else 'classes'}"), t("importance.shares"))


def _by_node(view: SolutionView, tree: TreeImportance) -> Flow:
    t, rows = view.t, []
    for node, decrease in list(tree.decreases.items())[: view.plan.items]:
        assert node.chosen
        line = put_in(r"\Delta", decrease).row.replace("&", "")
        rows.append([place_of(view, node), node.chosen.split.source.column.name, inline(line)])
    header = [t("pruning.node"), t.terms["Feature"], t("importance.decrease")]
    rest = len(tree.decreases) - len(rows)
    return Flow([Table(header, [False] * 3, rows), t("importance.more", n=rest) if rest else None])


def _by_feature(view: SolutionView, tree: TreeImportance) -> Flow:
    t, names = view.t, list(tree.sums)[: view.plan.items]
    rows = [[name, figure(view, tree.sums[name].number), figure(view, tree.shares[name].number)] for name in names]
    rows.append([bold(t("importance.all")), figure(view, tree.whole.number), "1"])
    table = Table([t.terms["Feature"], t("importance.sum"), t("importance.name")], [False, True, True], rows)
    top = max(tree.shares, key=lambda name: tree.shares[name].value)
    return Flow([table, t("importance.example", name=top), working(view, [put_in("I", tree.shares[top])])])


def _by_tree(view: SolutionView, found: Importance) -> Flow:
    t = view.t
    trees = {n: tree for n, tree in enumerate(found.trees[:_MOST_TREES], 1) if tree in found.counted}
    more = len(trees) < len(found.counted)
    header = [t.terms["Feature"], *(t("forest.tree", n=n) for n in trees), *"…" * more, t("importance.mean")]
    rows = [
        [name, *(figure(view, tree.shares[name].number) for tree in trees.values()), *"…" * more, bold(share.shown)]
        for name, share in list(found.shares.items())[: view.plan.items]
    ]
    idle = len(found.counted) < len(found.trees) and t("importance.idle")
    return Flow([t.paragraph(t("importance.forest"), idle), Table(header, [False] + [True] * len(header[1:]), rows)])


def _chart(view: SolutionView, found: Importance) -> Chart:
    t, digits = view.t, view.settings.digits
    ranked = sorted(found.shares.items(), key=lambda pair: -pair[1].value)[:_MOST_BARS]
    bars = [(name, share.value, decimals.rounded(share.number, digits)[1]) for name, share in ranked]
    key = "importance.chart" if len(ranked) == len(found.shares) else "importance.chart_top"
    picture, heights = share_bars(bars, t.plain(key, n=len(bars))), [(name, float(text)) for name, _, text in bars]
    return Chart(picture, t(key, n=len(bars)), t.terms["Feature"], t.plain("importance.name"), heights)
