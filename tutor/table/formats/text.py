"""Bytes to text, and text to the reader of its format."""

import re

from tutor.messages import Message, refusal
from tutor.table.formats.arff import is_arff, read_arff
from tutor.table.formats.delimited import read_delimited
from tutor.table.formats.layout import find_table
from tutor.table.formats.markdown import is_markdown, read_markdown
from tutor.table.formats.python_rows import is_python_rows, python_rows
from tutor.table.formats.tabular import is_tabular, read_tabular
from tutor.table.grid import Grid, Layout
from tutor.table.limits import MAX_BYTES, MAX_LINES, too_many_rows
from tutor.table.spelling import quote

# Every further candidate makes a small table likelier to be mistaken.
_ENCODINGS = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp1252"
_USUAL_NAMES = {"gb18030": "GBK (GB18030)", "big5hkscs": "Big5", "cp1252": "Windows-1252 (cp1252)"}
_OTHER_FORMAT = r'(?i)\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|table|meta)\b|\[\s*[\[{]|\{\s*"[^"\n]*"\s*:)'


def read_table_text(data: bytes, name: str, encoding: str | None, layout: Layout) -> Grid:
    text, notices = decode(data, name, encoding)
    return _parse(text, name, layout).after(notices)


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    # It names no encoding for what starts like a media file, as a title "ID3 example" does.
    return found["encoding"] or "utf-8"


def decode(data: bytes, name: str, given: str | None) -> tuple[str, list[str]]:
    encoding = given or encoding_of(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise refusal("table.file.not_in" if given else "table.file.undecodable", file=name, encoding=given) from None
    except (LookupError, ValueError):
        raise refusal("table.file.unknown_encoding", encoding=quote(encoding)) from None
    notices: list[str] = []
    if not given and not encoding.startswith(("ascii", "utf-8")):
        usual = _USUAL_NAMES.get(encoding, encoding.upper())
        notices.append(Message("table.file.encoding", file=name, encoding=usual))
    if "\ufffd" in text:
        notices.append(Message("table.file.lost", file=name))
    return text, notices


def _parse(text: str, name: str, layout: Layout) -> Grid:
    start = text[:4096]
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) * 5 > len(start):
        raise refusal("table.file.binary", file=name)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise too_many_rows(name)
    if is_arff(text):
        if not layout.plain and not layout.expected:
            raise refusal("table.layout.named", file=name)
        return read_arff(text, name)
    if is_tabular(text):
        return read_tabular(text, name, layout)
    if is_markdown(text):
        return read_markdown(text, name, layout)
    if is_python_rows(text):
        return find_table(python_rows(text, name), name, layout)
    if re.match(_OTHER_FORMAT, start):
        raise refusal("table.file.other_format", file=name)
    return read_delimited(text, name, layout)
