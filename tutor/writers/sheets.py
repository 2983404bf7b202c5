"""CSV that opens correctly in Excel: a variant's table, the answer sheet and the marks."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tutor.dataset import Rows, decimal_text

_FORMULA = re.compile(r"[=@＝＠]|[-+－＋](?![\d.]+$)")


def _csv(rows: Iterable[Iterable[object]], guard: str, separator: str = ",") -> bytes:
    """A cell that a spreadsheet would run gets the guard in front. The BOM tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [guard + c if isinstance(c, str) and _FORMULA.match(c) else c for c in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def table_csv(dataset: Rows) -> bytes:
    """The guard is a space, which the reader trims, so that `solve` gets the same table back."""
    labels, features, last = dataset.as_given()
    columns = [
        [column.name, *(v if v is None or isinstance(v, str) else decimal_text(v) for v in column.values)]
        for column in (*features, *last)
    ]
    if dataset.label_column is not None:
        columns.insert(0, [dataset.label_column, *labels])
    return _csv(zip(*columns, strict=True), " ")


def plain_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    return _csv(([f"{c:g}" if isinstance(c, int | float) else c for c in row] for row in rows), "'", separator)


def marks_csv(rows: Sequence[Mapping[str, Any]]) -> bytes:
    return plain_csv([rows[0], *(row.values() for row in rows)])
