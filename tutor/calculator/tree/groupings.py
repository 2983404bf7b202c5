"""The ways to part a node's categories into two groups."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from operator import sub

from tutor.calculator.tree.measures import Tally
from tutor.calculator.tree.problem import Problem

Side = tuple[int, ...]
"""The places of one group's categories."""


class Groupings(Sequence[tuple[Tally, ...]]):
    """The branch tallies of each. Twelve categories have 2,047, so one is added up only when it is asked for."""

    def __init__(self, levels: Sequence[Tally], known: Tally, problem: Problem) -> None:
        self._levels, self._known, self._problem = levels, known, problem
        self._largest = 1 if problem.settings.splits == "one-vs-rest" else len(levels) // 2
        self.sides, self._places = _sides(len(levels), self._largest)

    def __len__(self) -> int:
        return len(self.sides)

    def __getitem__(self, i: int) -> tuple[Tally, ...]:  # type: ignore[override]
        inside = self._problem.total(self._levels[place] for place in self.sides[i])
        return inside, tuple(map(sub, self._known, inside))

    def __iter__(self) -> Iterator[tuple[Tally, ...]]:
        return map(self.__getitem__, range(len(self)))

    def in_order(self) -> list[int]:
        """The few among which all the best are, or none where every one must be tried."""
        measure = self._problem.measure
        if self._largest == 1 or not measure.sorts_categories or not all(map(measure.weight, self._levels)):
            return []
        votes = [measure.votes(tally)[0] for tally in self._levels]
        pairs = (
            [tuple(place for place, vote in enumerate(votes) if (vote < cut) == below) for below in (True, False)]
            for cut in sorted(set(votes))[1:]
        )
        return sorted(self._places[side] for pair in pairs for side in pair if side in self._places)


@cache
def _sides(count: int, largest: int) -> tuple[list[Side], dict[Side, int]]:
    """Each partition once, named by its smaller side or, of equal sides, by that with the first category."""
    sizes = range(1, largest + 1)
    sides = [side for size in sizes for side in combinations(range(count), size) if 2 * size < count or side[0] == 0]
    return sides, {side: place for place, side in enumerate(sides)}
