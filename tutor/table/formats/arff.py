"""Weka's ARFF, dense or sparse, with its declared types."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from tutor.messages import Message, refusal
from tutor.table.formats.layout import build_marked_grid
from tutor.table.grid import Grid, Record, StoredNumber, place
from tutor.table.limits import MAX_COLUMNS, MAX_ROWS, too_many_columns, too_many_rows
from tutor.table.spelling import clean, quote

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = rf"""{_QUOTED}|%.*|[{{}},]|[^\s{{}},%'"][^\s{{}},%]*|['"]"""
_MAX_LINE_LENGTH = 500_000


@dataclass(frozen=True)
class _Attribute:
    name: str
    numeric: bool
    values: dict[str, None]
    """A nominal attribute's values, in their declared order."""


def is_arff(text: str) -> bool:
    return "@" in text and bool(re.match(r"(?i)(?:\s++|%.*+|```.*+)*+@(relation|attribute)\s", text))


def read_arff(text: str, name: str) -> Grid:
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    lines = ((number, line) for number, line in numbered if line and not line.startswith(("%", "```")))
    attributes = _attributes(lines, name)
    data = list(islice(lines, MAX_ROWS + 1))
    if len(data) > MAX_ROWS:
        raise too_many_rows(name)
    header = Record(0, [attribute.name for attribute in attributes])
    rows = (Record(number, _row(line, attributes, name, number)) for number, line in data)
    grid = build_marked_grid(chain([header], rows), name)
    return replace(
        grid,
        declared_numeric={attribute.name: attribute.numeric for attribute in attributes},
        declared_values={attribute.name: tuple(attribute.values) for attribute in attributes},
    )


def _attributes(lines: Iterator[tuple[int, str]], name: str) -> list[_Attribute]:
    """Consumes the lines up to @data."""
    declared: list[tuple[int, list[str]]] = []
    for number, line in lines:
        keyword = line.split(maxsplit=1)[0].lower()
        tokens = [] if keyword == "@relation" else _tokens(line, name, number)
        if keyword == "@data" and declared and len(tokens) == 1:
            return [_attribute(tokens, place(name, start)) for start, tokens in declared]
        if keyword == "@attribute":
            declared.append((number, tokens))
        elif declared and not keyword.startswith("@") and _is_unfinished(declared[-1][1]):
            declared[-1][1].extend(tokens)
        elif keyword != "@relation":
            raise refusal("table.arff.order", place=place(name, number))
        if len(declared) > MAX_COLUMNS:
            raise too_many_columns(name)
    raise refusal("table.arff.no_data", file=name)


def _is_unfinished(tokens: list[str]) -> bool:
    """An attribute's type, or the rest of its list of values, may stand on the next line."""
    return len(tokens) < 3 or (tokens[2] == "{" and tokens[-1] != "}")


def _tokens(line: str, name: str, number: int) -> list[str]:
    if len(line) > _MAX_LINE_LENGTH:
        raise refusal("table.limit.line", place=place(name, number), most=f"{_MAX_LINE_LENGTH:,}")
    tokens = [token for token in re.findall(_TOKEN, line) if token[0] != "%"]
    if "'" in tokens or '"' in tokens:
        raise refusal("table.arff.quote", place=place(name, number))
    return tokens


def _unquote(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "nrt" else match[1], token[1:-1])


def _values(tokens: list[str]) -> list[str]:
    """Parted by commas or, where there are none, by spaces."""
    if "," not in tokens:
        return [clean(_unquote(token)) for token in tokens]
    values = [""]
    for token in tokens:
        if token == ",":
            values.append("")
        else:
            values[-1] += " " + _unquote(token)
    return [clean(value) for value in values]


def _attribute(tokens: list[str], where: str) -> _Attribute:
    name = clean(_unquote(tokens[1])) if len(tokens) > 2 else ""
    kind = tokens[2].lower() if name else ""
    if kind == "{" and tokens[-1] == "}":
        return _Attribute(name, False, dict.fromkeys(filter(None, _values(tokens[3:-1]))))
    if kind in ("numeric", "real", "integer", "string", "date"):
        return _Attribute(name, kind not in ("string", "date"), {})
    raise refusal("table.arff.attribute", place=where)


def _row(line: str, attributes: list[_Attribute], name: str, number: int) -> list[str]:
    tokens = _tokens(line, name, number)
    if "{" in tokens[1:]:
        raise refusal("table.arff.weights", place=place(name, number))
    cells = _sparse(tokens, attributes, name, number) if tokens[0] == "{" else _values(tokens)
    if len(cells) < len(attributes) or any(cells[len(attributes) :]):
        declared = Message("table.arff.attributes", n=len(attributes))
        raise refusal("table.arff.width", place=place(name, number), n=len(cells), attributes=declared)
    for index, (cell, attribute) in enumerate(zip(cells, attributes, strict=False)):
        if attribute.numeric and "," not in cell:
            cells[index] = StoredNumber(cell)
        elif attribute.values and cell not in attribute.values and cell not in ("", "?"):
            raise refusal("table.arff.undeclared", place=place(name, number, attribute.name), text=quote(cell))
    return cells


def _sparse(tokens: list[str], attributes: list[_Attribute], name: str, number: int) -> list[str]:
    """What a sparse row leaves out is zero, which for a nominal attribute is its first declared value."""
    cells = ["0" if attribute.numeric else next(iter(attribute.values), "") for attribute in attributes]
    pairs = [token for token in tokens[1:-1] if token != ","]
    indices = {str(index): index for index in range(len(attributes))}
    if tokens[-1] != "}" or len(pairs) % 2 or not indices.keys() >= set(pairs[::2]):
        raise refusal("table.arff.sparse", place=place(name, number), count=len(cells))
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        cells[indices[index]] = clean(_unquote(value))
    return cells
