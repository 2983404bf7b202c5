"""A typed tree for a Boolean formula. Any tree that computes the formula is right."""

from fractions import Fraction

from tutor.calculator.bare_tree import branch_truths
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import truth_of
from tutor.given.bare import read_bare_tree
from tutor.given.formula import read_formula
from tutor.messages import refusal

_SIGNS = {"+": True, "-": False, "−": False}


def counterexample(text: str, formula: str) -> str | None:
    """The first row of the truth table that the tree gets wrong. Raises TutorError for a tree on other words."""
    table = read_formula(formula).table
    root = read_bare_tree(text + "\n").root  # with a line break, it is never taken for a file's name
    names = [column.name.casefold() for column in table.features]
    for node in root.walk():
        if not node.chosen:
            word, is_known = str(node.prediction), _leaf(node) is not None
        elif (word := (split := node.chosen.split).feature).casefold() in names:
            sides = branch_truths(split)
            is_known = split.kind is SplitKind.NUMERIC or (None not in sides and 0 < len(sides) == len(set(sides)))
        else:
            is_known = False
        if not is_known:
            raise refusal("logic.not_boolean", word=word, variables=[column.name for column in table.features])
    for row, wanted in enumerate(table.target.values):
        bits = {name: column.values[row] == "1" for name, column in zip(names, table.features, strict=True)}
        if _value(root, bits) != (wanted == "1"):
            return ", ".join(f"{column.name} = {column.values[row]}" for column in table.features)
    return None


def _leaf(node: Node) -> bool | None:
    return _SIGNS.get(str(node.prediction), truth_of(str(node.prediction)))


def _value(node: Node, bits: dict[str, bool]) -> bool | None:
    """None where the tree lacks the branch."""
    while node.chosen:
        split = node.chosen.split
        bit, sides = bits[split.feature.casefold()], branch_truths(split)
        if split.kind is SplitKind.NUMERIC:
            node = node.children[split.branch_of(Fraction(bit)) or 0]
        elif bit in sides:
            node = node.children[sides.index(bit)]
        else:
            return None
    return _leaf(node)
