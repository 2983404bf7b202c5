"""Two stray quotes make one cell of all the rows between them."""

import re

from tutor.messages import refusal
from tutor.table.grid import Multiline, Record
from tutor.table.spelling import quote

_BRACKETS = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)")
_TREE_SIGNS = re.compile(r"[=:：<>≤≥→∈|{\[]")


def check_quotes(rows: list[Record], header: Record, name: str, separator: str | None) -> None:
    """Refuse a cell of several lines if one of them is a row of the table. `separator` is None in a workbook."""
    width = sum(map(bool, header.cells))
    for row in rows:
        for index, cell in enumerate(row.cells):
            if not isinstance(cell, Multiline):
                continue
            lines = cell.typed.split("\n")
            # The first line is the rest of its own row, which is a whole row only in the first column.
            for number, line in list(enumerate(lines, 1))[bool(index) :]:
                after = len(row.cells) - index - 1 if index and number == len(lines) else 0
                found = _cells_in(line, separator or ",")
                # A swallowed row is whole, or at least reaches the column in which the quote was opened.
                if found and (found + after >= max(width, 2) or found > max(index, 2)):
                    raise refusal("table.text.swallowed", file=name, row=row.line, text=quote(lines[1]))


def _cells_in(line: str, separator: str) -> int:
    """How many cells the line would have as a row. A line of a tree has none: it starts with a test."""
    first, *others = re.split(f"[{re.escape(separator)}]", _BRACKETS.sub("", line).lstrip())
    return 0 if _TREE_SIGNS.search(first) or not line.strip() else 1 + len(others)
