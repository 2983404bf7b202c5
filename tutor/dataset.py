"""A typed table: what the reader makes and the calculator takes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

Value = Fraction | str | None
"""A number, a category, or None for a missing value."""
Count = int | Fraction
"""A number of rows, or a sum of their weights."""


@dataclass(frozen=True)
class Column:
    name: str
    numeric: bool
    values: tuple[Value, ...]
    declared: tuple[str, ...] = ()
    """The categories that an ARFF file declares, in its order, whether or not a row has them."""
    as_declared: bool = False
    """Whether those are its categories."""
    partial: bool = False
    """Whether it may have other categories, as when they are known only from a tree's tests."""

    @cached_property
    def distinct(self) -> tuple[Fraction | str, ...]:
        """The known values, in order of first appearance."""
        return tuple(value for value in dict.fromkeys(self.values) if value is not None)

    def with_values(self, values: tuple[Value, ...]) -> "Column":
        """As `replace` does, in a third of the time. A search for variants makes thousands."""
        return Column(self.name, self.numeric, values, self.declared, self.as_declared, self.partial)

    @cached_property
    def has_missing(self) -> bool:
        return any(value is None for value in self.values)

    @cached_property
    def categories(self) -> tuple[str, ...]:
        if self.as_declared:
            return self.declared
        return () if self.numeric else tuple(value for value in self.distinct if isinstance(value, str))


@dataclass(frozen=True)
class Weights:
    """The counts or probabilities of a table that does not write its rows out."""

    values: tuple[Fraction, ...]
    """One for each row, and above 0."""
    columns: tuple[str, ...]
    """The column of weights or, if there are several, the column of each class."""
    lines: tuple[str, ...]
    """The label of each row's line. A line of class counts gives a row for each class that it has."""
    decimal: bool = True
    """Whether they are written as decimals, and not as fractions."""

    @property
    def by_class(self) -> bool:
        return len(self.columns) > 1

    @cached_property
    def whole(self) -> bool:
        return all(value.denominator == 1 for value in self.values)


@dataclass(frozen=True)
class Rows:
    """Labelled rows. Those to validate on or to predict have the training table's features, in its order."""

    name: str
    """The file's name without its extension."""
    labels: tuple[str, ...]
    label_column: str | None
    """The header of the column that gave the labels; None when they are "1", "2" and so on."""
    features: tuple[Column, ...]
    target: Column | None
    notices: tuple[str, ...] = ()
    """What the reader decided that the user should hear of."""
    weights: Weights | None = None

    def __len__(self) -> int:
        return len(self.labels)

    def weight(self, row: int) -> Count:
        return self.weights.values[row] if self.weights else 1

    def count(self, rows: Iterable[int]) -> Count:
        return sum(map(self.weights.values.__getitem__, rows)) if self.weights else len(list(rows))

    @cached_property
    def total(self) -> Count:
        """How many rows the table stands for."""
        return self.count(range(len(self)))

    def as_given(self) -> tuple[tuple[str, ...], tuple[Column, ...], tuple[Column, ...]]:
        """The labels and features of the table's lines, and the columns that follow them: counts and the target."""
        weights, target = self.weights, (self.target,) if self.target else ()
        if not weights:
            return self.labels, self.features, target
        if not weights.by_class or not self.target:
            return self.labels, self.features, (Column(weights.columns[0], True, weights.values), *target)
        rows = {line: row for row, line in enumerate(weights.lines)}
        counts = dict(zip(zip(weights.lines, self.target.values, strict=True), weights.values, strict=True))
        return (
            tuple(rows),
            tuple(replace(c, values=tuple(c.values[row] for row in rows.values())) for c in self.features),
            tuple(Column(c, True, tuple(counts.get((line, c), Fraction()) for line in rows)) for c in weights.columns),
        )

    def weight_name(self) -> str:
        """For one column that holds all the weights."""
        assert self.weights
        name = "n" if self.weights.by_class else self.weights.columns[0]
        while name in (self.label_column, *(column.name for column in (*self.features, self.target) if column)):
            name += "′"
        return name


@dataclass(frozen=True)
class Dataset(Rows):
    """Rows with a target, none of whose values is missing."""

    target: Column


_TRUTH = dict.fromkeys(("yes", "y", "true", "t", "1", "是", "真"), True)
_TRUTH |= dict.fromkeys(("no", "n", "false", "f", "0", "否", "假"), False)


def truth_of(category: str) -> bool | None:
    """None unless it is a word for true or false."""
    return _TRUTH.get(category.lower())


def decimal_text(number: Fraction) -> str:
    """All the digits of a number that has an end to them, such as a cell or a midpoint; else "p/q"."""
    return _decimal_text(*number.as_integer_ratio())


@lru_cache(maxsize=1024)
def _decimal_text(top: int, bottom: int) -> str:
    places = bottom.bit_length()
    scaled, rest = divmod(abs(top) * 10**places, bottom)
    if rest or bottom == 1:
        return str(Fraction(top, bottom))
    whole, part = divmod(scaled, 10**places)
    return ("-" if top < 0 else "") + f"{whole}.{part:0{places}d}".rstrip("0").rstrip(".")
