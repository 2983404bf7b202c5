"""One variant's whole paper: its sections, under one numbering and one total."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from tutor.books import Style
from tutor.calculator.bare_tree import BareTree
from tutor.calculator.information import Counted
from tutor.calculator.working import Working
from tutor.exams.answers import ByHand
from tutor.exams.key import Question
from tutor.exams.paper.exercise import Exercise, Item, tidy


@dataclass(frozen=True, eq=False)
class PaperSection:
    items: tuple[Item, ...]
    working: Working | None = None
    """None for a section of questions in words."""
    drawn: bool = False
    counted: Counted | None = None
    """The bare counts that the student is given. `working` is then of a table that has them."""
    title: str = ""
    text: str = ""
    style: Style = field(default_factory=Style)
    tree: BareTree | None = None
    """One that the student is given with no table."""

    @cached_property
    def exercise(self) -> Exercise | None:
        return Exercise("", self.working, self.items, self.drawn) if self.working else None

    @property
    def total(self) -> float:
        return tidy(sum(item.question.marks for item in self.items))


@dataclass(frozen=True)
class Paper:
    id: str
    sections: tuple[PaperSection, ...]

    @cached_property
    def items(self) -> tuple[Item, ...]:
        return tuple(item for section in self.sections for item in section.items)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(item.question for item in self.items if not isinstance(item.question.answer, ByHand))

    @property
    def by_hand(self) -> tuple[Question, ...]:
        return tuple(item.question for item in self.items if isinstance(item.question.answer, ByHand))

    @property
    def total(self) -> float:
        return tidy(sum(section.total for section in self.sections))

    def with_questions(self, questions: Iterable[Question]) -> "Paper":
        """In place of its items' own, in order."""
        new = iter(questions)
        items = (tuple(replace(item, question=next(new)) for item in section.items) for section in self.sections)
        return Paper(
            self.id, tuple(replace(section, items=own) for section, own in zip(self.sections, items, strict=True))
        )
