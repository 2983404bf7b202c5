"""What a caller may say about a table."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol


@dataclass(frozen=True)
class ReadOptions:
    """The reading flags as typed: an item of a tuple may itself be a comma-separated list."""

    target: str | None = None
    id: str | None = None
    """The column of row labels, or "none"."""
    ignore: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None
    """Either "point" or "comma"."""
    keep_case: bool = False
    merge_case: bool = False
    separator: str | None = None
    header: bool = False
    no_header: bool = False
    columns: tuple[str, ...] = ()
    transpose: bool = False
    no_transpose: bool = False
    weight: str | None = None
    class_counts: tuple[str, ...] = ()


class DataFrame(Protocol):
    """As much of a pandas DataFrame as is used, so that pandas need not be imported."""

    @property
    def columns(self) -> Any: ...

    @property
    def index(self) -> Any: ...

    def __getitem__(self, name: Any, /) -> Any: ...


class File(NamedTuple):
    """One that is already in memory."""

    data: bytes
    name: str


Source = str | os.PathLike[str] | File | Iterable[Mapping[Any, object]] | DataFrame
"""A path ("-" is standard input), a file in memory, rows of dicts, or a DataFrame."""
