"""What a kind of question is given, and what it gives."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tutor.calculator.numbers.formula import Formula
from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Ensemble
from tutor.dataset import Rows
from tutor.exams.answers import Answer
from tutor.exams.paper.blueprint import Place, Request
from tutor.exams.paper.lookup import Scene
from tutor.messages import Message


@dataclass(frozen=True)
class Ask:
    """A kind's name, and the part of the working that it is to ask about."""

    asks: str
    node: Node
    candidate: Candidate | None = None
    """One of `node.candidates`."""
    row: Rows | None = None
    """To predict, or to measure the accuracy on."""
    at: Place | None = None
    """How the paper names a lower node. Without it, the node's rows are listed."""
    of: str | None = None
    """A column, where the paper names that and not the candidate; or which tree or table is meant."""
    answers: tuple[str, ...] = ()
    """Those that are given and not worked out, the right one first."""
    round: int | None = None
    """Of boosting, counted from 1."""
    model: Ensemble | None = None
    """What predicts, where that is not the tree under `node`."""
    worked: Answer | None = None
    """The answer, where it takes more of the working than the node."""
    formula: Formula | None = None
    """A pruning rule's figure."""

    @property
    def is_tree(self) -> bool:
        """Whether the answer is the tree under `node`."""
        return self.asks == "tree" or (self.asks, self.of) == ("round", "tree")

    @property
    def is_count(self) -> bool:
        return self.asks == "prune" and not self.of


Asked = Mapping[Quantity, str]
"""The id of the question that asks for each quantity, wherever on the paper it stands."""


class Work(NamedTuple):
    """What a question is worth unless the teacher says otherwise, and its lines of room to write."""

    marks: int
    lines: int


class Kind(ABC):
    keys: ClassVar[tuple[str, ...]] = ()
    """Those of exam.toml that it takes, besides `text`, `marks` and `lines`."""
    of_node: ClassVar[bool] = True
    """False if it is about the finished tree."""
    boosted: ClassVar[bool] = False
    """Whether it can be asked under boosting, where there is no one tree."""

    @abstractmethod
    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        """Raises UnaskableError."""

    @abstractmethod
    def answer(self, ask: Ask, asked: Asked) -> Answer: ...

    @abstractmethod
    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        """It goes by the question alone, since marks or room that went by the answer would give that away."""

    def linked(self, ask: Ask, answer: Answer, paper: Mapping[str, Ask]) -> Answer:
        """With the questions that it follows from, where those ask for no quantity. `paper` is by id."""
        return answer

    def quantity(self, ask: Ask) -> Quantity | None:
        return None

    def counts(self, ask: Ask) -> tuple[tuple[int, ...], ...]:
        """Each branch's class counts, if the answer is worked from them."""
        return ()

    def flaws(self, ask: Ask, answer: Answer, id: str) -> Iterator[Message]:
        """What is unfair in asking this."""
        yield from ()
