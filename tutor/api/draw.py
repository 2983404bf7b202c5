"""`tutor.draw`: a tree that comes with no table."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tutor.api.keywords import keywords
from tutor.api.listener import Listener
from tutor.api.solution import Solution, written
from tutor.assignment import Assignment, read_options
from tutor.books import Style
from tutor.calculator.bare_tree import BareTree
from tutor.document.wording import language_of
from tutor.given import TreeSource, is_file
from tutor.given.bare import read_bare_tree
from tutor.messages import refusal
from tutor.options import DRAWING, checked
from tutor.pages.drawing import DrawingPages
from tutor.pages.formats import Output, Saving, require
from tutor.pages.solution import Pages
from tutor.stored.drawing import drawing_json
from tutor.table import read_rows


@dataclass(frozen=True, kw_only=True)
class TreeAssignment(Assignment):
    tree: BareTree


def prepare_tree(source: TreeSource, options: Mapping[str, Any]) -> TreeAssignment:
    given = checked(options)
    if isinstance(source, str) and source == "-" == str(given.get("predict")):
        raise refusal("options.two_inputs")
    tree = read_bare_tree(source, given.get("target"), given.get("digits"))
    if "predict" in given:
        rows = read_rows(given["predict"], tree.columns, read_options(given), need_target=False)
        notices = tuple(notice for notice in rows.notices if getattr(notice, "key", "") != "table.rows.unseen")
        tree = replace(tree, rows=replace(rows, notices=notices))
    sources = (source if is_file(source) else None, given.get("predict"))
    files = tuple(Path(name) for name in sources if isinstance(name, str | os.PathLike))
    return TreeAssignment(tree.working.dataset, tree.settings, None, tree.rows, None, files, Style(), tree=tree)


class Drawing(Solution):
    """A tree's picture, rules, formula and regions. `draw` makes one."""

    def __init__(self, assignment: TreeAssignment, templates: str | None = None) -> None:
        super().__init__(assignment, assignment.tree.working, templates)
        self._tree = assignment.tree

    @property
    def formula(self) -> str | None:
        """If the tree is Boolean."""
        return self._tree.formula

    @property
    def predictions(self) -> tuple[object, ...]:
        """A class, or a Fraction, for each row given as `predict`. None where the tree has no branch for the row."""
        return tuple(route.prediction for route in self._tree.routes)

    def _pages(self, *arguments: Any, **options: Any) -> Pages:
        usual = super()._pages(*arguments, **options)
        return DrawingPages(usual.working, usual.templates, usual.lang, title=usual.title, tree=self._tree)

    def to_json(self) -> str:
        return drawing_json(self._tree).decode()


@keywords(DRAWING)
def draw(tree: TreeSource, **options: Any) -> Drawing:
    """Set out a tree that has no table: a path, text with a line break in it, or nested dictionaries.

    Each keyword is the flag of `tree-tutor draw` with that name. Raises TutorError for a tree that cannot be read.
    """
    return Drawing(prepare_tree(tree, options), options.get("templates"))


def drawing_files(
    assignment: TreeAssignment, formats: Mapping[str, Saving], options: Mapping[str, Any], listener: Listener
) -> tuple[dict[str, Output], Callable[[], str]]:
    """As `solution_files` gives them."""
    given = checked(options)
    require(formats)
    listener.notify(assignment.notices)
    if (lang := given.get("lang", "auto")) == "auto":
        lang = language_of(assignment.dataset, otherwise=listener.lang)
    return written(
        Drawing(assignment, given.get("templates"))._pages(lang, title=given.get("title")), formats, listener
    )
