"""A file as text for the page's box, and that text as a grid with the role of each column."""

import csv
import io
from collections.abc import Mapping
from typing import Any

from tutor.assignment import read_options
from tutor.browser.controls import ROLES, cell_of
from tutor.browser.request import PageRequest, saved
from tutor.dataset import Dataset
from tutor.examples import EXAMPLES
from tutor.messages import TutorError
from tutor.options import READING, checked
from tutor.table import GUESSED_ROLES, ReadOptions, read_grid
from tutor.table.formats import is_workbook
from tutor.table.formats.text import decode
from tutor.table.grid import Grid

_MOST_ROWS = 60


def open_file(request: PageRequest, result: dict[str, Any]) -> None:
    """A workbook becomes the text that copying its cells would give, so that she can correct it in the box."""
    file = request.fields["file"]
    name, data = saved(file), bytes(file["data"])
    if not is_workbook(data):
        result["text"], notices = decode(data, name, file.get("encoding") or None)
        request.listener.notify(notices)
        return
    from tutor.table.formats.workbook import sheet_names

    grid = read_grid(name, ReadOptions(sheet=file.get("sheet") or None, no_header=True))
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(grid.rows)
    result |= {"text": text.getvalue(), "sheets": sheet_names(data)}
    request.listener.notify(grid.notices)


def read(request: PageRequest, result: dict[str, Any]) -> None:
    """The grid is given even when a cell is at fault, so that the page can point at it."""
    example = EXAMPLES.get(request.fields["table"].get("example"))
    reading = read_options(checked(request.options))
    grid = read_grid(example.path if example else request.table, reading)
    result["options"] = _fitting(request.fields["options"], grid)
    request = PageRequest({**request.fields, "options": result["options"]}, request.listener)
    roles, line = {}, None
    try:
        request.listener.notify(n for n in request.assignment.notices if getattr(n, "key", "") not in GUESSED_ROLES)
        roles = _roles(request.assignment.dataset, grid)
    except TutorError as error:
        roles = {name: role for role in ROLES for name in _names(result["options"].get(role))}
        line = cell_of(error.args[0])[0]
        raise
    finally:
        rows = [
            [n, row]
            for k, (n, row) in enumerate(zip(grid.lines, grid.rows, strict=True))
            if k < _MOST_ROWS or n == line
        ]
        columns = [{"name": name, "role": roles.get(name, "")} for name in grid.header]
        result["grid"] = {"columns": columns, "rows": rows, "more": len(grid.rows) - len(rows)}


def _names(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


def _every(role: str) -> tuple[str, ...]:
    return ("all",) if role in ("categorical", "numeric") else ()


def _fitting(options: Mapping[str, Any], grid: Grid) -> dict[str, Any]:
    """Without the roles of columns that an earlier table had."""
    kept = {
        role: [name for name in _names(options.get(role)) if name in (*grid.header, *_every(role))] for role in ROLES
    }
    roles = {role: names[0] if READING[role].kind == "text" else names for role, names in kept.items() if names}
    unlabelled = (
        {"id": "none"}
        if options.get("id") == "none" and (kept["numeric"] or kept["categorical"] or kept["target"])
        else {}
    )
    return {name: value for name, value in options.items() if name not in ROLES} | unlabelled | roles


def _roles(dataset: Dataset, grid: Grid) -> dict[str, str]:
    roles = dict.fromkeys(grid.header, "ignore")
    roles |= {column.name: "numeric" if column.numeric else "categorical" for column in dataset.features}
    roles[dataset.target.name] = "target"
    if dataset.label_column is not None:
        roles[dataset.label_column or grid.header[0]] = "id"
    if weights := dataset.weights:
        roles |= dict.fromkeys(weights.columns, "class_counts" if weights.by_class else "weight")
    return roles
