"""What tests on numeric columns make of the space: boxes in a plane, or steps along a line."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import Split, SplitKind


def _tests(roots: Iterable[Node]) -> Iterator[Split]:
    return (chosen.split for root in roots for node in root.walk() if (chosen := node.chosen))


def tested_columns(roots: Iterable[Node]) -> list[int]:
    """Their places among the features. Empty if any test is on a category."""
    places = set()
    for split in _tests(roots):
        if split.kind is not SplitKind.NUMERIC:
            return []
        places.add(split.source.position)
    return sorted(places)


def value_at(root: Node, point: dict[int, Fraction]) -> str | Fraction:
    """The point is by the columns' places."""
    node = root
    while chosen := node.chosen:
        node = node.children[chosen.split.branch_of(point[chosen.split.source.position]) or 0]
    return node.prediction


class Cut(NamedTuple):
    """Cuts sort from left to right."""

    at: Fraction
    closed: bool
    """Whether the point itself is on the left."""


@dataclass(frozen=True)
class Line:
    """One column, as some trees cut it. Piece k lies before cut k, and the last piece after them all."""

    roots: Sequence[Node]
    column: int

    @cached_property
    def cuts(self) -> list[Cut]:
        own = (split for split in _tests(self.roots) if split.source.position == self.column)
        return sorted({Cut(split.threshold or Fraction(), not split.strict) for split in own})

    @property
    def pieces(self) -> range:
        return range(len(self.cuts) + 1)

    def ends(self, piece: int) -> tuple[Cut | None, Cut | None]:
        return self.cuts[piece - 1] if piece else None, self.cuts[piece] if piece < len(self.cuts) else None

    def within(self, piece: int) -> Fraction:
        low, high = self.ends(piece)
        if low and high:
            return (low.at + high.at) / 2
        return low.at + 1 if low else high.at - 1 if high else Fraction()

    def height(self, piece: int) -> Fraction:
        """f(x), the sum of regression trees that test nothing else."""
        point = {self.column: self.within(piece)}
        return sum((Fraction(value_at(root, point)) for root in self.roots), Fraction())
