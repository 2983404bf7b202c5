"""Drawing a new table like the lecturer's: the same columns and values, with classes from a hidden rule.

Classes drawn at random seldom make a fair table.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import cycle
from random import Random
from typing import NamedTuple

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.dataset import Column, Count, Dataset, Rows, Value, Weights
from tutor.table.names import match_name

_MOST_VALUES = 6
"""In one column. More would only add arithmetic."""
_RULES, _DEALS = 2, 5
"""Tries at a hidden rule for one drawn set of columns, and at the classes of each rule's leaves."""
_NOISE = 0.3
_SPARE = 4
"""Rows drawn for each that is held out, so that none need repeat another or a training row."""


class Drawn(NamedTuple):
    dataset: Dataset
    tested: set[int]
    """The positions of the columns that the rule tests. The others may be shuffled without changing it."""


def draw(
    like: Dataset, rows: int, multiway: bool, random: Random, root: int, fits: Callable[[list[Count]], bool]
) -> Drawn | None:
    """The rule tests the column `root` first. `fits` judges the classes' totals, from the least. None if none do."""
    features = tuple(_draw_column(column, rows, random) for column in like.features)
    labels = drawn_labels(like, rows)
    weights, pools = _weights(like, labels, random), _target_pools(like.target)
    for _ in range(_RULES):
        leaves, tested = _hidden_leaves(features, rows, len(pools), multiway, random, root)
        sizes = [sum(weights.values[row] for row in leaf) if weights else len(leaf) for leaf in leaves]
        for _ in range(_DEALS if len(leaves) >= len(pools) else 0):
            # The last leaves are siblings. With one class they would be one leaf, and the tree too small for a paper.
            dealt = random.choices(pools, k=len(leaves) - len(pools)) + random.sample(pools, len(pools))
            totals = sorted(sum(size for size, own in zip(sizes, dealt, strict=True) if own is pool) for pool in pools)
            if like.target.numeric or fits(totals):
                by_row = {row: random.choice(pool) for leaf, pool in zip(leaves, dealt, strict=True) for row in leaf}
                target = like.target.with_values(tuple([by_row[row] for row in range(rows)]))
                label_column = None if _numbering(like) is None else like.label_column
                return Drawn(Dataset(like.name, labels, label_column, features, target, weights=weights), tested)
    return None


def with_gaps(dataset: Dataset, like: Dataset, random: Random) -> Dataset:
    """One value is missing in each column that lacks any in the teacher's table, in a row of its own if possible."""
    rows = cycle(random.sample(range(len(dataset)), len(dataset)))

    def gapped(column: Column) -> Column:
        row = next(rows)
        return replace(column, values=(*column.values[:row], None, *column.values[row + 1 :]))

    pairs = zip(dataset.features, like.features, strict=True)
    return replace(dataset, features=tuple(gapped(new) if old.has_missing else new for new, old in pairs))


def held_out(root: Node, count: int, name: str, prefix: str, random: Random) -> Rows:
    """Rows to validate or test on. They follow the tree with one subtree cut, but for a few."""
    dataset = root.sample.problem.dataset
    old = set(zip(*(column.values for column in dataset.features), strict=True))
    drawn = [tuple(random.choice(column.distinct) for column in dataset.features) for _ in range(_SPARE * count)]
    # Few columns may not allow so many new rows.
    new = [*sorted(dict.fromkeys(drawn), key=old.__contains__), *drawn][:count]
    columns = tuple(map(Column.with_values, dataset.features, zip(*new, strict=True)))
    rows = Rows(name, tuple(f"{prefix}{number}" for number in range(1, count + 1)), dataset.label_column, columns, None)
    inner = [node.number for node in root.walk() if node.children and node.depth]
    cut = random.sample(inner, min(len(inner), 1))
    classes = tuple(
        random.choice(dataset.target.distinct) if random.random() < _NOISE else walk(root, rows, row, cut).prediction
        for row in range(count)
    )
    return replace(rows, target=replace(dataset.target, values=classes))


def _weights(like: Dataset, labels: tuple[str, ...], random: Random) -> Weights | None:
    """The table's own, dealt afresh in one column. With as many rows, every variant has the table's total."""
    if not like.weights:
        return None
    own = like.weights.values
    values = random.sample(own * -(-len(labels) // len(own)), len(labels))
    return Weights(tuple(values), (like.weight_name(),), labels, like.weights.decimal)


def _target_pools(target: Column) -> list[Sequence[Value]]:
    """What a hidden leaf may hold: one class, or numbers from one third of the target's range."""
    if not target.numeric:
        return [[name] for name in target.categories]
    numbers = sorted(target.distinct)
    size = -(-len(numbers) // 3)
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def _draw_column(column: Column, rows: int, random: Random) -> Column:
    """Every chosen value occurs, so that all variants have equally many candidates at the root."""
    known = column.distinct
    pool = random.sample(known, min(len(known), _MOST_VALUES, max(rows // 2, 2)))
    values = pool + random.choices(pool, k=rows - len(pool))
    random.shuffle(values)
    return column.with_values(tuple(values))


def _hidden_leaves(
    features: tuple[Column, ...], rows: int, classes: int, multiway: bool, random: Random, root: int
) -> tuple[list[list[int]], set[int]]:
    """Split the largest group again and again: twice or three times, or until each class can have a leaf."""
    leaves = [list(range(rows))]
    tested: set[int] = set()
    wanted = random.choice((2, 2, 3))
    for _ in range(4 * (classes + wanted)):
        if wanted <= 0 and len(leaves) >= classes:
            break
        largest = max(leaves, key=len)
        position = random.choice(range(len(features))) if tested else root
        values = features[position].values
        pivot = values[random.choice(largest)]
        groups: dict[Value | bool, list[int]] = {}
        for row in largest:
            groups.setdefault(_side(values[row], pivot, multiway), []).append(row)
        if len(groups) > 1:
            leaves.remove(largest)
            leaves += groups.values()
            tested.add(position)
            wanted -= 1
    return leaves, tested


def _side(value: Value, pivot: Value, multiway: bool) -> Value | bool:
    if type(value) is Fraction and type(pivot) is Fraction:
        return value <= pivot
    return value if multiway else value == pivot


def _own_labels(like: Dataset) -> tuple[str, ...]:
    return tuple(dict.fromkeys(like.weights.lines)) if like.weights else like.labels


def _numbering(like: Dataset) -> str | None:
    """The D of D1, D2 and so on. None for any other labels, which may be real people's and are not drawn with."""
    own = _own_labels(like)
    prefix = own[0].removesuffix("1")
    is_numbered = own == tuple(f"{prefix}{number}" for number in range(1, len(own) + 1))
    return prefix if is_numbered and not prefix[-1:].isdigit() else None


def drawn_labels(like: Dataset, rows: int) -> tuple[str, ...]:
    prefix = _numbering(like) or ""
    return tuple(f"{prefix}{number}" for number in range(1, rows + 1))


def new_label(like: Dataset, label: str) -> str:
    """Of the row that stands in this one's place in a variant."""
    own = _own_labels(like)
    return str(own.index(found) + 1) if _numbering(like) is None and (found := match_name(label, own)) else label
