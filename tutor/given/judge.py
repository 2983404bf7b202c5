"""Whether a given tree is one that the method can give, node by node.

Each node is judged on the rows that the user's own tests send to it, so one departure is not held against the nodes
below it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import islice

from tutor.calculator.settings import Settings
from tutor.calculator.single_tree import SingleTree, grow_and_prune
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice, compare_scores
from tutor.calculator.tree.chooser import choose
from tutor.calculator.tree.given import Given, as_candidate
from tutor.calculator.tree.grow import decide
from tutor.calculator.tree.limits import check_problem
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.problem import Problem, Sample
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import Dataset, Rows
from tutor.given.ties import Sides, other_ways

_TIE_WORK = 10_000
"""In rows, over all the trees that are grown to try other ties."""


class Departure(StrEnum):
    NOT_BEST = "not-best"
    WRONG_CLASS = "wrong-class"
    STOPPED_EARLY = "stopped-early"
    NEEDLESS_SPLIT = "needless-split"
    MISSING_BRANCH = "missing-branch"


@dataclass(frozen=True)
class Judged:
    """One node of the given tree, or one that it lacks."""

    path: tuple[str, ...]
    """The conditions that lead to it."""
    sides: tuple[int, ...]
    given: Given
    node: Node
    """As the method would decide these rows, without children."""
    kind: Departure | None = None
    """None if it is right."""
    test: Candidate | None = None

    @property
    def line(self) -> int | None:
        return self.given.line


class TreeVerdict:
    def __init__(
        self,
        given: Given,
        dataset: Dataset,
        settings: Settings,
        validation: Rows | None = None,
        dictated: Given | None = None,
    ) -> None:
        """`dictated` is what the teacher has fixed of the tree."""
        self.dictated = dictated
        self.given, self.dataset, self.settings, self.validation = given, dataset, settings, validation

    @cached_property
    def nodes(self) -> tuple[Judged, ...]:
        """Each before those below it. Nothing is judged below a needless split."""
        return self._by_kindest_ties() if self.settings.prunes else tuple(self.walk())

    def _by_kindest_ties(self) -> tuple[Judged, ...]:
        """Whether a subtree is pruned may hang on a tie inside it, which the user's tree no longer shows."""
        given = self.given.tests_only()
        tree = self._grown(given)
        nodes, tries = tuple(self.walk(tree)), _TIE_WORK // len(self.dataset)
        while places := _pruning_faults(nodes):
            anywhere = self.settings.prune == "cost-complexity"  # whose one α serves the whole tree
            for way in islice(other_ways(given, tree, [()] if anywhere else places, self._grown), tries):
                tries -= 1
                if len(_pruning_faults(others := tuple(self.walk(way[1])))) < len(places):
                    (given, tree), nodes = way, others
                    break
            else:
                break
        return nodes

    def _grown(self, given: Given | None) -> SingleTree:
        return grow_and_prune(self.dataset, self.settings, self.validation, given=given)

    @property
    def findings(self) -> tuple[Judged, ...]:
        return tuple(node for node in self.nodes if node.kind)

    @property
    def right(self) -> bool:
        return not self.findings

    @property
    def share(self) -> Fraction:
        """For marking: the nodes that are right, out of as many as the method's own tree has.

        Each finding costs at least one of those, so that a large tree cannot make up for it.
        """
        size, wrong = sum(1 for _ in self._own.walk()), len(self.findings)
        return Fraction(max(min(len(self.nodes), size) - wrong, 0), size) if wrong else Fraction(1)

    @cached_property
    def _own(self) -> Node:
        return self._grown(self.dictated).root

    def walk(self, grown_out: SingleTree | None = None) -> Iterator[Judged]:
        """`grown_out` is the given tree with its leaves grown, and then pruned. By default, ties there go our way."""
        problem = Problem(self.dataset, self.settings)
        check_problem(problem)
        models: list[Node | None] = [self._own if self.dictated else None, None]
        if self.settings.prunes:
            models = [self._own, (grown_out or self._grown(self.given.tests_only())).root]
        everything = problem.everything()
        return _judge(self.given, everything, everything, (), (), *models)


