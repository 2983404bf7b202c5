"""Text whose cells are parted by a mark or by spaces."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby, islice

from tutor.messages import Message, Reading, TutorError, doubt, refusal
from tutor.table.formats.header import starts_with_names, starts_with_values
from tutor.table.formats.layout import find_table
from tutor.table.grid import Grid, Layout, Record, place
from tutor.table.limits import MAX_CELL_LENGTH
from tutor.table.names import match_name
from tutor.table.spelling import quote

_EITHER_COMMA = ",，"
_GAPS = "  "
_SPACES = " "
# The earlier wins a tie: commas often stand inside the cells of a file with tabs or semicolons.
_MARKS = ("\t", ";", ",", "，", _EITHER_COMMA, "；", "|")
_SPACED_CELL = {_GAPS: r'"([^"]*)"(?!\S)|(\S+(?: \S+)*)', _SPACES: r'"([^"]*)"(?!\S)|(\S+)'}
_NAMED = {"tab": "\t", r"\t": "\t", "space": _SPACES, "aligned": _GAPS}
_FENCE_OR_RULE = re.compile(r" *(```[^`]*|~~~[\w ]*|(?=.*(---|===))[-=+|: ]+)")
_SAMPLE_ROWS = 300


def read_delimited(text: str, name: str, layout: Layout) -> Grid:
    text = text.replace("\xa0", " ").replace("\u3000", "  ")
    # Blanked, not removed, so that the rows keep their numbers.
    lines = ["" if _FENCE_OR_RULE.fullmatch(line) else line for line in text.split("\n")]
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if stated := re.fullmatch(r'(?i)"?sep=([^"])"?[,;\t ]*', lines[first]):
        separator, lines[first] = stated[1], ""
    elif layout.separator is not None:
        separator = _NAMED.get(layout.separator, layout.separator)
        if separator != _GAPS and (len(separator) != 1 or separator in '"\r\n'):
            raise refusal("table.text.separator", given=repr(separator))
    elif len(layout.expected) == 1 and match_name(lines[first], layout.expected):
        separator = "\t"  # A lone column, whose commas and spaces belong to its values.
    else:
        separator = _form_separator(lines, name, layout) or _separator(lines, name)
    records = _records(lines, separator, name)
    grid = find_table(_with_corner(records, lines, separator) if layout.plain else records, name, layout, separator)
    return replace(grid, separator=separator)


def _form_separator(lines: list[str], name: str, layout: Layout) -> str | None:
    """The mark under which a form has its header. Its answers may hold any other."""
    form = layout.form
    return form and next((m for m in _MARKS if any(form(row.cells) for row in _sample(lines, m, name))), None)


def _separator(lines: list[str], name: str) -> str:
    """The mark that parts the longest run of rows into equally many cells, or spaces where no mark makes a table."""
    lines = ["" if line.startswith("# ") else line for line in lines]
    samples = {mark: _sample(lines, mark, name) for mark in (*_MARKS, _GAPS, _SPACES)}
    runs = {mark: _longest_run(rows) for mark, rows in samples.items()}
    mark = max(_MARKS, key=lambda mark: len(runs[mark]))
    if mark in ";," and len(fitting := [m for m in ";,|" if runs[m] == samples[m] and runs[m][1:]]) > 1:
        readings = (Reading(Message("table.reading.separator", mark=quote(m)), "separator", m) for m in fitting)
        raise doubt(Message("table.doubt.separator", file=name), readings)

    spaces = max(_GAPS, _SPACES, key=lambda spaces: len(runs[spaces]))
    if len(runs[spaces]) <= max(len(runs[mark]), 1):
        return mark
    if spaces == _SPACES:  # A title may by chance have as many words as the table has columns.
        for other in mark, _GAPS:
            if _is_table(runs[other], samples[other], lines):
                return other
    # Spaces may also part the rows of a ragged CSV evenly, but its header has the mark.
    is_ragged = runs[mark] and mark[0] in lines[runs[spaces][0].line - 1] and (mark, spaces) != ("\t", _GAPS)
    return mark if is_ragged or 2 * len(runs[spaces]) < len(samples[spaces]) - 2 else spaces


def _sample(lines: list[str], separator: str, name: str) -> list[Record]:
    """The first rows, as far as they can be read."""
    rows: list[Record] = []
    with suppress(TutorError):
        rows.extend(islice(_records(lines, separator, name), _SAMPLE_ROWS))
    return list(_with_corner(iter(rows), lines, separator))


def _longest_run(rows: list[Record]) -> list[Record]:
    runs = (list(run) for width, run in groupby(rows, key=lambda row: len(row.cells)) if width > 1)
    return max(runs, key=len, default=[])


def _is_table(run: list[Record], rows: list[Record], lines: list[str]) -> bool:
    """Whether the run goes from a likely header to the last of the rows."""
    if not run[1:] or run[-1] != rows[-1]:
        return False
    return not re.search("[0-9],[0-9]", lines[run[0].line - 1]) and not starts_with_values(run)


def _with_corner(records: Iterator[Record], lines: list[str], separator: str) -> Iterator[Record]:
    """R and pandas write nothing above the row labels, so that their header is one cell short."""
    top = list(islice(records, _SAMPLE_ROWS))
    if top[1:] and all(len(row.cells) == len(top[0].cells) + 1 for row in top[1:3]):
        line, labels = lines[top[0].line - 1], [row.cells[0] for row in top[1:]]
        indented = separator in _SPACED_CELL and line[0].isspace()
        quoted = line[0] == '"' and len(set(labels)) == len(labels)
        # Between commas, 1,5 and 2,5 may as well be decimals.
        numbered = separator[0] != "," and labels == [str(n + 1) for n in range(len(labels))]
        if indented or ((quoted or numbered) and top[0].cells[1:] and not starts_with_names(top[1:])):
            top[0] = Record(top[0].line, ["", *top[0].cells])
    return chain(top, records)


def _records(lines: list[str], separator: str, name: str) -> Iterator[Record]:
    return _spaced_records(lines, separator) if separator in _SPACED_CELL else _csv_records(lines, separator, name)


def _spaced_records(lines: list[str], separator: str) -> Iterator[Record]:
    pattern = re.compile(_SPACED_CELL[separator])
    return (
        Record(number, [match[match.lastindex or 0] for match in islice(pattern.finditer(line), 1000)])
        for number, line in enumerate(lines, 1)
        if line.strip()
    )


def _csv_records(lines: list[str], separator: str, name: str) -> Iterator[Record]:
    mark = separator[0]
    space_after_quote = re.compile(f'" +(?={re.escape(mark)}|$)')
    mended = (line.replace("，", ",") for line in lines) if separator == _EITHER_COMMA else lines
    ended = ((space_after_quote.sub('"', line) if '" ' in line else line) + "\n" for line in mended)
    # Strict, because an unclosed quote would otherwise swallow the rows below it.
    reader = csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):
                yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        key = "table.text.long_cell" if "limit" in str(error) else "table.text.quote"
        raise refusal(key, place=place(name, line), most=f"{MAX_CELL_LENGTH:,}") from None
