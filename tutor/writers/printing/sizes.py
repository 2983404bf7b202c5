"""Estimates of the room that things take, on the generous side, since the fonts are not known."""

import re
from functools import lru_cache
from itertools import zip_longest
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from tutor.writers.printing import blocks as b
from tutor.writers.printing.formula import parsed

# In points: A4 with the margins and the type that templates/print/ sets.
PAGE_WIDTH = 481
PAGE_HEIGHT = 715
TYPE_SIZE = 10.5
ANSWER_LINE = 21
_LINE = 16

_SPACED = {*"=≈≠<>≤≥∈∉∣→⇒+−×∑", "log", "ln", "lg", "exp", "min", "max"}
_LONG_WORD = re.compile(r"[^\s\u2e80-\uffff]{25,}")


def is_wide(char: str) -> bool:
    return east_asian_width(char) in "WF"


def pieces(text: str) -> list[str]:
    """Cut where a word too long for a column may be broken. A blank to write on stays whole."""
    if not _LONG_WORD.search(text):
        return [text]
    cuts = [at for word in _LONG_WORD.finditer(text) for at in range(word.start() + 8, word.end() - 3, 8)]
    cuts = [at for at in cuts if text[at - 1 : at + 1] != "__"]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


@lru_cache(maxsize=4096)
def string_width(text: str) -> float:
    """In em, as are the other widths."""
    return sum(map(_char_width, text))


def _char_width(char: str) -> float:
    if is_wide(char) or char in "MW“”…→":
        return 1
    if char in " ijlft.,:;()[]|!'":
        return 0.35
    return 0.53 if char.isascii() and char.isalnum() and not char.isupper() and char not in "mw" else 0.8


def text_width(text: b.Text) -> float:
    return sum(map(_inline_width, text))


def _inline_width(inline: str | b.Styled | b.Math) -> float:
    if isinstance(inline, b.Styled):
        return 1.15 * text_width(inline.text)
    return string_width(inline) if isinstance(inline, str) else formula_width(inline.tex)


def word_width(text: b.Text) -> float:
    """Of the widest stretch that should stay on one line."""
    return max(map(_word_width, text), default=0)


def _word_width(inline: str | b.Styled | b.Math) -> float:
    if isinstance(inline, b.Styled):
        return 1.15 * word_width(inline.text)
    if isinstance(inline, b.Math):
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
    """In points."""
    match block:
        case b.Heading():
            return 2.2 * _LINE
        case b.Paragraph(text):
            return _LINE * (text_width(text) * TYPE_SIZE // PAGE_WIDTH + 1.4)
        case b.Items(_, items):
            return sum(height(part) for item in items for part in item)
        case b.Formula(tex):
            return _LINE * (2 * tex.count("\\\\") + 2.5)
        case b.Table(rows):
            return _LINE + sum(row_height(block, row) for row in rows)
        case b.Note(blocks) | b.Together(blocks):
            return sum(map(height, blocks))
        case b.Figure(_, picture, scale):
            return picture.height * scale + 3 * _LINE
        case b.AnswerBox(lines):
            return lines * ANSWER_LINE + _LINE
        case b.Running():
            return 0
        case b.PageBreak():
            return PAGE_HEIGHT


def row_height(table: b.Table, row: list[b.Text]) -> float:
    lines = (text_width(cell) * table.size // width + 1 for cell, width in zip(row, table.widths, strict=True))
    return _LINE * max(lines) + 2


def is_short(table: b.Table) -> bool:
    """Whether it is better moved to the next page than broken."""
    return height(table) < PAGE_HEIGHT / 3
