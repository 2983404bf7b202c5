"""What a page says of a scikit-learn model's decisions, in the names of its parameters."""

from collections import Counter
from collections.abc import Iterable

from markupsafe import Markup

from tutor.calculator.fitted import Fitted, weighted_decrease
from tutor.calculator.tree.node import Node
from tutor.document.blocks import Table
from tutor.document.maths import decimals
from tutor.document.steps import Step, bullets
from tutor.pages.steps.parts import place_of, section
from tutor.pages.steps.tree.comparison import Comparison
from tutor.pages.steps.view import SolutionView

_MOST_LEAVES = 64


def _settings(fitted: Fitted, names: Iterable[str]) -> list[str]:
    return [f"{name}={fitted.parameters[name]!r}" for name in names if name in fitted.parameters]


def the_model(view: SolutionView, fitted: Fitted) -> Step:
    t, dataset, new_rows = view.t, view.dataset, view.working.new_rows
    assert view.settings.scikit_limits
    rows, weight = view.settings.scikit_limits
    facts = [
        fitted.in_pipeline and t("fitted.pipeline"),
        t("fitted.cuts"),
        any(set(column.distinct) == {0, 1} for column in dataset.features) and t("fitted.dummies"),
        any(column.has_missing for column in dataset.features) and t("fitted.missing"),
        new_rows and any(column.has_missing for column in new_rows.features) and t("fitted.new_missing"),
        dataset.weights and t("fitted.weights"),
        rows > 1 and t("fitted.least_rows", n=rows),
        weight and t("fitted.least_weight", weight=decimals.weight(weight)),
        view.settings.regression and t("fitted.squared_error"),
    ]
    lead = t("fitted.model", model=f"{fitted.name}({', '.join(_settings(fitted, fitted.parameters))})")
    return section("model", t("fitted.heading"), lead, bullets([f for f in facts if isinstance(f, Markup)]))


def why_leaf(view: SolutionView, fitted: Fitted, node: Node) -> Markup:
    t, causes = view.t, fitted.causes[node.number]
    setting = t.join(_settings(fitted, causes))
    if causes[1:]:
        return t("fitted.leaf.either", setting=setting)
    decrease = node.choice and weighted_decrease(node.choice.winner)
    return t(
        f"fitted.leaf.{causes[0]}",
        setting=setting,
        depth=str(node.depth),
        rows=str(len(node.sample.rows)),
        least=str(fitted.least_to_split),
        decrease=f"{float(decrease or 0):.6g}",
    )


def why_chosen(view: SolutionView, fitted: Fitted, comparison: Comparison) -> Markup:
    t, node, best = view.t, comparison.node, comparison.choice.best
    names = t.quoted((candidate.split for candidate in best), min(view.plan.items, 6))
    if not node.dictated:
        return t("fitted.best_unused", names=names, n=len(best))
    causes, test = fitted.causes[node.number], t.quoted([node.dictated.split])
    on_the_cut = node.dictated.split.strict and t("fitted.on_the_cut")
    if not causes:
        alone = comparison.choice.size == 1
        return t.paragraph(
            t("choice.only" if alone else "choice.least" if view.minimises else "choice.best", test=test), on_the_cut
        )
    if causes == ("tie",):
        return t.paragraph(t("fitted.tie", names=names, test=test), on_the_cut)
    why = t(f"fitted.passed.{'either' if causes[1:] else causes[0]}", setting=t.join(_settings(fitted, causes)))
    return t.paragraph(t("fitted.not_best", names=names, test=test, n=len(best)), why, on_the_cut)


def why_it_stopped(view: SolutionView, fitted: Fitted) -> Step:
    """Every leaf of a tree that is not huge, since an abridged page has no section for most of them."""
    t = view.t

    def cause(node: Node) -> Markup:
        names = fitted.causes[node.number]
        return t.join(_settings(fitted, names), "or") or t(f"fitted.short.{names[0]}")

    leaves = view.leaves[:_MOST_LEAVES] if view.plan.abridged else view.leaves
    header = [t("fitted.id"), t("fitted.place"), t("fitted.rows"), t("predict.predicted"), t("fitted.cause")]
    rows = [
        [
            fitted.ids[leaf.number],
            place_of(view, leaf),
            len(leaf.sample.rows),
            decimals.about(leaf.prediction, view.settings.digits),
            cause(leaf),
        ]
        for leaf in leaves
    ]
    counts = (t("fitted.count", cause=name, n=n) for name, n in Counter(map(cause, view.leaves)).most_common())
    tests = [node for node in view.tree.root.walk() if node.children and fitted.causes[node.number]]
    decided: dict[Markup, list[int]] = {}
    for node in tests:
        decided.setdefault(cause(node), []).append(fitted.ids[node.number])
    return section(
        "stops",
        t("fitted.stops"),
        t("fitted.counts", counts=t.join(counts, "semicolon")),
        Table(header, [True, False, True, False, False], rows),
        len(leaves) < len(view.leaves) and t("fitted.first_leaves", n=len(leaves)),
        *(t("fitted.decided", cause=name, ids=t.join(ids, limit=24), n=len(ids)) for name, ids in decided.items()),
    )
