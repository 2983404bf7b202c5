"""The things that are dealt to slides. Each estimates the room that it takes, since the fonts are not known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil

from tutor.document import blocks as b
from tutor.document.maths import breaks
from tutor.document.pictures.shapes import Picture
from tutor.document.text import Math, Text, words
from tutor.writers.deck.slide import INDENT, LEADING, PARAGRAPH_GAP, Calculation, Piece, Prose, SlideLine, row_height
from tutor.writers.printing import columns
from tutor.writers.printing.sizes import FittedTable, ScaledPicture, text_width

_WIDER, _WIDER_CELLS = 1.1, 1.04
"""Slides are set in a sans-serif font, which is wider than the estimates."""
_MEETINGS = re.compile(r"[!-~][\u3000-\uffef]")
_LIST = re.compile(r"[!-~]、[!-~]")
"""LibreOffice keeps such a list on one line if it can, which may cost another."""
_LARGEST_SCALE = 1.45


@dataclass(frozen=True)
class TextItem:
    line: SlideLine

    @cached_property
    def _width(self) -> float:
        """Where Chinese meets letters or digits, a slide sets a little space."""
        return _WIDER * text_width(self.line.inlines) + 0.5 * len(_MEETINGS.findall(words(self.line.inlines)))

    def placed(self, width: float, size: float) -> Piece:
        count = ceil(self._width / max(width / size - INDENT * self.line.depth - 1.5, 1))
        count += count > 1 and bool(_LIST.search(words(self.line.inlines)))
        fractions = any(isinstance(part, Math) and r"\frac" in part.tex for part in self.line.inlines)
        return Piece(Prose([self.line]), size * (LEADING * count + PARAGRAPH_GAP + 0.4 * fractions))


@dataclass(frozen=True)
class FormulaItem:
    tex: str

    def placed(self, width: float, size: float) -> Piece:
        """If one term is wider than the column, the type is smaller."""
        lines, widest = _broken(self.tex, int(width / size / _WIDER))
        size = min(size, int(width / widest / _WIDER))
        return Piece(Calculation(lines, size), size * sum(map(_line_height, lines)))


def formulas(tex: str) -> list[FormulaItem]:
    """One for each chain of equations."""
    return [FormulaItem(f"{name} {chain}".strip()) for name, chain in breaks.chains(tex) or [("", tex)]]


def _line_height(tex: str) -> float:
    if r"\\" in tex:
        return 1.6 * (tex.count(r"\\") + 1)
    return 3.1 if r"\sum" in tex else 2.5 if r"\frac" in tex or r"\binom" in tex else 1.55


@lru_cache(maxsize=4096)
def _broken(tex: str, room: int) -> tuple[Sequence[str], float]:
    """Its lines, and the width of the widest, in em. A form starts a line unless it fits whole on the one before."""
    if r"\\" in tex:
        return [tex], max(map(breaks.width, tex.split(r"\\"))) + 3
    lines, used, widest = [""], 0.0, 1.0
    for form in breaks.forms(tex):
        for place, term in enumerate(form):
            needed = breaks.width(term) if place else sum(map(breaks.width, form))
            is_name_alone = not place and not lines[1:] and used + breaks.width(term) <= room < needed + INDENT
            if lines[-1] and used + needed > room and not is_name_alone:
                lines.append("")
                used = INDENT
            lines[-1] += f" {term}"
            used += breaks.width(term)
            widest = max(widest, used)
    return [line.strip() for line in lines], widest


@dataclass(frozen=True)
class TableItem:
    table: b.Table

    @property
    def is_data(self) -> bool:
        """Whether the slide's text is about its rows."""
        return "data" in self.table.kind.split()

    @cached_property
    def _columns(self) -> list[columns.Measured]:
        return columns.measured(self.table)

    @cached_property
    def widths(self) -> tuple[float, float]:
        """In em: with all wrapped, and with nothing wrapped."""
        least, _, whole = (_WIDER_CELLS * sum(column.widths[kind] for column in self._columns) for kind in range(3))
        return least, whole

    def placed(self, width: float, size: float) -> Piece:
        table = columns.within(self._columns, width / _WIDER_CELLS, size)
        lines = [1.0] * len(table.rows)
        if table.wraps:
            rooms = [max(room / size - 2 * columns.PADDING, 1) + 0.01 for room in table.widths]
            lines = [
                max(ceil(text_width(x) / room) for x, room in zip(row, rooms, strict=True)) or 1 for row in table.rows
            ]
        fitted: FittedTable = replace(table, widths=[_WIDER_CELLS * room for room in table.widths], lit=self.table.lit)
        return Piece(fitted, sum(row_height(fitted, count) for count in lines))


@dataclass(frozen=True)
class PictureItem:
    picture: Picture

    def scale(self, width: float, height: float) -> float:
        return min(_LARGEST_SCALE, width / self.picture.width, height / self.picture.height)

    def placed(self, width: float, height: float) -> Piece:
        scale = self.scale(width, height)
        return Piece(ScaledPicture(Text(), self.picture, scale), scale * self.picture.height)


@dataclass(frozen=True)
class OwnHtml:
    """From a teacher's template."""

    block: b.Html

    def placed(self, width: float, size: float) -> Piece:
        return Piece(self.block, size * LEADING * (self.block.source.count("\n") + 1))


Item = TextItem | FormulaItem | TableItem | PictureItem | OwnHtml
