"""A table and its settings, prepared for growing, and the weighted rows that reach a node."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from operator import mul
from typing import cast

from tutor.calculator.settings import Settings
from tutor.calculator.tree.measures import MEASURES, Measure, Tallies, Tally
from tutor.dataset import Column, Dataset


def onehot_name(column: Column, category: str) -> str:
    return f"{column.name}_{category}"


class Feature:
    """A column with its values coded by rank, since integers sort and compare far faster than fractions."""

    def __init__(self, column: Column, position: int) -> None:
        self.column = column
        self.position = position
        # A pair of integers also hashes far faster.
        keys = [value.as_integer_ratio() if type(value) is Fraction else value for value in column.values]
        distinct = dict(zip(keys, column.values, strict=True))
        ratios = [key for key in distinct if isinstance(key, tuple)]
        scale = lcm(*{bottom for _, bottom in ratios})
        ratios.sort(key=lambda ratio: ratio[0] * (scale // ratio[1]))
        self.numbers = cast(list[Fraction], list(map(distinct.get, ratios)))
        levels = ratios if column.numeric else column.categories
        self.code: dict[object, int] = {level: rank for rank, level in enumerate(levels)}
        self.codes = [self.code.get(key, -1) for key in keys]
        """-1 stands for a missing value."""


class Problem:
    def __init__(self, dataset: Dataset, settings: Settings, measure: Measure | None = None) -> None:
        if dataset.weights:
            settings = replace(settings, weights="decimal" if dataset.weights.decimal else "fraction")
        self.dataset = dataset
        self.settings = settings
        self.scale = lcm(*(weight.denominator for weight in dataset.weights.values)) if dataset.weights else 1
        self.measure: Measure = measure or MEASURES[settings.measure](dataset.target, settings)
        self.ones: Tallies = list(zip(*self.measure.rows, strict=True))
        """Each row's tally at weight 1."""
        self.features = [Feature(column, position) for position, column in enumerate(dataset.features)]

    def everything(self) -> Sample:
        rows = tuple(range(len(self.dataset)))
        if not (weights := self.dataset.weights):
            return Sample(self, rows, (1,) * len(rows))
        return Sample(self, rows, tuple(int(weight * self.scale) for weight in weights.values), self.scale)

    def total(self, tallies: Iterable[Tally]) -> Tally:
        return tuple(map(sum, zip(self.measure.zero, *tallies, strict=True)))


@dataclass(frozen=True, eq=False)
class Sample:
    """Row i weighs weights[i] / scale. One denominator for all spares a gcd at every addition."""

    problem: Problem
    rows: tuple[int, ...]
    weights: tuple[int, ...]
    scale: int = 1
    drawn: tuple[Feature, ...] = ()
    """In a random forest, the only features that may split these rows."""

    @staticmethod
    def reduced(problem: Problem, members: list[tuple[int, int]], scale: int) -> Sample:
        """From pairs of a row and its weight."""
        rows, weights = zip(*members, strict=True) if members else ((), ())
        if (common := gcd(scale, *weights)) > 1:
            weights, scale = tuple([weight // common for weight in weights]), scale // common
        return Sample(problem, rows, weights, scale)

    def varies(self, feature: Feature) -> bool:
        return len(set(map(feature.codes.__getitem__, self.rows)) - {-1}) > 1

    def tallies(self) -> Tallies:
        """Those of its rows."""
        return [list(map(mul, map(ones.__getitem__, self.rows), self.weights)) for ones in self.problem.ones]

    @cached_property
    def tally(self) -> Tally:
        return tuple([sum(map(mul, map(ones.__getitem__, self.rows), self.weights)) for ones in self.problem.ones])

    def weight_of(self, tally: Tally) -> Fraction:
        return Fraction(self.problem.measure.weight(tally), self.scale)

    def counts_of(self, tally: Tally) -> dict[str, Fraction]:
        """Each class's weight; nothing for a numeric target."""
        classes = self.problem.dataset.target.categories
        return {name: Fraction(count, self.scale) for name, count in zip(classes, tally, strict=False)}

    @property
    def dilution(self) -> int:
        """The factor by which missing values have multiplied the weights' denominator. 1 if there are none."""
        return self.scale // gcd(self.scale, self.problem.scale)

    def is_whole(self, place: int) -> bool:
        """Whether the row has its full weight here. A missing value shares it among the branches."""
        return self.weights[place] == self.scale * self.problem.dataset.weight(self.rows[place])

    def members(self) -> Iterator[tuple[int, Fraction]]:
        for row, weight in zip(self.rows, self.weights, strict=True):
            yield row, Fraction(weight, self.scale)
