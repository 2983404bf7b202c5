"""Choosing a node's split, by the textbooks' rules or by J48's."""

from tutor.calculator.tree import choice, j48
from tutor.calculator.tree.problem import Sample


def choose(sample: Sample) -> choice.SplitChoice | None:
    """None when there is no candidate."""
    return j48.choose(sample) if sample.problem.settings.weka else choice.choose(sample)
