"""The tests that a node can put to a row."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from tutor.calculator.tree.problem import Feature, onehot_name
from tutor.dataset import Value, decimal_text


class SplitKind(StrEnum):
    NUMERIC = "numeric"
    ONEHOT = "onehot"
    MULTIWAY = "multiway"
    SUBSET = "subset"
    MISSING = "missing"
    """The rows with a value against those without, as scikit-learn may split them."""


@dataclass(frozen=True)
class Split:
    source: Feature
    kind: SplitKind
    threshold: Fraction | None = None
    categories: tuple[str, ...] = ()
    """The one-hot column's category, the first branch's categories, or one category a branch."""
    strict: bool = False
    """Whether the threshold itself goes to the second branch, as it may in a given tree."""
    missing: int | None = None
    """The branch that takes all the rows without a value, as in scikit-learn. With None they are shared out."""

    @property
    def feature(self) -> str:
        column = self.source.column
        return onehot_name(column, self.categories[0]) if self.kind is SplitKind.ONEHOT else column.name

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """As a page writes its branches. In a column of two values, the second is named by the other value."""
        values = () if self.source.column.partial else self.source.column.categories
        if self.kind is SplitKind.SUBSET and len(values) == 2 and len(self.categories) == 1:
            return tuple(f"= {value}" for value in sorted(values, key=lambda value: value not in self.categories))
        return self.signs

    @cached_property
    def signs(self) -> tuple[str, ...]:
        """As the record writes its branches."""
        if self.threshold is not None:
            point, signs = decimal_text(self.threshold), "<≥" if self.strict else "≤>"
            return tuple(f"{sign} {point}" + " / NaN" * (side == self.missing) for side, sign in enumerate(signs))
        if self.kind is SplitKind.MISSING:
            return "≠ NaN", "= NaN"
        if self.kind is SplitKind.MULTIWAY:
            return self.categories
        if len(self.categories) == 1:
            return f"= {self.categories[0]}", f"≠ {self.categories[0]}"
        subset = "{" + ", ".join(self.categories) + "}"
        return f"∈ {subset}", f"∉ {subset}"

    def condition(self, branch: int) -> str:
        sign = "= " if self.kind is SplitKind.MULTIWAY else ""
        return f"{self.feature} {sign}{self.labels[branch]}"

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return self.feature if self.kind is SplitKind.MULTIWAY else self.condition(0)

    @cached_property
    def _branch_of_category(self) -> dict[Value, int]:
        return {category: branch for branch, category in enumerate(self.categories)}

    def branch_of(self, value: str | Fraction) -> int | None:
        """None when a multiway split has no branch for the category."""
        if self.kind is SplitKind.MULTIWAY:
            return self._branch_of_category.get(value)
        if self.kind is SplitKind.NUMERIC:
            assert isinstance(value, Fraction) and self.threshold is not None
            return int(value >= self.threshold if self.strict else value > self.threshold)
        if self.kind is SplitKind.MISSING:
            return 0
        return int((value in self.categories) == (self.kind is SplitKind.ONEHOT))

    def branches_of(self, rows: Sequence[int]) -> list[int | None]:
        """For rows of its own table, by their codes. None for a row without the value."""
        source = self.source
        codes = list(map(source.codes.__getitem__, rows))
        if self.kind is SplitKind.NUMERIC:
            assert self.threshold is not None
            first_above = (bisect_left if self.strict else bisect_right)(source.numbers, self.threshold)
            return [self.missing if code < 0 else 1 if code >= first_above else 0 for code in codes]
        if self.kind is SplitKind.MISSING:
            return [int(code < 0) for code in codes]
        branches = {code: self.branch_of(source.column.categories[code]) for code in set(codes) - {-1}}
        return list(map(branches.get, codes))
