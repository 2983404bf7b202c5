"""Any model's predictions for some rows, set against their targets."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers.exact import Total
from tutor.dataset import Count, Dataset, Rows, Value


@dataclass(frozen=True, slots=True)
class ClassScore:
    """One class against all the others."""

    right: Count
    predicted: Count
    actual: Count

    @property
    def ratios(self) -> dict[str, tuple[Count, Count]]:
        """Each as a part and a whole, which may be 0. F1 = 2PR / (P + R), with the fractions cleared."""
        return {
            "precision": (self.right, self.predicted),
            "recall": (self.right, self.actual),
            "f1": (2 * self.right, self.predicted + self.actual),
        }


def row_error(actual: Value, predicted: Value) -> Fraction | int:
    """1 for a wrong class, and the square of the difference for a number."""
    if isinstance(actual, Fraction) and isinstance(predicted, Fraction):
        return (actual - predicted) ** 2
    return int(actual != predicted)


class Evaluation(ABC):
    rows: Rows

    @property
    @abstractmethod
    def training(self) -> Dataset:
        """The table that the model was made from."""

    @cached_property
    @abstractmethod
    def predictions(self) -> list[str | Fraction]: ...

    def record(self, row: int) -> dict[str, object]:
        """What the model adds to the record of one prediction."""
        return {}

    @cached_property
    def pairs(self) -> dict[int, tuple[Value, Value]]:
        """Actual and predicted, for each row that has a target."""
        actuals = self.rows.target.values if self.rows.target else ()
        return {row: (actual, self.predictions[row]) for row, actual in enumerate(actuals) if actual is not None}

    @property
    def wrong(self) -> list[int]:
        return [row for row, (actual, predicted) in self.pairs.items() if actual != predicted]

    @property
    def total(self) -> Count:
        return self.rows.count(self.pairs)

    @property
    def correct(self) -> Count:
        return self.total - self.rows.count(self.wrong)

    @cached_property
    def confusion(self) -> defaultdict[tuple[Value, Value], Count]:
        counts: defaultdict[tuple[Value, Value], Count] = defaultdict(int)
        for row, pair in self.pairs.items():
            counts[pair] += self.rows.weight(row)
        return counts

    @property
    def classes(self) -> list[str]:
        """The training table's, then any that only these rows have."""
        own = self.rows.target.categories if self.rows.target else ()
        return list(dict.fromkeys([*self.training.target.categories, *own]))

    def score(self, name: str) -> ClassScore:
        predicted = sum(self.confusion.get((other, name), 0) for other in self.classes)
        actual = sum(self.confusion.get((name, other), 0) for other in self.classes)
        return ClassScore(self.confusion.get((name, name), 0), predicted, actual)

    @property
    def squared_error(self) -> Total:
        return Total(
            self.rows.weight(row) * (a - b) ** 2
            for row, (a, b) in self.pairs.items()
            if isinstance(a, Fraction) and isinstance(b, Fraction)
        )
