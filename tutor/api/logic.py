"""`tutor.logic`: the tree of a Boolean formula."""

from collections.abc import Mapping
from typing import Any

from tutor import books
from tutor.api.keywords import keywords
from tutor.api.solution import Solution
from tutor.assignment import Assignment
from tutor.calculator.settings import LIKE_ID3, resolve
from tutor.given.formula import read_formula
from tutor.messages import flag
from tutor.options import LOGIC, SETTINGS, checked
from tutor.table import find_name, split_names


def prepare_formula(text: str, options: Mapping[str, Any]) -> Assignment:
    """Its truth table, to be solved with the smallest tree beside it. A book gives only its notation."""
    given, formula = checked(options), read_formula(text)
    names = formula.variables
    prefer = tuple(find_name(name, names, flag("prefer")) for name in split_names(given.get("prefer", ()), names))
    own = {name: given[name] for name in LOGIC if name in given and name in SETTINGS}
    settings = resolve(LIKE_ID3 | own | {"prefer": prefer, "smallest": True})
    book = books.load(given["book"], given.get("templates")) if "book" in given else books.default()
    style = books.Style(book, given.get("ideas"), given.get("exact", False))
    return Assignment(formula.table, settings, None, None, None, (), style, formula=formula.text)


@keywords(LOGIC)
def logic(formula: str, **options: Any) -> Solution:
    """Work the truth table of a formula such as "(A and B) or not C" by ID3, and find its smallest tree.

    The formula is parsed and never run. Raises TutorError, which points at the place of a fault.
    """
    assignment = prepare_formula(formula, options)
    return Solution(assignment, assignment.work(), options.get("templates"))
