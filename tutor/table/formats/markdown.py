"""The first pipe table of a Markdown document."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import chain

from tutor.messages import Message
from tutor.table.formats.layout import find_table
from tutor.table.grid import Grid, Layout, Record

_RULE = re.compile(r"(?m)^(?=[^|\n]*+\|)[ \t]*+\|?(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++[ \t]*+$")
_EMPHASIS = re.compile(r"(\*\*|__|\*)(?![\s*_])([^*]*[^\s*\\])\1")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|(&#?\w{1,8};)|<br ?/?>")


def is_markdown(text: str) -> bool:
    rule = _RULE.search(text) if "|" in text else None
    return rule is not None and "|" in text[: max(rule.start() - 1, 0)].rpartition("\n")[2]


def read_markdown(text: str, name: str, layout: Layout) -> Grid:
    lines = text.split("\n")
    rule = next(index for index, line in enumerate(lines) if _RULE.match(line))
    second = next((index for index in range(rule + 2, len(lines)) if _starts_table(lines, index)), None)
    header = Record(rule, _cells(lines[rule - 1]))
    records = chain([header], _body(lines[:second], rule))
    grid = find_table(records, name, layout)
    return grid if second is None else grid.after([Message("table.text.second_table", file=name, line=second + 1)])


def _starts_table(lines: list[str], index: int) -> bool:
    return "|" not in lines[index - 1] and index + 1 < len(lines) and bool(_RULE.match(lines[index + 1]))


def _body(lines: list[str], rule: int) -> Iterator[Record]:
    """After a break, a line is still a row if it looks like one; other lines are prose."""
    pipes = lines[rule].count("|")
    unbroken = True
    for number, line in enumerate(lines[rule + 1 :], rule + 2):
        unbroken = unbroken and "|" in line
        is_row = unbroken or line.lstrip().startswith("|") or line.count("|") == pipes
        if is_row and not ("---" in line and _RULE.match(line)):
            yield Record(number, _cells(line))


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [_plain(cell.strip()) for cell in re.split(r"(?<!\\)\|", inner, maxsplit=1000)]


def _plain(cell: str) -> str:
    """The text that a cell shows, so that a value set in bold is not a category of its own."""
    if emphasis := _EMPHASIS.fullmatch(cell):
        cell = emphasis[2]
    if len(cell) > 2 and cell[0] == cell[-1] == "`" and cell.count("`") == 2:
        return cell[1:-1].replace("\\|", "|")
    return _ESCAPE.sub(lambda match: match[1] or unescape(match[2] or " "), cell)
