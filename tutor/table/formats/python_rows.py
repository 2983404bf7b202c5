"""Rows written as Python lists, as blog posts print them."""

import ast
import re
import warnings

from tutor.messages import refusal
from tutor.table.grid import Record, StoredNumber, place

_START = re.compile(
    r"""(?:\s++|#.*+|```.*+)*+(?:\w+ *= *)?(?:[\[(](?:\s++|#.*+)*+[\[(]|\[ *['"]|\[[^][\n]*,[^][\n]*\],?\n)"""
)
_MAX_LENGTH = 1_000_000
"""Python's parser takes some hundred times the text's size."""


def is_python_rows(text: str) -> bool:
    return bool(_START.match(text))


def python_rows(text: str, name: str) -> list[Record]:
    """A list of lists, which may be assigned to a name, or a list on each line. Nothing is run."""
    if len(text) > _MAX_LENGTH:
        raise refusal("table.text.python", place=name)
    try:
        with warnings.catch_warnings(action="ignore"):  # of a backslash that escapes nothing
            statements = ast.parse(re.sub(r"(?m)^[ \t]+|^```.*", "", text)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise refusal("table.text.python", place=place(name, getattr(error, "lineno", None) or 1)) from None
    rows: list[ast.AST] = []
    for statement in statements:
        value = getattr(statement, "value", None) or statement
        items = getattr(value, "elts", [])
        if isinstance(statement, ast.Assign) and rows:  # such as a list of the columns' names, which is no row
            raise refusal("table.text.python", place=place(name, statement.lineno))
        rows += items if items and all(hasattr(item, "elts") for item in items) else [value]
    return [_record(row, name) for row in rows]


def _record(row: ast.AST, name: str) -> Record:
    line = getattr(row, "lineno", 1)
    try:
        values = ast.literal_eval(row) if isinstance(row, ast.List | ast.Tuple) else None
    except (ValueError, TypeError):
        values = None
    if values is None or not all(value is None or isinstance(value, str | int | float) for value in values):
        raise refusal("table.text.python", place=place(name, line))
    return Record(line, [StoredNumber(v) if type(v) in (int, float) else "" if v is None else str(v) for v in values])
