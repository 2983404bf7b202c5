"""A file as text for the page's box, and that text as a grid with the role of each column."""

import csv
import io
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tutor.assignment import read_options
from tutor.browser.controls import ROLES
from tutor.browser.request import PageRequest
from tutor.dataset import Dataset
from tutor.examples import EXAMPLES
from tutor.messages import Message, TutorError
from tutor.options import READING, checked
from tutor.table import GUESSED_ROLES, File, ReadOptions, read_grid
from tutor.table.columns import ColumnReader
from tutor.table.formats import is_workbook
from tutor.table.formats.text import decode
from tutor.table.grid import Grid
from tutor.table.spelling import quote, short

_MOST_ROWS = 60


def open_file(request: PageRequest, result: dict[str, Any]) -> None:
    """A workbook becomes the text that copying its cells would give, so that she can correct it in the box."""
    file = request.fields["file"]
    name, data = file["name"], bytes(file["data"])
    if not is_workbook(data):
        result["text"], notices = decode(data, name, file.get("encoding") or None)
        request.listener.notify(notices)
        return
    from tutor.table.formats.workbook import sheet_names

    grid = read_grid(File(data, name), ReadOptions(sheet=file.get("sheet") or None, no_header=True))
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(grid.rows)
    sheets = sheet_names(data)
    read = str(grid.name.slots["sheet"]) if isinstance(grid.name, Message) else ""
    result |= {"text": text.getvalue(), "sheets": sheets, "sheet": next((s for s in sheets if quote(s) == read), "")}
    request.listener.notify(grid.notices)


def read(request: PageRequest, result: dict[str, Any]) -> None:
    """The grid is given even when a cell is at fault, so that the page can point at it."""
    example = EXAMPLES.get(request.fields["table"].get("example"))
    reading = read_options(
        checked({name: value for name, value in request.fields["options"].items() if name in READING})
    )
    reading = replace(reading, encoding="utf-8")
    grid = read_grid(example.path if example else request.table, reading)
    result["options"] = _fitting(request.fields["options"], grid)
    request.fields = {**request.fields, "options": result["options"]}
    roles, faulty = {}, set[tuple[int, str]]()
    try:
        request.listener.notify(n for n in request.assignment.notices if getattr(n, "key", "") not in GUESSED_ROLES)
        roles = _roles(request.assignment.dataset, grid)
    except TutorError as error:
        roles = {name: role for role in ROLES for name in _names(result["options"].get(role))}
        faulty = _faulty(error, grid, reading)
        raise
    finally:
        shown = {*grid.lines[:_MOST_ROWS], *sorted({line for line, _ in faulty})[:_MOST_ROWS]}
        rows = [[line, row] for line, row in zip(grid.lines, grid.rows, strict=True) if line in shown]
        columns = [{"name": name, "role": roles.get(name, "")} for name in grid.header]
        result["grid"] = {"columns": columns, "rows": rows, "more": len(grid.rows) - len(rows)}
        result["grid"]["faulty"] = sorted([line, name] for line, name in faulty if line in shown)


def _faulty(error: TutorError, grid: Grid, reading: ReadOptions) -> set[tuple[int, str]]:
    """The cells that a fault in this table names, and all that are at fault in the same way."""
    said = list(error.args[0].within()) if isinstance(error.args[0], Message) else []
    if not any(message.slots.get("file") == grid.name for message in said):
        return set()
    found: set[tuple[int, str]] = set()
    for message in (message for message in said if message.cell[0] in grid.lines):
        line, column = message.cell
        for cells in (grid.column(name) for name in grid.header if column in (None, name, short(name))):
            like = {cells.texts[grid.lines.index(line)]} if column and message.key == "table.target.missing" else set()
            if message.key in ("table.value.word", "table.value.stray"):
                like = set(ColumnReader(grid, reading).split(cells)[2])
            found |= {
                (n, cells.name) for n, text in zip(grid.lines, cells.texts, strict=True) if n == line or text in like
            }
    return found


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
