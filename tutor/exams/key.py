"""An exam's key: all that marking needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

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

    @property
    def number(self) -> str:
        """As the paper prints it: 2, or 2(a)."""
        number = self.id.removeprefix("q")
        return f"{number[:-1]}({number[-1]})" if number[-1:].islower() else number


@dataclass(frozen=True)
class VariantKey:
    id: str
    table: str
    questions: tuple[Question, ...]
    by_hand: tuple[Question, ...]


@dataclass(frozen=True)
class Key:
    title: str
    lang: str
    seed: int | None
    settings: Mapping[str, Any]
    columns: Mapping[str, Any]
    """The roles and types that the tables were read with."""
    variants: tuple[VariantKey, ...]
    files: tuple[str, ...] = ()
    """All that `exam` wrote, so that replacing the exam removes nothing else."""
    notices: tuple[str, ...] = ()
    book: str | None = None
    """Whose notation the papers are in."""
