"""Estimates of the room that things take, on the generous side, since the fonts are not known."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from xml.etree.ElementTree import Element

from tutor.document import blocks as b
from tutor.document.pictures.shapes import Picture
from tutor.document.text import Inline, Inlines, Math, Styled, Text
from tutor.document.widths import string_width
from tutor.writers.printing.formula import parsed

# In points: A4 with the margins and the type that templates/print/ sets.
PAGE_WIDTH = 481
PAGE_HEIGHT = 715
TYPE_SIZE = 10.5
ANSWER_LINE = 21
_LINE = 16

_SPACED = {*"=≈≠<>≤≥∈∉∣→⇒+−×∑", "log", "ln", "lg", "exp", "min", "max"}
_LONG_WORD = re.compile(r"[^\s\u2e80-\uffff]{25,}")


@dataclass(frozen=True)
class FittedTable(b.Block):
    rows: list[list[Inlines]]
    """The first is the header."""
    alignments: list[str]
    size: float
    """Of the type, in points."""
    widths: list[float]
    """In points, with the padding."""
    wraps: bool
    """Whether the widths are less than the text would take on one line."""
    grid: bool = False
    """Whether each cell has a line round it, and room to write."""
    starts: Sequence[int] = ()
    """The places of the rows below the header that begin a group. Only those have a line above."""
    lit: Collection[int] = ()


@dataclass(frozen=True)
class ScaledPicture(b.Block):
    caption: Text
    picture: Picture
    scale: float
    """Points to a pixel."""


def pieces(text: str) -> list[str]:
    """Cut where a word too long for a column may be broken. A blank to write on stays whole."""
    if not _LONG_WORD.search(text):
        return [text]
    cuts = [at for word in _LONG_WORD.finditer(text) for at in range(word.start() + 8, word.end() - 3, 8)]
    cuts = [at for at in cuts if text[at - 1 : at + 1] != "__"]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def text_width(text: Inlines) -> float:
    """In em, as are the other widths."""
    return sum(map(_inline_width, text))


def _inline_width(inline: Inline) -> float:
    if isinstance(inline, Styled):
        return 1.15 * text_width(inline.inlines)
    return string_width(inline) if isinstance(inline, str) else formula_width(inline.tex)


def word_width(text: Inlines) -> float:
    """Of the widest stretch that should stay on one line."""
    return max(map(_word_width, text), default=0)


def _word_width(inline: Inline) -> float:
    if isinstance(inline, Styled):
        return 1.15 * word_width(inline.inlines)
    if isinstance(inline, Math):
        return min(formula_width(inline.tex), 14)
    return _longest_word(inline)


@lru_cache(maxsize=4096)
def _longest_word(text: str) -> float:
    words = [word for piece in pieces(text) for word in piece.split(" ")]
    runs = [run for word in words for run in re.findall(r"[\u2e80-\uffff]{1,4}|[^\u2e80-\uffff]+", word)]
    return max(map(string_width, runs), default=0)


@lru_cache(maxsize=4096)
def formula_width(tex: str) -> float:
    return _math_width(parsed(tex))


def _math_width(element: Element) -> float:
    if element.tag == "mtable":
        return sum(max(column) for column in zip_longest(*(map(_math_width, row) for row in element), fillvalue=0))
    widths = list(map(_math_width, element))
    match element.tag:
        case "mfrac":
            return max(widths) + 0.25
        case "mover":
            return widths[0]
        case "msub" | "msup" | "msubsup" | "munder" | "munderover":
            return widths[0] + 0.75 * max(widths[1:])
        case "mspace":
            return round(float(element.get("width", "0").removesuffix("em")))
    if element.text and element.text != "\u2061":  # which follows a function, unseen
        return string_width(element.text) + (0.5 if element.text in _SPACED else 0.05)
    return sum(widths) + (element.tag == "msqrt")


def height(block: b.Block) -> float:
    """In points, of a block that is laid out."""
    match block:
        case b.Heading():
            return 2.2 * _LINE
        case b.Paragraph(text):
            return _LINE * (text_width(text.inlines) * TYPE_SIZE // PAGE_WIDTH + 1.4)
        case b.Items(_, items):
            return sum(height(part) for item in items for part in item)
        case b.Equation(tex):
            return _LINE * (2 * tex.count("\\\\") + 2.5)
        case FittedTable(rows):
            within_groups = len(rows) - 1 - len(block.starts) if block.starts else 0
            return _LINE + sum(row_height(block, row) for row in rows) - 5 * within_groups
        case b.Quote(blocks) | b.Centred(blocks) | b.Section(blocks=blocks):
            return sum(map(height, blocks))
        case ScaledPicture(_, picture, scale):
            return picture.height * scale + 3 * _LINE
        case b.AnswerBox(lines):
            return lines * ANSWER_LINE + _LINE
        case b.Html(source):
            return _LINE * (source.count("\n") + 1)
        case b.PageBreak():
            return PAGE_HEIGHT
    return 0


def row_height(table: FittedTable, row: list[Inlines]) -> float:
    lines = (text_width(cell) * table.size // width + 1 for cell, width in zip(row, table.widths, strict=True))
    return _LINE * max(lines) + (10 if table.grid else 2)


def is_short(table: FittedTable) -> bool:
    """Whether it is better moved to the next page than broken."""
    return height(table) < PAGE_HEIGHT * 0.42
