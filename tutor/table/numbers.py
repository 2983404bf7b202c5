"""Cells as exact numbers, under a decimal point or a decimal comma."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tutor.messages import Message, refusal
from tutor.table.grid import Cells, StoredNumber
from tutor.table.limits import MAX_DIGITS, MAX_EXPONENT
from tutor.table.spelling import narrow, quote


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    return re.compile(
        rf"([+-]?)(?=[{decimal}]?\d)(\d*|{grouped})(?:[{decimal}](\d*))?(?:[eE]([+-]?\d+))?( ?%)?", re.ASCII
    )


_GRAMMARS = {"point": _grammar(".", ","), "comma": _grammar(",", ".")}
_RATIO = re.compile(rf"([0-9]{{1,{MAX_DIGITS}}}) ?/ ?([1-9][0-9]{{0,{MAX_DIGITS}}})")
_UNGROUP = str.maketrans("", "", "., '’")


def _match(cell: str, decimal: str) -> re.Match[str] | None:
    return _GRAMMARS["point" if isinstance(cell, StoredNumber) else decimal].fullmatch(narrow(cell))


def is_number(cell: str) -> bool:
    return bool(_match(cell, "point") or _match(cell, "comma"))


def is_ratio(cell: str) -> bool:
    return bool(_RATIO.fullmatch(narrow(cell)))


def read_amounts(cells: Cells, decimal: str | None) -> dict[str, Fraction]:
    """The value of each cell that is a number, or a ratio such as 24/100."""
    texts = list(dict.fromkeys(cells.texts))
    ratios = {text: Fraction(narrow(text).replace(" ", "")) for text in texts if is_ratio(text)}
    return read_numbers(cells, [text for text in texts if is_number(text)], decimal, []) | ratios


def has_decimal_comma(cell: str) -> bool:
    return "," in cell and not _match(cell, "point") and bool(_match(cell, "comma"))


def read_numbers(cells: Cells, texts: Sequence[str], decimal: str | None, notices: list[str]) -> dict[str, Fraction]:
    """The value of each of `texts`, which are the column's distinct numbers."""
    mark = decimal or _decimal_mark(cells, texts, notices)
    values = {text: _value(cells, text, mark) for text in texts}
    _check_percentages(cells, values, notices)
    return values


def _decimal_mark(cells: Cells, texts: Sequence[str], notices: list[str]) -> str:
    """The one mark that fits the whole column."""
    with_comma = next((text for text in texts if "," in narrow(text)), None)
    if with_comma is None:
        return _mark_without_commas(cells, texts, notices)
    not_point, not_comma = (next((text for text in texts if not _match(text, mark)), None) for mark in _GRAMMARS)
    if not_point and not_comma:
        raise refusal("table.number.marks", place=cells.place(not_point), text=quote(not_point), other=quote(not_comma))
    if not_point or not_comma:
        return "comma" if not_point else "point"
    raise refusal("table.number.which_comma", place=cells.place(with_comma), text=quote(with_comma))


def _mark_without_commas(cells: Cells, texts: Sequence[str], notices: list[str]) -> str:
    """A point is decimal, unless the rest of the table suggests that 1.200 is twelve hundred."""
    dotted = next((text for text in texts if "." in narrow(text) and not isinstance(text, StoredNumber)), None)
    if dotted is None or not all(_match(text, "comma") for text in texts):
        return "point"
    if not all(_match(text, "point") for text in texts):
        return "comma"
    if any(has_decimal_comma(cell) for row in cells.grid.rows[:300] for cell in row):
        raise refusal("table.number.which_point", place=cells.place(dotted), text=quote(dotted))
    if cells.grid.separator == ";":
        notices.append(Message("table.number.point", place=cells.place(dotted), text=quote(dotted)))
    return "point"


def _value(cells: Cells, text: str, mark: str) -> Fraction:
    match = _match(text, mark)
    if match is None:
        raise refusal("table.number.other_mark", place=cells.place(text), text=quote(text), mark=mark)
    sign, whole, part, exponent, percent = match.groups("")
    digits = (whole if whole.isdigit() else whole.translate(_UNGROUP)) + part
    power = int(exponent or 0)
    if len(digits) > MAX_DIGITS or abs(power) > MAX_EXPONENT:
        most = {"digits": MAX_DIGITS, "exponent": MAX_EXPONENT}
        raise refusal("table.limit.number", place=cells.place(text), text=quote(text), **most)
    power -= len(part) + (2 if percent else 0)
    number = int(sign + digits)
    return Fraction(number, 10**-power) if power < 0 else Fraction(number * 10**power)


def _check_percentages(cells: Cells, values: dict[str, Fraction], notices: list[str]) -> None:
    percent = next((text for text in values if text[-1] in "%％"), None)
    if percent is None:
        return
    for text, value in values.items():
        if text[-1] not in "%％" and abs(value) > 1:
            raise refusal("table.number.no_percent", place=cells.place(text), text=quote(text), other=quote(percent))
    notices.append(Message("table.number.percentages", column=quote(cells.name)))
