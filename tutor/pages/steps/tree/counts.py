"""How a page speaks of a counted table, and sets it out."""

from dataclasses import replace

from markupsafe import Markup

from tutor.dataset import Column, Rows
from tutor.document.maths import decimals
from tutor.document.wording import Wording
from tutor.messages import laid_over


def counting(wording: Wording, rows: Rows) -> Wording:
    """With the sentences that suit these rows' counts, weights or probabilities."""
    if not rows.weights:
        return wording
    sentences = laid_over(dict(wording.sentences), wording.find("counted"))
    for name in () if rows.weights.whole else ("weighted", "probable") if rows.total == 1 else ("weighted",):
        sentences = laid_over(sentences, wording.find(name))
    return replace(wording, sentences=sentences)


def about_counts(t: Wording, rows: Rows) -> Markup | None:
    if not rows.weights:
        return None
    return t("table.class_counts") if rows.weights.by_class else t("table.weight", name=rows.weights.columns[0])


def cells(rows: Rows, column: Column, most: int) -> list[str]:
    """Weights that were typed as fractions stay fractions."""
    if rows.weights and not rows.weights.decimal and column.name in rows.weights.columns:
        return list(map(str, column.values[:most]))
    return decimals.cells(column, most)


def by_rows(rows: Rows) -> Rows:
    """Class counts as one column of weights, with a line for each of the calculator's rows."""
    if not rows.weights:
        return rows
    return replace(rows, labels=rows.weights.lines, weights=replace(rows.weights, columns=(rows.weight_name(),)))
