"""One of our own Markdown documents as text for the terminal."""

import re
from html import unescape
from unicodedata import east_asian_width

from tutor.document.maths.plain import plain

_INLINE = re.compile(r"\\(.)|\$([^$]+)\$|\*\*|`|(&#\d+;)")


def as_terminal_text(markdown: str) -> str:
    return "\n\n".join(map(_block, markdown.strip().split("\n\n")))


def _block(block: str) -> str:
    lines = block.split("\n")
    if lines[0] == "$$":
        rows = [line.removesuffix(r" \\") for line in lines[1:-1] if "{aligned}" not in line]
        return _columns([["", *map(plain, row.split("&"))] for row in rows], [False, True, False], " ")
    if block.startswith("|"):
        header, rule, *body = (re.split(r"(?<!\\)\|", line)[1:-1] for line in lines)
        cells = [["", *(_inline(cell).strip() for cell in row)] for row in (header, *body)]
        return _columns(cells, [False, *(mark.endswith(":") for mark in rule)], "  ")
    if block.startswith("#"):
        heading = _inline(block.lstrip("# "))
        return f"{heading}\n{'-' * _width(heading)}"
    return _inline(block)


def _inline(text: str) -> str:
    return _INLINE.sub(lambda m: m[1] or (plain(m[2]) if m[2] else unescape(m[3] or "")), text)


def _columns(rows: list[list[str]], right: list[bool], gap: str) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int, to_right: bool) -> str:
        room = " " * (width - _width(cell))
        return room + cell if to_right else cell + room

    return "\n".join(gap.join(map(padded, row, widths, right)).rstrip() for row in rows)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(sign) in "WF" else 1 for sign in text)
