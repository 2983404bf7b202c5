"""Building a tree node by node: all the right moves, worked out beforehand, so that a page has only to compare.

Every node offers the same moves, so the list tells nothing. A tied move is right, and leads to its own subtree.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.grow import decide
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.exams.paper.candidates import between, tied_for_best

_MOST_SPOTS = 150
"""Past this many, a tied move is still right, but the building goes on with the key's own."""


@dataclass(frozen=True)
class Move:
    test: int
    """Its place in `Building.tests`."""
    split: Split
    branches: tuple[int, ...]
    """Places in `Building.spots`."""
    between: tuple[Fraction, Fraction] | None
    """The values on either side of a numeric cut."""
    instead: Split | None = None
    """The tied split that the branches belong to, if it is another."""


@dataclass
class Spot:
    node: Node
    moves: list[Move] = field(default_factory=list)
    """None at a leaf."""

    @property
    def classes(self) -> list[str]:
        """Those that a leaf here may have."""
        votes, classes = self.node.votes, self.node.sample.problem.dataset.target.categories
        return [name for name, vote in zip(classes, votes, strict=False) if vote == max(votes)]


class Building:
    def __init__(self, root: Node, pruned: bool) -> None:
        """What pruning leaves depends on the whole tree, so a `pruned` one is followed past any tie."""
        self._pruned = pruned
        self.tests: list[Split] = list(dict.fromkeys(_offer(candidate.split) for candidate in root.candidates))
        self.spots: list[Spot] = []
        self._places: dict[object, int] = {}
        for node in root.walk():
            self._place(node)
        for spot in self.spots:  # which grows on the way
            if spot.node.choice and not spot.node.stop:
                self._fill(spot)

    def _place(self, node: Node, undecided: bool = False) -> int:
        sample = node.sample
        key = sample.rows, sample.weights, sample.scale, node.voters.rows, node.depth
        if key not in self._places:
            if undecided:
                choice, stop = decide(sample, node.depth)
                node = replace(node, choice=choice, stop=stop)
            self._places[key] = len(self.spots)
            self.spots.append(Spot(node))
        return self._places[key]

    def _fill(self, spot: Spot) -> None:
        node = spot.node
        assert node.choice
        winner = node.choice.winner
        for candidate in tied_for_best(node.choice):
            free = not self._pruned and len(self.spots) < _MOST_SPOTS
            followed = candidate if free or candidate.partition() == winner.partition() else winner
            ends = between(candidate) if candidate.split.kind is SplitKind.NUMERIC else None
            for test, spelt in self._spellings(candidate):
                branches = self._branches(node, spelt if followed is candidate else winner)
                instead = None if followed is candidate else winner.split
                spot.moves.append(Move(test, spelt.split, branches, ends, instead))

    def _spellings(self, candidate: Candidate) -> list[tuple[int, Candidate]]:
        """Groupings that differ only in categories which are absent here are one test."""
        split = candidate.split
        if _offer(split) not in self.tests:
            self.tests.append(_offer(split))
        if split.kind is not SplitKind.SUBSET:
            return [(self.tests.index(_offer(split)), candidate)]
        own = ((n, replace(candidate, split=test)) for n, test in enumerate(self.tests) if test.source is split.source)
        alike = ((n, other) for n, other in own if other.partition() == candidate.partition())
        return [
            (n, other if other.sides() == candidate.sides() else replace(other, tallies=other.tallies[::-1]))
            for n, other in alike
        ]

    def _branches(self, node: Node, candidate: Candidate) -> tuple[int, ...]:
        children = (
            Node(-1, node.depth + 1, rows, rows if rows.rows else node.voters, None, None)
            for rows in candidate.divide()
        )
        return tuple(self._place(child, undecided=True) for child in children)


def _offer(split: Split) -> Split:
    """The student types a cut point, and a multiway split is named by its column alone."""
    return Split(split.source, split.kind) if split.kind in (SplitKind.NUMERIC, SplitKind.MULTIWAY) else split
