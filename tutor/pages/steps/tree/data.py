"""The table: as given, one-hot encoded, and with its cut points."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

from markupsafe import Markup

from tutor.calculator.tree.problem import onehot_name
from tutor.calculator.tree.scan import scans
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import Column, Rows, decimal_text
from tutor.document.blocks import Table
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.steps import ContentsEntry, Flow, Step
from tutor.pages.steps.tree.counts import about_counts, cells
from tutor.pages.steps.view import SolutionView

_MOST_INDICATORS = 6
"""Of more one-hot columns, those of one feature share a row in the table of cut points."""


def the_table(view: SolutionView, *after: object) -> Step:
    t, encoded = view.t, view.settings.splits == "onehot" and view.has_categories
    onehot = Step("onehot", "onehot", table=data_table(view, view.dataset, onehot=True)) if encoded else None
    more = Flow([onehot, _cuts(view) if view.plan.ideas else None, *after])
    lead = t.paragraph(
        roles(view, briefly=not view.plan.thorough), view.notation.numbers_features and feature_symbols(view)
    )
    table = data_table(view, view.dataset, most_rows=len(view.dataset) if view.working.formula else None)
    return Step("data", "table", entry=ContentsEntry(0, t("table.heading")), roles=lead, table=table, more=more)


def feature_symbols(view: SolutionView) -> Markup | None:
    """What A₁ and A₂ stand for. A solution explains a lone symbol where it uses it, so it asks only for a book's."""
    t, symbols = view.t, map(view.notation.feature_symbol, range(len(view.dataset.features)))
    pairs = [
        (inline(symbol), column.name) for symbol, column in zip(symbols, view.dataset.features, strict=True) if symbol
    ]
    if not pairs:
        return None
    tex, names = zip(*pairs[: view.plan.items], strict=True)
    return t("table.numbered", symbols=t.join(tex), names=t.quoted(names), n=len(names))


def roles(view: SolutionView, briefly: bool = False) -> Markup:
    """`briefly` leaves out what the table itself shows."""
    t, dataset, most = view.t, view.dataset, view.plan.items
    target, classes = dataset.target, dataset.target.categories
    numeric, categorical = ([c.name for c in dataset.features if c.numeric is kind] for kind in (True, False))
    coded = any(view.class_name(value) != value for column in dataset.features for value in column.categories[:1])
    return t.paragraph(
        t("table.numeric_target", target=target.name)
        if target.numeric
        else t("table.target", target=target.name, classes=t.quoted(classes, most), n=len(classes)),
        about_counts(t, dataset),
        categorical
        and (coded or not briefly)
        and t("table.categorical", names=t.quoted(categorical, most), n=len(categorical)),
        numeric and t("table.numeric", names=t.quoted(numeric, most), n=len(numeric)),
        dataset.label_column and not briefly and t("table.labels", name=dataset.label_column),
        view.has_missing and t("table.missing"),
    )


def data_table(view: SolutionView, rows: Rows, onehot: bool = False, most_rows: int | None = None) -> Step:
    """As much of it as the plan shows, and a sentence if that is not all."""
    t, most = view.t, most_rows or view.plan.rows
    labels, features, last = rows.as_given()
    parts = [(c, value) for c in features for value in (c.categories if onehot and not c.numeric else [None])]
    shown = [c if value is None else indicator(c, value, most) for c, value in parts[: view.plan.items]]
    shown += last
    body = list(zip(labels[:most], *(cells(rows, column, most) for column in shown), strict=True))
    header = [rows.label_column or t("table.row"), *(column.name for column in shown)]
    columns = len(parts) + len(last)
    cut = t("table.cut", rows=len(body), all_rows=len(labels), columns=len(shown), all_columns=columns)
    table = Table(header, [False, *(column.numeric for column in shown)], body, "data")
    return Step("rows", table=table, cut=cut if len(body) < len(labels) or len(shown) < columns else None)


def indicator(column: Column, category: str, most: int) -> Column:
    bits = Fraction(0), Fraction(1)
    values = (None if value is None else bits[value == category] for value in column.values[:most])
    return Column(onehot_name(column, category), True, tuple(values))


def _cuts(view: SolutionView) -> Step | None:
    """The sorted values and the thresholds of each column that is cut at the root."""
    t, most = view.t, view.plan.items
    rows: list[list[object]] = []
    is_long = sum(len(column.categories) for column in view.dataset.features if not column.numeric) > _MOST_INDICATORS
    for scan in scans(view.tree.root.sample.problem.everything(), every=not view.settings.weka):
        first, splits = scan.split(0), map(scan.split, range(len(scan.tallies)))
        if first.kind is SplitKind.NUMERIC:
            numbers = first.source.numbers
            values = t.join(map(decimal_text, numbers[:most]), total=len(numbers))
            cuts = t.join((decimals.cell(split.threshold) for split in islice(splits, most)), total=len(numbers) - 1)
            rows.append([first.feature, values, cuts])
        elif first.kind is SplitKind.ONEHOT:
            names = [split.feature for split in splits]
            shared: Sequence[object] = [t.join(names, limit=most)] if is_long else names
            rows += [[name, t.join("01"), decimals.cell(first.threshold)] for name in shared]
        if len(rows) > most:
            rows[most:] = [["…"] * 3]
            break
    table = Table([t("table.column"), t("table.sorted"), t("table.thresholds")], [False] * 3, rows)
    return Step("cuts", "cuts", how=t(f"table.cuts.{view.settings.thresholds}"), table=table) if rows else None
