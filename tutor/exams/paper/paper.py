"""A paper: any questions about one solved table, in any order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from operator import or_

from tutor.calculator.working import Working
from tutor.dataset import Rows
from tutor.exams.answers import ByHand
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request
from tutor.exams.questions import Ask, Needs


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


@dataclass(frozen=True)
class Paper:
    id: str
    working: Working
    """Its `predicted` has the rows to predict, if any are asked for."""
    items: tuple[Item, ...]
    drawn: bool = False
    """Whether it is one of several variants, whose conventions must all read alike."""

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
    def by_hand(self) -> tuple[Question, ...]:
        return tuple(item.question for item in self.items if isinstance(item.question.answer, ByHand))

    @property
    def total(self) -> float:
        return tidy(sum(item.question.marks for item in self.items))

    @property
    def needs_the_tree(self) -> bool:
        return Needs.GROWING in self.needs

    @property
    def other_tables(self) -> dict[str, Rows]:
        """Those that the paper prints besides its own."""
        validation = self.working.first_tree.validation
        tables = {"validation": validation} if validation and self.needs_the_tree else {}
        return tables | {
            name: rows for ask in self.asks.values() for name, rows in ask.other_rows.items() if name == "test"
        }


def tidy(marks: float | Fraction) -> float:
    """So that whole marks print without a point."""
    return int(marks) if marks == int(marks) else float(marks)


def set_paper(id: str, working: Working, asks: Mapping[str, Ask]) -> Paper:
    """`asks` is by the questions' ids."""
    items = []
    for name, ask in asks.items():
        marks, lines = ask.effort(asks)
        items.append(Item(Question(name, ask.name, marks, ask.answer(asks), at=ask.at, **ask.facts()), ask, lines))
    new_rows = [ask.other_rows["new"] for ask in asks.values() if "new" in ask.other_rows]
    if new_rows and not any("test" in ask.other_rows for ask in asks.values()):
        working = replace(working, new_rows=_joined(new_rows))
    return Paper(id, working, tuple(items))


def _joined(rows: list[Rows]) -> Rows:
    if len(rows) == 1:
        return rows[0]
    columns = zip(*(row.features for row in rows), strict=True)
    features = tuple(replace(same[0], values=tuple(column.values[0] for column in same)) for same in columns)
    return Rows("new", tuple(f"x{number}" for number in range(1, len(rows) + 1)), None, features, None)
