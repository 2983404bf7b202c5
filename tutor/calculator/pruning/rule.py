"""What the rules share: from the bottom up, each node is costed as a leaf and as the subtree that it now is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, TypeVar

from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.formula import Formula
from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.numbers.written import Form
from tutor.calculator.tree.node import Node, Stop
from tutor.calculator.tree.problem import Problem
from tutor.dataset import Rows

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Decision:
    node: Node
    """The subtree, after the decisions below it."""
    as_leaf: Formula
    as_subtree: Formula
    result: Node
    """What takes its place: itself, if it is kept."""

    @property
    def cut(self) -> bool:
        return not self.result.children

    @property
    def verdict(self) -> str:
        return "cut" if self.cut else "keep"

    @property
    def costs(self) -> dict[str, Formula]:
        """By their names in the record, in the order in which they are worked."""
        return {"as_subtree": self.as_subtree, "as_leaf": self.as_leaf}


@dataclass(frozen=True, slots=True)
class Pass:
    rule: Rule
    before: Node
    after: Node
    decisions: tuple[Decision, ...]

    @property
    def costs(self) -> tuple[Formula, Formula] | None:
        """Of the whole tree, before and after."""
        return (self.rule.cost(self.before), self.rule.cost(self.after)) if self.rule.costs_trees else None

    def tree_after(self, count: int) -> Node:
        """The tree after this many decisions."""
        return grafted(self.before, (d.result for d in self.decisions[:count] if d.result is not d.node))


def grafted(root: Node, subtrees: Iterable[Node]) -> Node:
    """The tree with each new node in place of the one that has the same rows."""
    for subtree in subtrees:
        rebuilt: dict[Node, Node] = {}
        for node in reversed(list(root.walk())):
            if node.sample is subtree.sample:
                rebuilt[node] = subtree
            elif any(child in rebuilt for child in node.children):
                rebuilt[node] = replace(node, children=tuple(rebuilt.get(child, child) for child in node.children))
        root = rebuilt[root]
    return root


def as_leaf(node: Node, stop: Stop = Stop.PRUNED) -> Node:
    return replace(node, children=(), stop=stop)


def leaves(node: Node) -> list[Node]:
    return [below for below in node.walk() if not below.children]


def errors(node: Node) -> Fraction:
    """The weight that it gets wrong as a leaf. A given leaf may go against its majority."""
    if isinstance(node.outcome, str):
        return node.weight - node.counts[node.outcome]
    tally = node.sample.tally
    return Fraction(sum(tally) - max(tally), node.sample.scale)


class Upwards(Generic[T]):
    """A value of each subtree, made once from those of its children. A tree may be too deep for recursion."""

    def __init__(self, combine: Callable[[Node, list[T]], T]) -> None:
        self._combine = combine
        self._known: dict[Node, T] = {}

    def __call__(self, root: Node) -> T:
        known, unknown = self._known, [root] * (root not in self._known)
        for node in unknown:
            unknown += (child for child in node.children if child not in known)
        for node in reversed(unknown):
            known[node] = self._combine(node, [known[child] for child in node.children])
        return known[root]


class Size(NamedTuple):
    tests: int
    leaves: int
    errors: Fraction


def _size(node: Node, parts: list[Size]) -> Size:
    if not parts:
        return Size(0, 1, errors(node))
    tests, count, wrong = map(sum, zip(*parts, strict=True))
    return Size(tests + 1, count, Fraction(wrong))


class Rule(ABC):
    name: ClassVar[str]
    """Its table in the wording."""
    costs_trees: ClassVar[bool] = True
    only_twigs: ClassVar[bool] = False
    """Whether a node is tried only when all its children are leaves."""

    def __init__(self, problem: Problem, validation: Rows | None = None) -> None:
        self.problem, self.settings, self.validation = problem, problem.settings, validation
        self.size = Upwards(_size)

    @abstractmethod
    def cost(self, node: Node) -> Formula:
        """Of the subtree under this node, which may be a leaf."""

    @property
    def constants(self) -> dict[str, Formula | Fraction | int]:
        """What holds for the whole table, by the slots that the rule's wording has for it."""
        return {}

    def decide(self, node: Node) -> Decision:
        leaf = as_leaf(node)
        cut, kept = self.cost(leaf), self.cost(node)
        return Decision(node, cut, kept, leaf if cut.is_at_most(kept) else node)

    def prune(self, root: Node) -> Pass:
        decisions = []
        pending: list[tuple[Node, list[Node]]] = [(root, [])]
        while True:
            node, pruned = pending[-1]
            if len(pruned) < len(node.children):
                pending.append((node.children[len(pruned)], []))
                continue
            pending.pop()
            node = node if tuple(pruned) == node.children else replace(node, children=tuple(pruned))
            if node.children and not (self.only_twigs and any(child.children for child in node.children)):
                decisions.append(decision := self.decide(node))
                if decision.result is not node and not decision.cut:  # another subtree, which is pruned in its turn
                    pending.append((decision.result, []))
                    continue
                node = decision.result
            if not pending:
                return Pass(self, root, node, tuple(decisions))
            pending[-1][1].append(node)

    def formula(
        self,
        symbol: str,
        node: Node | None,
        value: LogSum | Fraction,
        write: Callable[..., Form],
        parts: Sequence[Quantity] = (),
        approximate: bool = False,
    ) -> Formula:
        """The symbol `cost` is that of a leaf or of a subtree, as the node is."""
        if symbol == "cost":
            symbol = "tree" if node and node.children else "leaf"
        approximate |= any(isinstance(part, Formula) and part.approximate for part in parts)
        number = value if isinstance(value, LogSum) else LogSum.of(value)
        return Formula(self.settings, number, write, tuple(parts), symbol, node, approximate)

    def impurity(self, node: Node) -> Formula:
        return self.formula("impurity", node, node.impurity.number, node.impurity.formula)
