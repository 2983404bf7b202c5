"""What a teacher wants asked, before there is a table to ask it about."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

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
    marks: float | None = None
    lines: int | None = None
    key: str = _ASK
    """Where the teacher wrote it."""
    round: int | None = None
    as_choice: bool = False
    own: Mapping[str, object] = field(default_factory=dict)
    """The keys that only its kind knows, as she typed them."""

    @property
    def wording(self) -> str:
        """Her text, for a kind that has none of its own."""
        if not self.text:
            raise UnaskableError(self, "text", Message("asking.no_text"))
        return self.text

    def texts(self, name: str, value: object = None) -> tuple[str, ...]:
        """One of its own keys, or this part of it: a text or a list of them. Numbers count as text."""
        value = self.own.get(name, []) if value is None else value
        items = value if isinstance(value, list) else [value]
        if not all(type(item) in (str, int, float) for item in items):
            raise UnaskableError(self, name, Message("toml.not_text"))
        return tuple(str(item).strip() for item in items)


@dataclass(frozen=True)
class Numbered:
    """All that stands under one number. Each request gives one lettered part or more."""

    requests: tuple[Request, ...]
    stem: str | None = None


@dataclass(frozen=True)
class Blueprint:
    questions: tuple[Numbered, ...]
    first: int = 1
    """The number of its first question, which follows those of earlier sections."""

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
