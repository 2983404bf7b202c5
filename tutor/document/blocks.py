"""What a document consists of. Markdown gives the plain blocks, and pages make the others as objects."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

from tutor.document.pictures.boxes import Box
from tutor.document.pictures.shapes import Picture
from tutor.document.steps import ContentsEntry, Step
from tutor.document.text import Phrases, Text, text, words
from tutor.document.widths import is_wide

# In em.
_PAGE, _WIDEST_CELL, _PADDING = 50, 12, 1.5
Cell = Text | Phrases


class Block:
    """A part of a document that stands on lines of its own."""


Blocks = Sequence[Block]


@dataclass(frozen=True)
class Heading(Block):
    level: int
    text: Text


@dataclass(frozen=True)
class Paragraph(Block):
    text: Text

    @property
    def leads_in(self) -> bool:
        """Whether it belongs on the page of what follows."""
        return any(isinstance(end, str) and end.endswith((":", "：")) for end in self.text.inlines[-1:])


@dataclass(frozen=True)
class Items(Block):
    start: int | None
    """The first item's number, or None for bullets."""
    items: Sequence[Blocks]
    tight: bool = True
    """Whether the items follow each other with no space between them."""


@dataclass(frozen=True)
class Equation(Block):
    """A displayed formula."""

    tex: str


@dataclass(frozen=True)
class Quote(Block):
    blocks: Blocks


@dataclass(frozen=True)
class Centred(Block):
    """Headings and paragraphs, such as a paper's title."""

    blocks: Blocks


@dataclass(frozen=True)
class Code(Block):
    source: str
    language: str = ""


@dataclass(frozen=True)
class Divider(Block):
    """A line across the page."""


@dataclass(frozen=True)
class Html(Block):
    """Lines of a template that start with `<`. A tag may open in one such block and close in a later one."""

    source: str


@dataclass(frozen=True)
class Section(Block):
    """A node's working, a question or a slide."""

    id: str
    kind: str
    blocks: Blocks
    entry: ContentsEntry | None = None


@dataclass(frozen=True)
class AnswerBox(Block):
    lines: int


@dataclass(frozen=True)
class Task(Block):
    """A question or a part of one, for LaTeX's exam class, which numbers it and shows or hides its solution."""

    prompt: Blocks
    marks: float | None = None
    choices: Sequence[tuple[Text, bool]] = ()
    """Each with whether it is right."""
    parts: Sequence[Task] = ()
    solution: Blocks = ()
    lines: int = 0
    """Of room to answer in."""


@dataclass(frozen=True)
class PageBreak(Block):
    restart: bool = False
    """Whether another document starts here, whose pages count from 1."""
    fresh_sheet: bool = False


class SealLine(NamedTuple):
    """A 密封线, which runs up the inner margin so that binding hides who wrote the paper."""

    fields: str
    """The blanks for her name and number. They stand outside the line, on the front of each sheet."""
    warning: str


@dataclass(frozen=True)
class RunningHead(Block):
    """The line at the top of each printed page of its document."""

    text: str
    sheets: bool = False
    """Whether the document is handed out alone, and so starts a fresh sheet when printed on both sides."""
    seal: SealLine | None = None


class Note(Block):
    def __init__(self, words: object) -> None:
        self.text = text(words)


class SpeakerNotes(Block):
    """What to say at a slide. Only a deck has these."""

    def __init__(self, words: object) -> None:
        self.text = text(words)


class Fold(NamedTuple):
    """What a table's row opens to on a screen. It is worked only for the formats that have one."""

    id: str
    step: Callable[[], Step]


class Table(Block):
    """`kind` is its class, and `folds` go by the row's place. Numeric columns are set to the right.

    The last column of the kinds `data` and `labelled` stays in view, and so does the second of `candidates`.
    A `grid` is to be written in: it has a line round each cell, and even columns across the page.
    `lit` has the places of the rows that a slide points to. `starts` has those that begin a group, if rows are grouped.
    """

    def __init__(
        self,
        header: Iterable[object],
        numeric: Sequence[bool],
        rows: Iterable[Iterable[object]],
        kind: str = "",
        folds: Mapping[int, Fold] | None = None,
        centred: Sequence[int] = (),
        lit: Collection[int] = (),
        starts: Sequence[int] = (),
    ) -> None:
        self.header, *self.rows = ([c if isinstance(c, Phrases) else text(c) for c in row] for row in (header, *rows))
        self.numeric, self.kind, self.folds, self.lit = numeric, kind, folds or {}, lit
        self.starts = starts
        self.alignments = ["right" if x else "center" if k in centred else "left" for k, x in enumerate(numeric)]

    @property
    def groups(self) -> list[range]:
        """The places of each group's rows. Without `starts`, all are one."""
        starts = self.starts or [0]
        return list(map(range, starts, [*starts[1:], len(self.rows)]))

    def parts(self) -> list[Table]:
        """Columns that no page has room for are parted. Each part repeats the row labels and the classes."""
        if self.kind != "data":
            return [self]
        widths = [_least_width(cells) for cells in zip(self.header, *self.rows, strict=True)]
        groups: list[list[int]] = [[]]
        for column in range(1, len(widths) - 1):
            if groups[-1] and sum(widths[k] for k in (0, *groups[-1], column, -1)) > _PAGE:
                groups.append([])
            groups[-1].append(column)
        return [self._only([0, *group, -1]) for group in groups] if groups[1:] else [self]

    def _only(self, columns: list[int]) -> Table:
        pick = itemgetter(*columns)
        return Table(pick(self.header), pick(self.numeric), map(pick, self.rows), self.kind)


def _least_width(cells: Iterable[Cell]) -> float:
    """With the cells wrapped. The stylesheet breaks a word that is longer than the widest cell."""
    found = {word for cell in cells for word in words(cell.inlines).split()}
    widths = (sum(1 if is_wide(char) else 0.6 for char in word) for word in found)
    return min(max(widths, default=0), _WIDEST_CELL) + _PADDING


class TreeFigure(Block):
    def __init__(self, boxes: list[Box], caption: object) -> None:
        self.boxes, self.caption = boxes, text(caption)


class Chart(Block):
    """Mermaid has no free shapes, so Markdown has `table` or `bars` in its place. `left_out` says what it lacks."""

    def __init__(
        self,
        picture: Picture,
        caption: object,
        x_title: str = "",
        y_title: str = "",
        bars: Sequence[tuple[str, float]] = (),
        table: Table | None = None,
        left_out: object = None,
    ) -> None:
        self.picture, self.caption, self.left_out = picture, text(caption), text(left_out or "")
        self.x_title, self.y_title, self.bars, self.table = x_title, y_title, bars, table


def nested(blocks: Blocks, prefix: str) -> Blocks:
    """For a place under a heading beside others like them: their headings a level lower, and their ids their own."""

    def one(block: Block) -> Block:
        match block:
            case Heading(level, words):
                return Heading(level + 1, words)
            case Section(id, kind, inner):
                return Section(prefix + id, kind, nested(inner, prefix))
            case TreeFigure():
                return TreeFigure(
                    [replace(box, link=box.link and prefix + box.link) for box in block.boxes], block.caption
                )
        return block

    return list(map(one, blocks))
