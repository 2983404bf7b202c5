"""A textbook's method, rounding, symbols and terms, from its file in templates/books."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from tutor.messages import TEMPLATES, laid_over, refusal

_DEFAULT = "default"
_FREE = ("settings", "methods", "terms")
"""Tables whose keys are not those of the default book."""


@dataclass(frozen=True, eq=False)
class Book:
    ideas: bool
    """Whether a solution opens with the ideas."""
    every_cut: bool
    """Whether each cut point is a row of the comparison, with the labels of its branches' rows."""
    decrease: bool
    """Whether a Gini index or an error is chosen by its largest decrease, and not by the least that is left."""
    works: Sequence[str]
    """The columns of its own examples that it works first. A page works the first of these that its table has."""
    rounds_each_step: bool
    """Whether its printed gains come from rounded figures, although our pages in its notation round nothing."""
    symbols: Mapping[str, Any]
    settings: Mapping[str, Any] = field(default_factory=dict)
    methods: Mapping[str, Any] = field(default_factory=dict)
    terms: Mapping[str, Any] = field(default_factory=dict)

    def options(self, method: str | None) -> dict[str, Any]:
        """The book's settings, with its own reading of the method that the user chose."""
        return {**self.settings, **self.methods.get(method or self.settings.get("method", ""), {})}

    def symbols_for(self, measure: str) -> dict[str, Any]:
        return {**self.symbols, **self.symbols[measure]}

    def terms_for(self, lang: str, criterion: str) -> dict[str, str]:
        terms = self.terms.get(lang, {})
        return {name: term for name, term in (terms | terms.get(criterion, {})).items() if isinstance(term, str)}


def names(templates: str | os.PathLike[str] | None = None) -> list[str]:
    folders = [TEMPLATES, *([Path(templates)] if templates else [])]
    return sorted({path.stem for folder in folders for path in folder.glob("books/*.toml")} - {_DEFAULT})


def load(name: str, templates: str | os.PathLike[str] | None = None) -> Book:
    """A user's file is laid over the built-in one of its name, if there is one."""
    if name not in (known := names(templates)):
        raise refusal("books.unknown", name=repr(name), names=known)
    entries = _entries(TEMPLATES / "books" / f"{_DEFAULT}.toml")
    for path in (Path(folder, "books", f"{name}.toml") for folder in (TEMPLATES, templates) if folder):
        if path.is_file():
            entries = laid_over(entries, _checked(_entries(path), entries, path))
    return Book(**entries)


@cache
def default() -> Book:
    return Book(**_entries(TEMPLATES / "books" / f"{_DEFAULT}.toml"))


@dataclass(frozen=True)
class Style:
    """How a solution is written, whatever it says."""

    book: Book = field(default_factory=default)
    ideas: bool | None = None
    """None leaves it to the book and the detail."""
    exact: bool = False
    work: str | None = None
    """The column to work in full."""


def _entries(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise refusal("books.unreadable", file=path, reason=error) from error


def _checked(entries: dict[str, Any], base: Mapping[str, Any], path: Path, prefix: str = "") -> dict[str, Any]:
    """Each key is one of the default book's, with a value of the same type. A measure may have any symbol."""
    for key, value in entries.items():
        model = {} if not prefix and key in _FREE else base.get(key, default().symbols.get(key) if prefix else None)
        if type(value) is not type(model):
            raise refusal("books.key", file=path, key=prefix + key)
        if isinstance(value, dict) and key not in _FREE:
            _checked(value, base[key], path, f"{prefix}{key}.")
    return entries
