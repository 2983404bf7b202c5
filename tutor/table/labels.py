"""Recognise the column that labels the rows."""

import re
from collections.abc import Sequence
from itertools import chain

from tutor.messages import refusal
from tutor.table.columns import ColumnReader
from tutor.table.grid import Cells, place
from tutor.table.numbers import is_number
from tutor.table.spelling import category_key, fold, narrow, quote

UNNAMED = "(unnamed)"
"""What flags and messages call a first column whose header is blank."""

_ID_NAME = re.compile(
    r"[rtsu]?id|.*[^a-z]id|id[ _-]?(code|no\.?|number)|#|№|n[or]\.|n[°º]|s/n|(s|sl|sr|serial|row)\.? ?no\.?"
    r"|row[ ._]?names|.*(序号|编号|序號|編號|学号|學號)|姓名"
)
# These may also name a measurement, so they need the first place and a plain count too.
_COUNT_NAME = re.compile(
    r"(no|nr|num|number|index|idx|row|serial|example|instance|sample|case|record|obs|observation)"
    r"( ?#|[ _](no\.?|number))?|.*[ _](no\.?|#)|样本|樣本|样例|实例|序|号"
)


def is_unnamed(name: str) -> bool:
    return name in (UNNAMED, "Unnamed: 0")  # The second is pandas' name for it.


def has_id_name(name: str) -> bool:
    return is_unnamed(name) or bool(_ID_NAME.fullmatch(fold(name)) or re.search("[a-z]Id$|[a-z]ID$", name))


def has_count_name(name: str) -> bool:
    return bool(_COUNT_NAME.fullmatch(fold(name)))


def is_count(cells: Cells) -> bool:
    """Whether the cells run 0, 1, 2 or 1, 2, 3."""
    return all(cells.texts) and any(
        all(category_key(text, True).lstrip("0") == str(n).lstrip("0") for n, text in enumerate(cells.texts, start))
        for start in (0, 1)
    )


def _is_whole(text: str) -> bool:
    return category_key(text, True).isdecimal()


def all_different(cells: Cells, reader: ColumnReader) -> bool:
    known = reader.known(cells)
    if len(known) < len(cells.texts):
        return False
    return len({category_key(text, reader.options.keep_case) for text in known}) == len(known)


def find_labels(names: Sequence[str], reader: ColumnReader, counted: bool = False) -> str | None:
    """Among `names`, an all-different column that has a usual name, or else leads the table and is text.

    The lines of a counted table may well all differ in a feature, so there only the name tells.
    """
    grid = reader.grid
    leading = None if counted else next((name for name in grid.header if not is_unnamed(name)), None)
    # Best first. A real name beats the blank header that pandas and R put before it.
    candidates = chain(
        (name for name in names if name == grid.declared_label),
        (name for name in names if has_id_name(name) and not is_unnamed(name) and not _measures(grid.column(name))),
        (name for name in names if name == leading and _names_rows(grid.column(name), reader)),
        (name for name in names if is_unnamed(name)),
    )
    return next((name for name in candidates if all_different(grid.column(name), reader)), None)


def _measures(cells: Cells) -> bool:
    return all(map(is_number, cells.texts)) and not all(map(_is_whole, cells.texts))


def _names_rows(cells: Cells, reader: ColumnReader) -> bool:
    """Whether a leading column is text, or a count under a name for one."""
    if not all_different(cells, reader):
        return False
    numbers, _, words = reader.split(cells)
    if not words and has_count_name(cells.name):
        return not _measures(cells) if fold(cells.name) == "no" else is_count(cells)
    return len(words) >= max(len(numbers), 1) and not has_units(words)


def has_units(texts: Sequence[str]) -> bool:
    """Whether these are amounts such as 125K or $30, which are neither numbers nor names."""
    amount = re.compile(r"[$€£¥￥] ?-?[0-9][0-9., ]*[kKM]?|-?[0-9][0-9.,]* ?(?!st|nd|rd|th|号|號)[^\s0-9<>+.,:/-]{1,3}")
    return all(amount.fullmatch(narrow(text)) for text in texts)


def check_labels(cells: Cells, reader: ColumnReader) -> None:
    """Refuse a column named by --id unless it tells every row from the others."""
    known = set(reader.known(cells))
    seen: dict[str, int] = {}
    for line, text in zip(cells.grid.lines, cells.texts, strict=True):
        if text not in known:
            raise refusal("table.label.missing", place=place(cells.grid.name, line, cells.name))
        if (first := seen.setdefault(text, line)) != line:
            where = place(cells.grid.name, line, cells.name)
            raise refusal("table.label.repeated", place=where, text=quote(text), row=first)
