"""What every kind of question says of itself. Papers, keys, quizzes and marking know a kind only through this."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from markupsafe import Markup

from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import Split
from tutor.dataset import Dataset, Rows
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, Number
from tutor.exams.answers.distractors import wrong_figures
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Place, Request
from tutor.exams.paper.lookup import Lookup
from tutor.exams.tolerance.interval import Range
from tutor.exams.tolerance.misreading import Recount
from tutor.messages import Message

if TYPE_CHECKING:
    from tutor.exams.paper.dealer import Dealer

MOST_LISTED = 6
"""In one step of a mark scheme."""

ENSEMBLES = ("boost", "gradient", "xgboost", "forest")

Asks = Mapping[str, "Ask"]
"""A paper's, by id."""


class Needs(Flag):
    """What a student does in order to answer. The paper states the conventions for each."""

    NOTHING = 0
    MEASURING = auto()
    CUTTING = auto()
    SPLITTING = auto()
    CHOOSING = auto()
    GROWING = auto()
    A_SCORE = MEASURING | CUTTING | SPLITTING
    A_CHOICE = A_SCORE | CHOOSING
    THE_TREE = A_CHOICE | GROWING


class Effort(NamedTuple):
    """What a question is worth unless the teacher says otherwise, and its lines of room to write."""

    marks: float
    lines: int


class Credit(NamedTuple):
    """A step of the working that earns a share of the marks. The result itself is not one."""

    text: str
    weight: int = 1


class Wishes(NamedTuple):
    """What a request wants of a table that is drawn for it."""

    scored: Sequence[str] = ()
    """The features whose scores at the root are asked for."""
    test_rows: bool = False
    one_decision: bool = False
    """Of pruning. To insist that a drawn tree is cut would give that decision away."""


