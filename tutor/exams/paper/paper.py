"""A paper: any questions about one solved table, in any order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.working import Working
from tutor.dataset import Rows, decimal_text
from tutor.exams.answers import ByHand
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request
from tutor.exams.questions import KINDS, Ask
from tutor.messages import Message


@dataclass(frozen=True)
class Item:
    """A question, with the part of the working that answers it."""

    question: Question
    ask: Ask
    quantity: Quantity | None
    lines: int
    """Of room to write."""
    request: Request | None = None
    stem: str | None = None
    """The teacher's words for all the parts under its number."""


@dataclass(frozen=True)
class Paper:
    id: str
    working: Working
    """Its `predicted` has the rows to predict, if any are asked for."""
    items: tuple[Item, ...]

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(item.question for item in self.items if not isinstance(item.question.answer, ByHand))

    @property
    def by_hand(self) -> tuple[Question, ...]:
        return tuple(item.question for item in self.items if isinstance(item.question.answer, ByHand))

    @property
    def total(self) -> float:
        return tidy(sum(item.question.marks for item in self.items))

    @property
    def needs_the_tree(self) -> bool:
        return any(not KINDS[item.ask.asks].of_node for item in self.items)

    @property
    def other_tables(self) -> dict[str, Rows]:
        """Those that the paper prints besides its own."""
        validation = self.working.first_tree.validation
        tables = {"validation": validation} if validation and self.needs_the_tree else {}
        test = next((item.ask.row for item in self.items if (item.ask.asks, item.ask.of) == ("accuracy", "test")), None)
        return tables | ({"test": test} if test else {})

    def flaws(self) -> Iterator[Message]:
        for item in self.items:
            yield from KINDS[item.ask.asks].flaws(item.ask, item.question.answer, item.question.id)


def tidy(marks: float | Fraction) -> float:
    """So that whole marks print without a point."""
    return int(marks) if marks == int(marks) else float(marks)


def set_paper(id: str, working: Working, asks: Mapping[str, Ask]) -> Paper:
    """`asks` is by the questions' ids."""
    quantities = {name: KINDS[ask.asks].quantity(ask) for name, ask in asks.items()}
    asked = {quantity: name for name, quantity in quantities.items() if quantity}
    items, new_rows = [], []
    for name, ask in asks.items():
        kind, cells = KINDS[ask.asks], {}
        if ask.asks == "prediction" and ask.row:
            new_rows.append(ask.row)
            cells = {column.name: _cell(column.values[0]) for column in ask.row.features}
        rows = ask.node.rows if ask.at or (kind.of_node and ask.asks != "text") else ()
        candidate = str(ask.candidate.split) if ask.candidate else None
        marks, lines = kind.work(ask, list(asks.values()))
        about = rows, candidate, cells, kind.counts(ask), ask.of, ask.at
        question = Question(
            name, ask.asks, marks, kind.linked(ask, kind.answer(ask, asked), asks), *about, round=ask.round
        )
        items.append(Item(question, ask, quantities[name], lines))
    if new_rows and not any(ask.of == "test" and ask.asks == "accuracy" for ask in asks.values()):
        working = replace(working, new_rows=_joined(new_rows))
    return Paper(id, working, tuple(items))


def _cell(value: Fraction | str | None) -> str:
    return decimal_text(value) if isinstance(value, Fraction) else "?" if value is None else value


def _joined(rows: list[Rows]) -> Rows:
    if len(rows) == 1:
        return rows[0]
    columns = zip(*(row.features for row in rows), strict=True)
    features = tuple(replace(same[0], values=tuple(column.values[0] for column in same)) for same in columns)
    return Rows("new", tuple(f"x{number}" for number in range(1, len(rows) + 1)), None, features, None)