def _pruning_faults(nodes: tuple[Judged, ...]) -> list[Sides]:
    return [node.sides for node in nodes if node.kind in (Departure.STOPPED_EARLY, Departure.NEEDLESS_SPLIT)]


def _judge(
    given: Given,
    sample: Sample,
    parent: Sample,
    path: tuple[str, ...],
    sides: tuple[int, ...],
    own: Node | None,
    pruned: Node | None,
) -> Iterator[Judged]:
    """Under pruning, `own` is this node in the method's tree, and `pruned` in the given tree, grown out and pruned."""
    choice, stop = decide(sample, len(path))
    test = as_candidate(given.test, sample, choice or choose(sample)) if given.test else None
    owns = _children(own, test)
    if own and (any(owns) or not (test or own.children)):  # a raised branch need not start with the best split
        stop = own.stop and (stop or Stop.PRUNED)
    elif not stop and pruned and (pruned.raised or not pruned.children):
        stop = Stop.PRUNED
    node = Node(0, len(path), sample, sample if sample.rows else parent, choice, stop)
    here = Judged(path, sides, given, node, None, test)
    if not test or not given.test:
        yield replace(here, kind=_of_leaf(given, node))
        return
    if stop:
        yield replace(here, kind=Departure.NEEDLESS_SPLIT)
        return
    is_best = any(owns) or bool(choice and not (own and own.given) and test.index in _could_win(choice))
    yield here if is_best else replace(here, kind=Departure.NOT_BEST)

    split, settings, absent = test.split, sample.problem.settings, Given(line=given.line)
    keeps = is_best and split.kind is SplitKind.MULTIWAY and settings.empty_branches == "keep"
    for side, (rows, *models) in enumerate(zip(test.divide(), owns, _children(pruned, test), strict=True)):
        place = (*path, split.condition(side)), (*sides, side)
        if below := given.below(split, side):
            yield from _judge(below, rows, node.voters, *place, *models)
        elif rows.rows or keeps:
            empty = Node(0, len(path) + 1, rows, rows if rows.rows else sample, None, None)
            yield Judged(*place, absent, empty, Departure.MISSING_BRANCH)
    column = split.source.column
    for value in dict.fromkeys(column.values[row] for row in sample.rows):
        if value in given.test.unlisted:
            yield Judged((*path, f"{column.name} = {value}"), sides, absent, node, Departure.MISSING_BRANCH)


def _of_leaf(given: Given, node: Node) -> Departure | None:
    if not node.stop:
        return Departure.STOPPED_EARLY
    if given.outcome is None:
        return Departure.WRONG_CLASS if node.sample.rows else None
    tied = [name for name, vote in zip(node.counts, node.votes, strict=False) if vote == max(node.votes)]
    return None if given.outcome in tied or given.predicts(node.prediction) else Departure.WRONG_CLASS


def _could_win(choice: SplitChoice) -> set[int]:
    """Under gain ratio, any of a column's equal gains may stand for it, and their ratios can differ."""
    if not choice.sample.problem.settings.by_ratio:
        return {candidate.index for candidate in choice.best}
    return {
        candidate.index
        for tie in choice.competing
        for candidate in tie
        if all(any(compare_scores(candidate, rival) >= 0 for rival in other) for other in choice.competing)
    }


def _children(node: Node | None, test: Candidate | None) -> list[Node | None]:
    """For each branch of the test, the node's child with those rows, if the node parts them in the same way."""
    if not test:
        return []
    chosen = node and node.chosen
    if node and chosen and chosen.split.source.position == test.split.source.position:
        theirs = dict(zip(test.sides(), chosen.sides(), strict=False))
        if chosen.partition() == test.partition():
            sides = map(theirs.get, range(len(test.tallies)))
            return [None if side is None else node.children[side] for side in sides]
    return [None] * len(test.tallies)