class Page(Protocol):
    """The paper or key that a question is worded for."""

    @property
    def t(self) -> Wording: ...

    @property
    def minimises(self) -> bool:
        """Whether the book compares splits by the impurity that they leave."""

    @property
    def shows_tree(self) -> bool:
        """Whether the paper gives the tree as it is before pruning."""

    def say(self, key: str, ask: TableAsk, /, **slots: object) -> Markup:
        """A sentence of the question. It may also use {{name}} and {{node}}, for the rows that are asked about."""

    def symbol(self, ask: TableAsk, split: Split | None = None, known: bool = False) -> Markup:
        """Of the quantity that is asked for. `known` is for the rows that have the value."""

    def branch(self, node: Node) -> Markup:
        """The last test on the way to a node, or the root's name."""

    def labels(self, rows: Rows, indexes: Sequence[int]) -> str: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Ask(ABC):
    """One question or part. Each kind of question is a subclass, by way of TableAsk or WordAsk."""

    at: Place | None = None
    """How the paper names a lower node."""

    name: ClassVar[str]
    """Its `asks` in exam.toml and exam.json."""
    keys: ClassVar[tuple[str, ...]] = ()
    """Those of exam.toml that it takes, besides `text`, `marks` and `lines`."""
    needs: ClassVar[Needs]

    # Setting it

    @abstractmethod
    def answer(self, paper: Asks) -> Answer:
        """With its range, its known mistakes, and the questions that it follows from."""

    @abstractmethod
    def effort(self, paper: Asks) -> Effort:
        """It goes by the question alone, since marks or room that went by the answer would give that away."""

    def facts(self) -> dict[str, Any]:
        """What the key keeps of what is asked: fields of `Question`."""
        return {}

    @property
    def quantity(self) -> Quantity | None:
        """The impurity or score that is asked for, if it is one."""
        return None

    @property
    def other_rows(self) -> Mapping[str, Rows]:
        """A `test` table that the paper must print, or a `new` row that its solution must predict."""
        return {}

    @property
    def chooses_root(self) -> bool:
        return False

    @property
    def tells_growth(self) -> bool:
        """Whether a picture of the grown tree would answer it."""
        return False

    @property
    def starts_from_tree(self) -> bool:
        """Whether it is about what becomes of the grown tree, which the paper should then show."""
        return False

    # Keeping it fair

    @classmethod
    def wishes(cls, request: Request, like: Dataset) -> Wishes:
        return Wishes()

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        """What is unfair in asking this. On her own table the teacher is warned."""
        yield from ()

    @property
    def is_trivial(self) -> bool:
        """Whether its answer could be guessed at sight. No variant is drawn so."""
        return False

    def is_worth_drawing(self) -> bool:
        """A drawn table is held to more than having no flaw."""
        return True

    @property
    def may_repeat(self) -> bool:
        """Whether its figure may be the same as another question's."""
        return False

    def hints_at_root(self, id: str, tested: str, drawn: bool) -> Iterator[Message]:
        """Where its wording tells something about a root that the paper asks for, whose test is on this column."""
        is_named = self.at and self.at.conditions and self.at.conditions[0].startswith(f"{tested} ")
        if is_named and (not drawn or Needs.GROWING in self.needs):
            yield Message("fairness.names_root", question=id, name=tested)

    # Wording it

    @property
    def wants_reason(self) -> bool:
        return False

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        """For a person who reads the working."""
        return []

    def wrong_options(self, answer: Answer, draw: Random) -> list[str]:
        """For an answer that is typed, where a system can only offer a choice."""
        assert isinstance(answer, Number)
        return wrong_figures(answer, draw)

    @classmethod
    def title(cls, question: Question) -> str:
        """The key of its few words in an answer key. They may use {{name}}, {{test}} and {{n}}."""
        return f"key.short.{cls.name}"

    @classmethod
    def subject(cls, question: Question, t: Wording) -> str | None:
        """What tells it from the other parts of its request."""
        return question.of or question.candidate

    @classmethod
    def which(cls, question: Question, t: Wording) -> Markup | None:
        """The same, after a teacher's own words."""
        return t("paper.which.feature", test=cls.subject(question, t))

    # Marking it

    @classmethod
    def from_operands(cls, answer: Number, operands: Sequence[Range]) -> Range | None:
        """For follow-through: what these figures give for it."""
        return None

    @classmethod
    def is_first_hand(cls, answer: Number) -> bool:
        """Whether its figure has to be worked from the table, so that it shows whether the student did that."""
        return Needs.GROWING not in cls.needs and not answer.operands


@dataclass(frozen=True, eq=False, kw_only=True)
class TableAsk(Ask):
    """A question on one solved table."""

    node: Node

    models: ClassVar[tuple[str, ...]] = ()
    """The names of the ensembles that it can be asked about."""

    @classmethod
    @abstractmethod
    def parts(cls, request: Request, lookup: Lookup) -> Sequence[TableAsk]:
        """Raises UnaskableError."""

    @abstractmethod
    def prompt(self, page: Page) -> Markup:
        """It comes from what is asked, and never from the answer."""

    @classmethod
    def again(cls, question: Question, lookup: Lookup) -> TableAsk:
        """A stored question on this table, which may be as a student misread it. Raises UnaskableError."""
        of = question.of or question.candidate
        request = Request(cls.name, (of,) if of else (), question.at, question.row or None)
        return cls.parts(request, lookup)[0]

    def recounts(self, lookup: Lookup) -> list[Recount]:
        """Each way to get its figure, under its name, from a misread table. None if only growing the tree does."""
        return []


@dataclass(frozen=True, eq=False, kw_only=True)
class WordAsk(Ask):
    """A question that needs no table. Its text may have formulas between dollar signs."""

    text: str

    needs = Needs.NOTHING

    @classmethod
    @abstractmethod
    def parts(cls, request: Request) -> Sequence[WordAsk]:
        """Raises UnaskableError."""

    def dealt(self, dealer: Dealer) -> WordAsk:
        """As one variant has it."""
        return self

    def facts(self) -> dict[str, Any]:
        return {"text": self.text}

    def instruction(self, t: Wording) -> Markup | None:
        """How to answer, where the text may not say."""
        return None
