"""What a teacher wants asked, before there is a table to ask it about."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tutor.messages import Message, TutorError, flag

EVERY = ("all",)
"""As `of`: every feature."""

_ASK = flag("ask")


@dataclass(frozen=True)
class Place:
    """The rows that meet some conditions or, without any, the child of the root that holds a row."""

    conditions: tuple[str, ...] = ()
    row: str | None = None
    """Its label. With None, one is picked."""
    rows: tuple[str, ...] = ()
    """The labels of them all, as the first release's papers named a node."""

    @property
    def hangs_on_root(self) -> bool:
        return not self.conditions and not self.rows


@dataclass(frozen=True)
class Request:
    """A question or a part, with the keys that it has in exam.toml."""

    asks: str
    of: tuple[str, ...] = ()
    at: Place | None = None
    row: Mapping[str, str] | None = None
    text: str | None = None
    answer: str | None = None
    marks: float | None = None
    lines: int | None = None
    key: str = _ASK
    """Where the teacher wrote it."""
    round: int | None = None


@dataclass(frozen=True)
class Numbered:
    """All that stands under one number. Each request gives one lettered part or more."""

    requests: tuple[Request, ...]
    stem: str | None = None


@dataclass(frozen=True)
class Blueprint:
    questions: tuple[Numbered, ...]

    @staticmethod
    def of(*requests: Request) -> "Blueprint":
        return Blueprint(tuple(Numbered((request,)) for request in requests))

    @property
    def requests(self) -> Iterator[Request]:
        return (request for question in self.questions for request in question.requests)


class UnaskableError(TutorError):
    """A request that this table cannot answer."""

    def __init__(self, request: Request, name: str, problem: Message) -> None:
        self.problem = problem
        self.key = f"{request.key}.{name}" if request.key != Request.key else f"{request.key} {request.asks}"
        super().__init__(Message("asking.fault", key=self.key, problem=problem))
