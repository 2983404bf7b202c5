"""The other ways in which ties could have gone in a subtree that the user has pruned away."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.given import Given, GivenTest
from tutor.calculator.tree.node import Node

Sides = tuple[int, ...]
"""The way to a node from the root."""


def other_ways(
    given: Given, tree: SingleTree, under: Sequence[Sides], grow: Callable[[Given], SingleTree]
) -> Iterator[tuple[Given, SingleTree]]:
    """`tree` is `given` grown out. Each way dictates more of it, at or below these nodes. Few changes come first."""
    pending: deque[tuple[Given, SingleTree, frozenset[tuple[Sides, int]]]] = deque([(given, tree, frozenset())])
    seen = set()
    while pending:
        given, tree, changes = pending.popleft()
        for sides, rival in _ties(tree.grown):
            more = changes | {(sides, rival.index)}
            if more not in seen and any(sides[: len(top)] == top for top in under):
                seen.add(more)
                other = _with(given, tree.grown, sides, rival)
                pending.append((other, grow(other), more))
                yield pending[-1][:2]


def _ties(root: Node) -> Iterator[tuple[Sides, Candidate]]:
    """From the top down. Tests that part the rows alike may still send a validation row different ways."""
    pending: deque[tuple[Sides, Node]] = deque([((), root)])
    while pending:
        sides, node = pending.popleft()
        yield from ((sides, rival) for rival in node.tied if not node.given)
        pending += (((*sides, side), child) for side, child in enumerate(node.children))


def _with(given: Given, node: Node, sides: Sides, rival: Candidate) -> Given:
    if not sides:
        return Given(_test(rival))
    assert node.chosen
    key = given.key(node.chosen.split, sides[0])
    below = _with(given.branches.get(key, Given()), node.children[sides[0]], sides[1:], rival)
    return Given(given.test or _test(node.chosen), {**given.branches, key: below})


def _test(candidate: Candidate) -> GivenTest:
    split = candidate.split
    return GivenTest(split.source.position, split.kind, split.threshold, split.categories)
