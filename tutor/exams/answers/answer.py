"""What every answer has, and the one that only a person can mark."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Verdict(StrEnum):
    RIGHT = "right"
    TIED = "tied"
    """Right after a tied split that the student chose in place of the key's."""
    FOLLOWS = "follows"
    """Wrong, but right given the student's own earlier figures."""
    REPEATED = "repeated"
    """Wrong by a cause that an earlier answer has paid for."""
    CLOSE = "close"
    """Right to fewer places than were asked for."""
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"


Judgement = tuple[Verdict, tuple[str, ...]]
"""With the known mistakes that give this answer."""


@dataclass(frozen=True)
class Wrong:
    """What a known mistake gives: a decimal or a choice."""

    mistake: str
    answer: str


@dataclass(frozen=True)
class OwnWork:
    """A student's figures by question, for follow-through, and the questions whose figures are wrong."""

    figures: Mapping[str, Fraction]
    wrong: frozenset[str]


@dataclass(frozen=True, kw_only=True)
class Answer(ABC):
    shown: str
    """As the key gives it."""
    mistakes: tuple[Wrong, ...] = ()

    @abstractmethod
    def mark(self, typed: str, own: OwnWork) -> Judgement: ...

    def offers(self, typed: str) -> bool:
        """Whether the text is one of its own choices, as the class `-` or `absent` may be."""
        return False

    def why(self) -> tuple[str, ...]:
        """The reasons for the right answer, where the question comes with any."""
        return ()


class ByHand(Answer):
    def mark(self, typed: str, own: OwnWork) -> Judgement:
        return Verdict.UNREADABLE, ()


@dataclass(frozen=True, kw_only=True)
class DrawnTree(ByHand):
    by_steps: bool = True
    """Whether its key gives marks for the root, the other tests and the leaves, or shares them among the nodes."""
    formula: str | None = None
    """If there is one, any tree that computes it is right."""
