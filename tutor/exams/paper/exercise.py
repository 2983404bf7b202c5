"""An exercise: any questions about one solved table, in any order."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from operator import or_

from tutor.calculator.tree.node import Node
from tutor.calculator.working import Working
from tutor.dataset import Rows
from tutor.exams.answers import ByHand
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request
from tutor.exams.questions import Ask, Needs, TableAsk
from tutor.exams.questions.kind import Asks


@dataclass(frozen=True)
class Item:
    """A question, with the part of the working that answers it."""

    question: Question
    ask: Ask
    lines: int
    """Of room to write."""
    request: Request | None = None
    stem: str | None = None
    """The teacher's words for all the parts under its number."""

    @property
    def node(self) -> Node:
        """Of a question on a table."""
        assert isinstance(self.ask, TableAsk)
        return self.ask.node


@dataclass(frozen=True)
class Exercise:
    id: str
    working: Working
    """Its `predicted` has the rows to predict, if any are asked for."""
    items: tuple[Item, ...]
    drawn: bool = False
    """Whether it is one of several variants, whose conventions must all read alike."""

    @staticmethod
    def of(id: str, working: Working, items: tuple[Item, ...]) -> "Exercise":
        """Its solution predicts the rows that are asked about, unless it has test rows."""
        new_rows = [item.ask.other_rows["new"] for item in items if "new" in item.ask.other_rows]
        if new_rows and not any("test" in item.ask.other_rows for item in items):
            working = replace(working, new_rows=_joined(new_rows))
        return Exercise(id, working, items)

    @cached_property
    def asks(self) -> dict[str, Ask]:
        return {item.question.id: item.ask for item in self.items}

    @cached_property
    def needs(self) -> Needs:
        return reduce(or_, (item.ask.needs for item in self.items), Needs.NOTHING)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(item.question for item in self.items if not isinstance(item.question.answer, ByHand))

    @property
    def shows_tree(self) -> bool:
        """Whether the student is given the grown tree: it was dictated, or it is only there to be pruned."""
        tree, asks = self.working.first_tree, self.asks.values()
        if tree.grown.given:
            return any(child.given for child in tree.grown.children)
        is_pruned_later = tree.worked_root is tree.grown and any(ask.starts_from_tree for ask in asks)
        return is_pruned_later and not any(ask.tells_growth for ask in asks)

    @property
    def shows_whole_tree(self) -> bool:
        """Then no student has to grow it."""
        root = self.working.first_tree.grown
        return self.shows_tree and (not root.given or all(node.given for node in root.walk()))

    @property
    def needs_the_tree(self) -> bool:
        return Needs.GROWING in self.needs

    @property
    def other_tables(self) -> dict[str, Rows]:
        """Those that the paper prints besides its own."""
        validation = self.working.validation
        tables = {"validation": validation} if validation and self.needs_the_tree else {}
        return tables | {
            name: rows for ask in self.asks.values() for name, rows in ask.other_rows.items() if name == "test"
        }


def tidy(marks: float | Fraction) -> float:
    """So that whole marks print without a point."""
    return int(marks) if marks == int(marks) else float(marks)


def new_item(id: str, ask: Ask, paper: Asks, request: Request | None, stem: str | None) -> Item:
    """With the teacher's marks and room, where she gives any."""
    marks, lines = ask.effort(paper)
    if request:
        marks, lines = request.marks or marks, lines if request.lines is None else request.lines
    question = Question(id, request.asks if request else ask.name, marks, ask.answer(paper), at=ask.at, **ask.facts())
    return Item(question, ask, lines, request, stem)


def _joined(rows: list[Rows]) -> Rows:
    if len(rows) == 1:
        return rows[0]
    columns = zip(*(row.features for row in rows), strict=True)
    features = tuple(replace(same[0], values=tuple(column.values[0] for column in same)) for same in columns)
    return Rows("new", tuple(f"x{number}" for number in range(1, len(rows) + 1)), None, features, None)
