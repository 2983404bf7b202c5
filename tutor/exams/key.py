"""An exam's key: all that marking needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from tutor.calculator.tree.given import Given
from tutor.exams.answers import Answer
from tutor.exams.paper.blueprint import Place


@dataclass(frozen=True)
class Question:
    id: str
    asks: str
    """The name of its kind."""
    marks: float
    answer: Answer
    rows: tuple[str, ...] = ()
    candidate: str | None = None
    row: Mapping[str, str] = field(default_factory=dict)
    counts: tuple[tuple[int, ...], ...] = ()
    of: str | None = None
    at: Place | None = None
    after: str | None = None
    """The question whose answer, the root's split, decides which rows this one is about."""
    roots: Mapping[str, "Question"] = field(default_factory=dict)
    """What this question becomes under each other answer to that one."""
    round: int | None = None
    """Of boosting."""
    section: int = 1
    text: str = ""
    """Of a question in words."""
    printed: str = ""
    """Its number where the paper's layout has its own, such as 四(1)."""

    @property
    def is_part(self) -> bool:
        return self.id[-1].islower()

    @property
    def whole_number(self) -> str:
        """The 2 of 2(a)."""
        return self.id.strip(ascii_lowercase)

    @property
    def number(self) -> str:
        """2, or 2(a)."""
        return self.whole_number + f"({self.id[-1]})" * self.is_part

    @property
    def label(self) -> str:
        """As the paper prints it."""
        return self.printed or self.number


@dataclass(frozen=True)
class VariantKey:
    id: str
    tables: tuple[str | None, ...]
    """The file of each section's table, if it has one."""
    questions: tuple[Question, ...]
    by_hand: tuple[Question, ...]

    @cached_property
    def all_questions(self) -> list[Question]:
        """In the paper's order."""
        if not self.by_hand:  # in order already, and a merged question's id may have no number to sort by
            return list(self.questions)
        return sorted((*self.questions, *self.by_hand), key=lambda question: (int(question.whole_number), question.id))


@dataclass(frozen=True)
class SectionKey:
    title: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Empty for a section of questions in words."""
    columns: Mapping[str, Any] = field(default_factory=dict)
    """The roles and types that its tables were read with."""
    book: str | None = None
    """Whose notation it is in."""
    given: Given | None = None


@dataclass(frozen=True)
class Key:
    title: str
    lang: str
    seed: int | None
    sections: tuple[SectionKey, ...]
    variants: tuple[VariantKey, ...]
    files: tuple[str, ...] = ()
    """All that `exam` wrote, so that replacing the exam removes nothing else."""
    notices: tuple[str, ...] = ()
