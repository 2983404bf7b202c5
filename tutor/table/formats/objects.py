"""Tables that are already in memory: rows of dicts, and DataFrames."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from numbers import Number
from typing import Any

from tutor.dataset import decimal_text
from tutor.messages import Message, refusal
from tutor.table.formats.layout import build_marked_grid
from tutor.table.grid import Grid, Record, StoredNumber, place
from tutor.table.limits import MAX_COLUMNS, MAX_ROWS, too_many_columns, too_many_rows
from tutor.table.spelling import clean

_NAME = Message("table.place.table")


def read_objects(source: Any) -> Grid:
    if hasattr(source, "iloc") and hasattr(source, "columns"):
        return _read_frame(source)
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise refusal("table.objects.type", type=type(source).__name__)
    return _read_dicts(list(islice(source, MAX_ROWS + 1)))


def _read_dicts(rows: list[Any]) -> Grid:
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise refusal("table.objects.row_type", row=number, type=type(row).__name__)
        # A mistyped key would otherwise become a last column, and so the target.
        if row.keys() != rows[0].keys():
            odd = next(key for key in (*row, *rows[0]) if (key in row) != (key in rows[0]))
            raise refusal("table.objects.keys", place=place(_NAME, number), key=repr(odd))
    keys = list(rows[0]) if rows else []
    _check_size(len(rows), len(keys))
    return _grid(keys, ([row[key] for key in keys] for row in rows))


def _read_frame(frame: Any) -> Grid:
    _check_size(*frame.shape)
    names = list(frame.columns)
    # Iterating `array` keeps a float32 as it is, where the column itself would add false digits.
    columns = [frame.iloc[:, index].array for index in range(len(names))]
    declared = {clean(_text(name)): False for name, kind in frame.dtypes.items() if kind.name == "category"}
    index, label = frame.index, None
    # Unnamed whole numbers are pandas' own count, not the user's labels.
    if index.nlevels == 1 and index.name not in names and (index.name or index.dtype.kind not in "iu"):
        names, columns = [index.name, *names], [index, *columns]
        label = clean(_text(index.name))
    return replace(_grid(names, zip(*columns, strict=True)), declared_numeric=declared, declared_label=label)


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise too_many_rows(_NAME)
    if columns > MAX_COLUMNS:
        raise too_many_columns(_NAME)


def _grid(names: list[Any], rows: Iterable[Iterable[object]]) -> Grid:
    records = (Record(number, [_text(value) for value in row]) for number, row in enumerate([names, *rows]))
    return build_marked_grid(records, _NAME)


def _text(value: object) -> str:
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, bytes):  # As scipy's ARFF loader leaves its categories.
        return value.decode(errors="backslashreplace")
    text = decimal_text(value) if isinstance(value, Fraction) else str(value)
    if text in ("None", "nan", "NaN", "NaT", "<NA>"):
        return ""
    return StoredNumber(text.removesuffix(".0")) if isinstance(value, Number) else text.removesuffix(" 00:00:00")
