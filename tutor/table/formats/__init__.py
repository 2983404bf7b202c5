"""Open a source, tell its format from its content, and hand it to that format's reader."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from tutor.messages import Message, refusal
from tutor.table.formats.objects import read_objects
from tutor.table.formats.text import decode, read_table_text
from tutor.table.grid import Grid, Layout
from tutor.table.limits import MAX_BYTES
from tutor.table.options import File, Source

_REASONS: dict[type, str] = {FileNotFoundError: "table.file.absent", PermissionError: "table.file.denied"}
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def stem(source: Source) -> str:
    return Path(source).stem if isinstance(source, str | os.PathLike) and source != "-" else "table"


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_SIGNATURES)


def load(source: Source, sheet: str | None, encoding: str | None, layout: Layout) -> Grid:
    if not isinstance(source, str | os.PathLike | File):
        if not layout.plain and not layout.expected:
            raise refusal("table.layout.named", file=Message("table.place.table"))
        return read_objects(source)
    data, name = source if isinstance(source, File) else read_file(source)
    if is_workbook(data):
        if not find_spec("python_calamine"):
            raise refusal("table.workbook.needs", file=name)
        from tutor.table.formats.workbook import read_workbook

        return read_workbook(data, name, sheet, layout)
    # --sheet may have been meant for the training table.
    notices = [Message("table.file.no_sheets", file=name)] if sheet is not None and not layout.expected else []
    return read_table_text(data, name, encoding, layout).after(notices)


def read_text(path: str | os.PathLike[str]) -> tuple[str, str]:
    """A file that is not a table, and what messages call it."""
    data, name = read_file(path)
    return decode(data, name, None)[0], name


def read_file(path: str | os.PathLike[str]) -> File:
    name = Message("table.place.stdin") if path == "-" else os.fspath(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = Message(_REASONS[type(error)]) if type(error) in _REASONS else getattr(error, "strerror", None)
        raise refusal("table.file.unreadable", file=name, reason=reason or str(error)) from None
    if len(data) > MAX_BYTES:
        raise refusal("table.limit.bytes", file=name, most=MAX_BYTES >> 20)
    return File(data, name)
