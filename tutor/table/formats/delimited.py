"""Text whose cells are parted by a separator or by spaces."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from tutor.messages import Message, TutorError, refusal
from tutor.table.formats.header import starts_with_names, starts_with_values
from tutor.table.formats.layout import find_table
from tutor.table.grid import Grid, Layout, Record, place
from tutor.table.limits import MAX_CELL_LENGTH
from tutor.table.names import match_name

_EITHER_COMMA = ",，"
_GAPS = "  "
_SPACES = " "
# The earlier wins a tie: commas often stand inside the cells of a file with tabs or semicolons.
_MARKS = ("\t", ";", ",", "，", _EITHER_COMMA, "；", "|")
_SPACED_CELL = {_GAPS: r'"([^"]*)"(?!\S)|(\S+(?: \S+)*)', _SPACES: r'"([^"]*)"(?!\S)|(\S+)'}
_NAMED = {"tab": "\t", r"\t": "\t", "space": _SPACES, "aligned": _GAPS}
_FENCE_OR_RULE = re.compile(r" *(```[^`]*|~~~[\w ]*|(?=.*(---|===))[-=+|: ]+)")
_SAMPLE_ROWS = 300
_SAMPLE_LENGTH = 200_000


def read_delimited(text: str, name: str, layout: Layout) -> Grid:
    text = text.replace("\xa0", " ").replace("\u3000", "  ")
    # Blanked, not removed, so that the rows keep their numbers.
    lines = ["" if _FENCE_OR_RULE.fullmatch(line) else line for line in text.split("\n")]
    notices: list[str] = []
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
        separator = _choose_separator(_unfolded(lines[first:]) if layout.form else lines[first:], name, notices)
    records = _records(lines, separator, name, [] if layout.form else notices)
    grid = find_table(_with_corner(records, lines, separator) if layout.plain else records, name, layout, separator)
    return replace(grid, separator=separator, notices=(*grid.notices, *notices[:1]))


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


def _unfolded(lines: list[str]) -> list[str]:
    """Each row on one line. A cell of a form may hold a tree, or a whole question."""
    return re.sub(r'"[^"]*"', lambda cell: cell[0].replace("\n", " "), "\n".join(lines)).split("\n")


def _choose_separator(lines: list[str], name: str, notices: list[str]) -> str:
    """The separator under which most rows have the same number of cells, and a mark rather than spaces."""
    sample = _sample(lines)
    steady = {mark: _steady_rows(sample, mark, name) for mark in (*_MARKS, _GAPS, _SPACES)}
    best = max(_MARKS, key=lambda mark: len(steady[mark]))
    spaced = max(_GAPS, _SPACES, key=lambda mark: len(steady[mark]))
    if len(steady[spaced]) <= max(len(steady[best]), len(sample) // 2 - 1):
        if others := [m for m in "\t;,|" if m not in best and len(steady[m]) == len(sample)]:
            notices.append(Message("table.text.two_separators", file=name, mark=repr(best), other=repr(others[0])))
        return best
    if spaced == _SPACES:
        # A title may by chance have as many words as the table has columns.
        for mark in best, _GAPS:
            if _is_whole_table(steady[mark], sample):
                return mark
    # Spaces may also steady a ragged CSV, whose header then gives it away.
    is_ragged = steady[best] and best[0] in sample[steady[spaced][0].line - 1]
    return best if is_ragged and (best, spaced) != ("\t", _GAPS) else spaced


def _sample(lines: list[str]) -> list[str]:
    """The first lines that are not blank, comments or titles set apart, whose commas would mislead."""
    top = "\n".join(lines[:_SAMPLE_ROWS]).strip("\n")[:_SAMPLE_LENGTH]
    title, _, rest = top.partition("\n\n")
    if rest.partition("\n\n")[0].count("\n") > title.count("\n"):
        top = rest
    filled = [line for line in top.split("\n") if line.strip()]
    return [line for line in filled if not line.startswith("# ")] or filled


def _steady_rows(lines: list[str], separator: str, name: str) -> list[Record]:
    """The rows that have the commonest number of cells above one."""
    records: list[Record] = []
    with suppress(TutorError):
        records.extend(_records(lines, separator, name, []))
    by_width = defaultdict(list)
    for record in _with_corner(iter(records), lines, separator):
        if len(record.cells) > 1:
            by_width[len(record.cells)].append(record)
    return max(by_width.values(), key=len, default=[])


def _is_whole_table(rows: list[Record], sample: list[str]) -> bool:
    """Whether the rows run unbroken from a likely header to the end."""
    if len(rows) < 2 or rows[0].line + len(rows) <= len(sample):
        return False
    return not re.search("[0-9],[0-9]", sample[rows[0].line - 1]) and not starts_with_values(rows)


def _records(lines: list[str], separator: str, name: str, notices: list[str]) -> Iterator[Record]:
    if separator in _SPACED_CELL:
        return _spaced_records(lines, separator)
    return _marked_records(lines, separator, name, notices)


def _spaced_records(lines: list[str], separator: str) -> Iterator[Record]:
    pattern = re.compile(_SPACED_CELL[separator])
    return (
        Record(number, [match[match.lastindex or 0] for match in islice(pattern.finditer(line), 1000)])
        for number, line in enumerate(lines, 1)
        if line.strip()
    )


def _marked_records(lines: list[str], separator: str, name: str, notices: list[str]) -> Iterator[Record]:
    mark = separator[0]
    space_after_quote = re.compile(f'" +(?={re.escape(mark)}|$)')
    mended = (line.replace("，", ",") for line in lines) if separator == _EITHER_COMMA else lines
    ended = ((space_after_quote.sub('"', line) if '" ' in line else line) + "\n" for line in mended)
    # Strict, because an unclosed quote would otherwise swallow the rows below it.
    reader = csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line:
                notices.append(Message("table.text.runs_on", place=place(name, line), last=reader.line_num))
            if any(cells):
                yield Record(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        key = "table.text.long_cell" if "limit" in str(error) else "table.text.quote"
        raise refusal(key, place=place(name, line), most=f"{MAX_CELL_LENGTH:,}") from None
