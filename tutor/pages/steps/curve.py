"""Choosing a depth: the held-out rows, both errors at each depth, their chart, and the tree to choose."""

from markupsafe import Markup

from tutor.calculator.curve import Curve, Errors
from tutor.calculator.numbers import written as w
from tutor.calculator.numbers.written import Form
from tutor.calculator.tree.node import cut_back
from tutor.document.blocks import Chart, Table
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.pictures.graphs import curves
from tutor.document.steps import Flow, Step
from tutor.pages.steps.parts import computed, figure, section
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.tree import tree_picture
from tutor.pages.steps.view import SolutionView

_MOST_FOLDS = 6
"""That get a column each."""


def choosing_depth(view: SolutionView, curve: Curve) -> Step:
    t, best, root = view.t, curve.best[0], view.tree.root
    held_out = data_table(view, curve.validation) if curve.validation else None
    chosen = cut_back(root, {node.number for node in root.walk() if node.depth == best})
    verdict = t.paragraph(
        t("curve.tied" if curve.best[1:] else "curve.best", n=best, depths=t.join(curve.best)),
        curve.held_out[-1].value > curve.held_out[best].value and t("curve.overfits"),
    )
    body = [method(view, curve), held_out, errors(view, curve), _chart(view, curve), verdict]
    picture = best < view.depth and tree_picture(view, chosen, t("curve.chosen", n=best))
    return section("curve", t("curve.heading"), *body, picture)


def method(view: SolutionView, curve: Curve) -> Markup:
    t, labels = view.t, view.dataset.labels
    error = t(f"curve.error.{'numbers' if view.settings.regression else 'classes'}")
    if curve.validation:
        return t.paragraph(t("curve.validation"), error)
    ends = ((labels[fold.held_out.rows[0]], labels[fold.held_out.rows[-1]]) for fold in curve.folds)
    spans = (first if first == last else t("curve.span", first=first, last=last) for first, last in ends)
    return t.paragraph(t("curve.folds", n=len(curve.folds), spans=t.join(spans, "semicolon", view.plan.items)), error)


def _rate(view: SolutionView, errors: Errors, depth: int) -> str:
    """With the counts that it comes from, if they are whole."""
    wrong = errors.sum_at(depth)
    is_count = not view.settings.regression and wrong.denominator == errors.total.denominator == 1
    return f"{wrong}/{errors.total}" if is_count else figure(view, errors.rate(depth))


def errors(view: SolutionView, curve: Curve) -> Flow:
    t, best = view.t, curve.best[0]
    folds = curve.folds if 1 < len(curve.folds) <= _MOST_FOLDS else ()
    header = [t("curve.depth"), t("curve.training"), *(t("curve.fold", n=n + 1) for n in range(len(folds)))]
    rows = []
    for depth in sorted({*curve.depths[: view.plan.items], best}):
        figures = [curve.training[depth].shown, curve.held_out[depth].shown]
        if curve.validation and not view.settings.regression:
            pair = curve.folds[0].training, curve.folds[0].held_out
            figures = [_with_counts(view, own, depth) for own in pair]
        by_fold = (_rate(view, fold.held_out, depth) for fold in folds)
        rows.append([bold(str(depth), depth == best), figures[0], *by_fold, bold(figures[1], depth == best)])
    table = Table([*header, t("curve.held_out")], [False] + [True] * len(header), rows)
    if not folds:
        return Flow([table])

    def mean(*sums: Form) -> Form:
        rates = (w.Share(x, fold.held_out.total) for x, fold in zip(sums, folds, strict=True))
        return w.times(w.Share(1, len(folds)), w.plus(rates))

    value = curve.held_out[best].number.rational_part
    line = computed(view, "E", value, mean, *(fold.held_out.sum_at(best) for fold in folds))
    return Flow([table, t("curve.example", n=best), working(view, [line])])


def _with_counts(view: SolutionView, errors: Errors, depth: int) -> str:
    counts = _rate(view, errors, depth)
    return decimals.equation(counts, errors.rate(depth), view.settings.digits) if "/" in counts else counts


def _chart(view: SolutionView, curve: Curve) -> Chart:
    t = view.t
    series = {t.plain(f"curve.{name}"): [x.value for x in getattr(curve, name)] for name in ("training", "held_out")}
    picture = curves(t.plain("curve.depth"), t.plain("curve.axis"), series, curve.best[0], t.plain("curve.chart"))
    bars = [(str(depth), float(error.shown)) for depth, error in enumerate(curve.held_out)]
    return Chart(picture, t("curve.chart"), t.plain("curve.depth"), t.plain("curve.held_out"), bars)
