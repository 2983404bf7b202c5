"""The tests on the way to a node, without any that the others imply."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.calculator.tree.splits import Split, SplitKind

Turn = tuple[Split, int]
"""A split and the branch that is taken."""


def conditions(path: Sequence[Turn]) -> list[str]:
    """Each stands where the last test that it sums up stood."""
    kept: dict[object, Turn] = {}
    for split, side in path:
        column = split.source.position
        if split.kind is SplitKind.SUBSET:
            key: object = column
            split, side = _both(kept[key], (split, side)) if key in kept else (split, side)
        elif split.kind is SplitKind.ONEHOT and side == 1:  # having one category rules out the others
            key = column
            kept = {other: turn for other, turn in kept.items() if turn[0].source is not split.source}
        else:  # of two bounds on one side, the later is the tighter
            key = column, split.feature, split.kind, side
        kept.pop(key, None)
        kept[key] = split, side
    return [split.condition(side) for split, side in kept.values()]


def _both(first: Turn, second: Turn) -> Turn:
    """Two tests of one column's categories, as one."""
    inside = [set(split.categories) for split, side in (first, second) if side == 0]
    outside = {value for split, side in (first, second) if side == 1 for value in split.categories}
    values = set.intersection(*inside) - outside if inside else outside
    ordered = tuple(value for value in first[0].source.column.categories if value in values)
    return replace(first[0], categories=ordered), 0 if inside else 1
