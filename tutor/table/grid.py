"""Cells, before any column has a type or a role."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import NamedTuple

from tutor.messages import Message
from tutor.table.spelling import short

Form = Callable[[Sequence[str]], bool]
"""Knows the header of a sheet that is filled in by hand, whose rows may end early or have notes beside them."""


class Layout(NamedTuple):
    """What is known of a table before it is read."""

    expected: Sequence[str] = ()
    """The features of the training table, if this one is to be tried on its tree."""
    form: Form | None = None
    separator: str | None = None
    names: Sequence[str] | None = None
    """For a table with no header. If empty, the columns are lettered."""
    transpose: bool = False
    header: bool = False
    """Whether the first row is known to hold the column names."""
    upright: bool = False
    """Whether the table is known not to be sideways."""
    unused_formulas: bool = False
    """Whether it may have formulas that nothing reads, such as totals. One with no stored value is then read as `=`."""

    @property
    def plain(self) -> bool:
        return self.names is None and not self.transpose


class StoredNumber(str):
    """A cell that its source held as a number, so that no choice of decimal mark applies to it."""

    __slots__ = ()


class Multiline(str):
    """A cell's clean text, which keeps the lines and the indentation that it had."""

    typed: str


def as_typed(cell: str) -> str:
    return cell.typed if isinstance(cell, Multiline) else str(cell)


class Record(NamedTuple):
    """A row as the file has it, which may yet prove to be a title or the header."""

    line: int
    cells: Sequence[str]


@dataclass(frozen=True)
class Grid:
    """A rectangle of clean text under a header. Only the first column's name can be blank."""

    name: str
    """What messages call the source."""
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    """Each row's number as the user sees it."""
    notices: tuple[str, ...] = ()
    declared_numeric: Mapping[str, bool] = field(default_factory=dict)
    """For the columns whose type the source declares, whether they are numeric."""
    declared_label: str | None = None
    """The column that the source sets apart as its row labels."""
    declared_values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    declared_roles: Mapping[str, str] = field(default_factory=dict)
    """For the columns whose role the source declares, the option that would give it."""
    separator: str | None = None

    def after(self, notices: Sequence[str]) -> "Grid":
        """With these notices before its own."""
        return replace(self, notices=(*notices, *self.notices))

    def column(self, name: str) -> "Cells":
        return Cells(self, name, tuple(map(itemgetter(self.header.index(name)), self.rows)))


@dataclass(frozen=True)
class Cells:
    """One column of a grid."""

    grid: Grid
    name: str
    texts: tuple[str, ...]

    def place(self, text: str) -> Message:
        """Where `text` first stands."""
        return place(self.grid.name, self.grid.lines[self.texts.index(text)], self.name)


def place(file: str, row: int, column: str | int | None = None) -> Message:
    """A row or a cell, for the slot `place` of a message. A column with no name is given by its index."""
    if column is None:
        return Message("table.place.row", file=file, row=row)
    if isinstance(column, int):
        return Message("table.place.lettered", file=file, row=row, column=column_letters(column))
    return Message("table.place.cell", file=file, row=row, column=short(column))


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column: A for 0, AA for 26."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
