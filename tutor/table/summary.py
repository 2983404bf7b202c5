"""Say how a table was understood."""

from fractions import Fraction

from tutor.dataset import Column, Dataset, decimal_text
from tutor.messages import Message
from tutor.table.roles import GUESSED_ROLES
from tutor.table.spelling import listing, short

_MOST_NAMES = 8


def describe(dataset: Dataset) -> Message:
    """One line: the target, the row labels and the features of each type."""
    target, label, classes = dataset.target, dataset.label_column, len(dataset.target.categories)
    kind = "table.summary.numeric" if target.numeric else "table.summary.classes"
    weights, is_guessed = dataset.weights, any(getattr(x, "key", "") in GUESSED_ROLES for x in dataset.notices)
    lines = len(set(weights.lines)) if weights and weights.by_class else len(dataset)
    counted = weights and Message(
        "table.summary.counted",
        columns=listing(weights.columns, _MOST_NAMES, short),
        total=decimal_text(Fraction(dataset.total)),
    )
    return Message(
        "table.summary.lines" if weights else "table.summary.whole",
        n=lines,
        rows=f"{lines:,}",
        counted=counted or "",
        target=short(target.name),
        kind=Message(kind, n=classes, classes=f"{classes:,}"),
        labels=short(label) if label else Message("table.summary.numbered" if label is None else "table.summary.first"),
        categorical=_line("table.summary.categorical_features", [c for c in dataset.features if not c.numeric]),
        numeric=_line("table.summary.numeric_features", [c for c in dataset.features if c.numeric]),
        cure=Message("table.summary.cure") if is_guessed else "",
    )


def _line(key: str, columns: list[Column]) -> str:
    return Message(key, features=listing(columns, _MOST_NAMES, _entry)) if columns else ""


def _entry(column: Column) -> str:
    name, missing = short(column.name), sum(value is None for value in column.values)
    return Message("table.summary.missing", name=name, count=f"{missing:,}") if missing else name
