"""The first pipe table of a Markdown document.

The markdown package gives each cell's text. It cannot give the rows: it pads or cuts a ragged one without a word.
"""

import re
from collections.abc import Callable
from functools import cache
from html import unescape

from tutor.messages import Message
from tutor.table.formats.layout import find_table
from tutor.table.grid import Grid, Layout, Record

# Marks inside a cell, as in a*b*c, are left as they were typed.
_MARKED_UP = re.compile(r"^([*_`]).+\1$|[\\&]")


def _rules(lines: list[str]) -> list[int]:
    """The index of each line of dashes that stands below a header."""
    dashes = (n for n, line in enumerate(lines) if "|" in line and "-" in line and not line.strip("|-: \t"))
    return [n for n in dashes if n and "|" in lines[n - 1]]


def is_markdown(text: str) -> bool:
    return "|" in text and bool(_rules(text.split("\n")))


def read_markdown(text: str, name: str, layout: Layout) -> Grid:
    lines = text.split("\n")
    rule, *others = _rules(lines)
    second = next((n - 1 for n in others if "|" not in lines[n - 2]), len(lines))
    shown, records, unbroken = _inline_reader(), [], True
    for index, line in enumerate(lines[rule - 1 : second], rule - 1):
        # After a break, a line is still a row if it looks like one. Other lines are prose.
        unbroken = unbroken and "|" in line
        is_row = unbroken or line.lstrip().startswith("|") or line.count("|") == lines[rule].count("|")
        if is_row and index != rule and not (index in others and "---" in line):
            cells = line.strip().replace("\\|", "\0").removeprefix("|").removesuffix("|").split("|", 1000)
            records.append(Record(index + 1, [shown(cell.replace("\0", "|").strip()) for cell in cells]))
    grid = find_table(records, name, layout)
    return grid.after([Message("table.text.second_table", file=name, line=second + 1)] if lines[second:] else [])


def _inline_reader() -> Callable[[str], str]:
    """What gives the text that a cell shows, so that a value set in bold is not a category of its own."""
    from markdown import Markdown

    parser = Markdown()
    parser.preprocessors.deregister("html_block")
    parser.inlinePatterns.deregister("html")
    parser.ESCAPED_CHARS = [*"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"]

    @cache
    def shown(cell: str) -> str:
        cell = re.sub(r"<br ?/?>", " ", cell)
        if not _MARKED_UP.search(cell):
            return cell
        # After a word, so that a leading > or - starts no quotation or list.
        return unescape(re.sub("<[^>]*>", "", parser.reset().convert(f"x {cell}")))[2:]

    return shown
