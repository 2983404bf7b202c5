"""`tutor.solve`, and the solution that it returns."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from tutor.api.keywords import for_python, keywords, naming_keywords
from tutor.api.listener import Listener
from tutor.assignment import Assignment, prepare_to_solve
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Working
from tutor.document import templates as template_files
from tutor.document.wording import language_of
from tutor.messages import Message
from tutor.options import SOLVING, checked, format_names
from tutor.pages.formats import SOLUTION_FORMATS, Output, Saving, file_name, require
from tutor.pages.solution import Pages
from tutor.stored.record import to_json
from tutor.table import Source
from tutor.writers.github import crowded
from tutor.writers.html.notebook import inline_page

Folder = str | os.PathLike[str] | None


class Solution:
    """A tree with all its working. `solve` makes one."""

    def __init__(
        self,
        assignment: Assignment,
        working: Working,
        templates: Folder = None,
        typed: Callable[[Any], object] | None = None,
    ) -> None:
        """`typed` gives a prediction the type of a fitted model's own."""
        self._typed = typed
        self._assignment = assignment
        self._working = working
        self._templates = templates

    @property
    def root(self) -> Node:
        """The root of the final tree or, in an ensemble, of the first."""
        return self._working.first_tree.root

    @property
    def predictions(self) -> tuple[object, ...]:
        """A class, or a Fraction, for each row given as `predict`."""
        predictions = self._working.predicted.predictions if self._working.predicted else []
        return tuple(map(self._typed, predictions) if self._typed else predictions)

    @property
    def notices(self) -> tuple[str, ...]:
        """What was decided while reading the tables."""
        return for_python(self._assignment.notices)

    @naming_keywords()
    def _pages(
        self, lang: str = "auto", detail: str = "auto", title: str | None = None, templates: Folder = None, **style: Any
    ) -> Pages:
        library, own = template_files.load(templates or self._templates), self._assignment
        return Pages(self._working, library, lang, detail, title, own.example, replace(own.style, **checked(style)))

    def to_markdown(
        self,
        *,
        lang: str = "auto",
        detail: str = "auto",
        title: str | None = None,
        templates: Folder = None,
        ideas: bool | None = None,
        exact: bool | None = None,
    ) -> str:
        return self._pages(lang, detail, title, templates, ideas=ideas, exact=exact).markdown()

    def to_html(
        self,
        *,
        lang: str = "auto",
        detail: str = "auto",
        title: str | None = None,
        templates: Folder = None,
        ideas: bool | None = None,
        exact: bool | None = None,
    ) -> str:
        """A whole page that needs no network."""
        return self._pages(lang, detail, title, templates, ideas=ideas, exact=exact).html()

    def to_svg(self, *, lang: str = "auto") -> str:
        return self._pages(lang).svg()

    def to_json(self) -> str:
        return to_json(self._working).decode()

    @naming_keywords()
    def files(
        self,
        formats: str | Iterable[str] = "html",
        *,
        lang: str = "auto",
        detail: str = "auto",
        title: str | None = None,
    ) -> dict[str, bytes]:
        """In any formats of `tree-tutor solve`, by each file's name."""
        require(wanted := format_names(formats, SOLUTION_FORMATS))
        pages, stem, files = self._pages(lang, detail, title), self._working.dataset.name, dict[str, bytes]()
        for format in wanted:
            output = pages.output(format, Saving(stem))
            files |= {file_name(stem, format): output.content, **output.beside}
        return files

    def __repr__(self) -> str:
        return self._pages().text()

    def _repr_html_(self) -> str:
        return inline_page(self._pages().document)

    def _repr_markdown_(self) -> str:
        return self.to_markdown()


@keywords(SOLVING)
def solve(table: Source, **options: Any) -> Solution:
    """Work out the tree of a table: a path, an example's name, rows of dicts or a DataFrame.

    Each keyword is the flag of `tree-tutor solve` with that name, and None leaves it at its default.
    Raises TutorError for anything that the caller can mend.
    """
    assignment = prepare_to_solve(table, options)
    return Solution(assignment, assignment.work(), options.get("templates"))


def solution_files(
    assignment: Assignment, formats: Mapping[str, Saving], options: Mapping[str, Any], listener: Listener
) -> tuple[dict[str, Output], Callable[[], str]]:
    """The solution in each format, and what gives its tree as plain text."""
    given = checked(options)
    if given.get("lang", "auto") == "auto":
        given["lang"] = language_of(assignment.dataset, otherwise=listener.lang)
    require(formats)
    listener.read(assignment)
    solution = Solution(assignment, assignment.work(listener.progress))
    pages = solution._pages(**{name: given[name] for name in ("lang", "detail", "title", "templates") if name in given})
    return written(pages, formats, listener)


def written(
    pages: Pages, formats: Mapping[str, Saving], listener: Listener
) -> tuple[dict[str, Output], Callable[[], str]]:
    def content(format: str) -> Output:
        listener.progress(Message("progress.writing", format=format), 0)
        return pages.output(format, formats[format], listener.progress)

    files = {format: content(format) for format in formats}
    listener.notify(crowded({file_name("", format): file.content for format, file in files.items()}))
    return files, pages.text
