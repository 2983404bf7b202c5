"""Growing the tree, top down."""

from collections.abc import Callable, Generator
from dataclasses import replace
from itertools import count

from tutor.calculator.tree.choice import SplitChoice
from tutor.calculator.tree.chooser import choose
from tutor.calculator.tree.given import Given, dictate
from tutor.calculator.tree.limits import check_growth, check_problem, weight_work
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.problem import Problem, Sample
from tutor.messages import Message

Progress = Callable[[str, float], None]
"""Told what is being done, and what share of it is finished."""
_GROWING = Message("progress.growing")


Growth = Generator["Growth", Node, Node]
"""A call that yields each recursive call, and is sent its subtree."""


def grow(
    problem: Problem,
    progress: Progress | None = None,
    given: Given | None = None,
    sample: Sample | None = None,
    draw: Callable[[Sample], Sample] | None = None,
) -> Node:
    """On `sample`, or else on the whole table. `draw` picks the features that may split each node."""
    check_problem(problem)
    numbers, work = count(), 0.0

    def subtree(sample: Sample, parent: Sample, depth: int, given: Given | None) -> Growth:
        nonlocal work
        sample = draw(sample) if draw else sample
        choice, stop = decide(sample, depth)
        node = Node(next(numbers), depth, sample, sample if sample.rows else parent, choice, stop)
        node = dictate(node, given) if given else node
        best = node.dictated or (choice.winner if choice else None)
        if node.stop or not best:
            return node
        work += weight_work(node)
        check_growth(node, best, work)
        children = []
        for side, branch in enumerate(best.divide()):
            children.append((yield subtree(branch, node.voters, depth + 1, given and given.below(best.split, side))))
        return replace(node, children=tuple(children))

    everything = sample or problem.everything()
    return _run(subtree(everything, everything, 0, given), progress)


def _run(growth: Growth, progress: Progress | None) -> Node:
    """Recursion on a stack of our own, since a tree can be as deep as its table is long."""
    calls, settled = [growth], 0.0
    node: Node | None = None
    while calls or node is None:
        try:
            calls.append(next(calls[-1]) if node is None else calls[-1].send(node))
            node = None
        except StopIteration as finished:
            calls.pop()
            node = finished.value
        if progress and node and not node.children:
            settled += sum(node.sample.weights) / node.sample.scale
            progress(_GROWING, settled / node.sample.problem.dataset.total)
    return node


def decide(sample: Sample, depth: int) -> tuple[SplitChoice | None, Stop | None]:
    settings, measure = sample.problem.settings, sample.problem.measure
    if not sample.rows:
        return None, Stop.EMPTY
    if measure.is_pure(sample.tally):
        return None, Stop.PURE
    if settings.max_depth is not None and depth >= settings.max_depth:
        return None, Stop.MAX_DEPTH
    if settings.min_rows and sample.weight_of(sample.tally) < settings.min_rows:
        return None, Stop.MIN_ROWS
    if settings.min_impurity and measure.impurity(sample.tally, sample.scale).number.is_below(settings.min_impurity):
        return None, Stop.MIN_IMPURITY
    choice = choose(sample)
    if choice is None:
        too_small = settings.min_leaf and any(map(sample.varies, sample.problem.features))
        return None, Stop.MIN_LEAF if too_small else Stop.INSEPARABLE
    if settings.zero_gain == "stop" and choice.gains_nothing:
        return choice, Stop.ZERO_GAIN
    if settings.min_gain and choice.winner.score.number.is_below(settings.min_gain):
        return choice, Stop.MIN_GAIN
    return choice, None
