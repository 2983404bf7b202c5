"""What a view makes: a template's name and the finished parts that it sets out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple
from unicodedata import east_asian_width

from markupsafe import Markup

from tutor.document.pictures import shapes
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Step

# In em.
_PAGE, _WIDEST_CELL, _PADDING = 50, 12, 1.5


class Block:
    """A part that each format writes in its own way, by the macro in templates/formats that has the class's name."""


class Fold(NamedTuple):
    """What a table's row opens to on a screen. It is worked only for the formats that have one."""

    id: str
    step: Callable[[], Step]


@dataclass(frozen=True)
class Table(Block):
    header: Sequence[object]
    numeric: Sequence[bool]
    rows: Sequence[Sequence[object]]
    kind: str = ""
    """Its class. The last column of `data` or `labelled` stays in view, and so does the second of `candidates`."""
    folds: Mapping[int, Fold] = field(default_factory=dict)
    """By the row's place."""

    def parts(self) -> list[Table]:
        """Columns that no page has room for are parted. Each part repeats the row labels and the classes."""
        if self.kind != "data":
            return [self]
        widths = [_least_width(map(str, cells)) for cells in zip(self.header, *self.rows, strict=True)]
        groups: list[list[int]] = [[]]
        for column in range(1, len(widths) - 1):
            if groups[-1] and sum(widths[k] for k in (0, *groups[-1], column, -1)) > _PAGE:
                groups.append([])
            groups[-1].append(column)
        return [self._only([0, *group, -1]) for group in groups] if groups[1:] else [self]

    def _only(self, columns: list[int]) -> Table:
        pick = itemgetter(*columns)
        return Table(pick(self.header), pick(self.numeric), list(map(pick, self.rows)), self.kind)


def _least_width(cells: Iterable[str]) -> float:
    """With the cells wrapped. The stylesheet breaks a word that is longer than the widest cell."""
    words = {word for cell in cells for word in cell.split()}
    widths = (sum(1 if east_asian_width(char) in "WF" else 0.6 for char in word) for word in words)
    return min(max(widths, default=0), _WIDEST_CELL) + _PADDING


@dataclass(frozen=True)
class TreeFigure(Block):
    boxes: list[Box]
    caption: Markup


@dataclass(frozen=True)
class Chart(Block):
    picture: shapes.Picture
    caption: Markup
    x_title: str
    y_title: str
    bars: Sequence[tuple[str, float]]
    """What Markdown draws in its place, since Mermaid has no free shapes."""
    table: Table | None = None
    """Or what it sets out in its place."""
    left_out: Markup | None = None
    """What the drawing lacks, which follows its caption."""


@dataclass(frozen=True)
class Note(Block):
    text: Markup


@dataclass(frozen=True)
class RunningHead(Block):
    """The line at the top of each printed page of its document."""

    text: str
    sheets: bool = False
    """Whether the document is handed out alone, and so starts a fresh sheet when printed on both sides."""
