"""A slide as HTML, PowerPoint and Beamer get it. Lengths are points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor.document.blocks import Html
from tutor.document.text import Inlines, Text
from tutor.writers.printing.sizes import FittedTable, ScaledPicture, text_width

WIDTH, HEIGHT = 960, 540
LEFT, TOP = 40, 88
BODY_WIDTH, BODY_HEIGHT = 880, 424
TITLE_SIZE = 28
LEADING = 1.35
PARAGRAPH_GAP = 0.4
INDENT = 1.5
"""These three are in em."""


class SlideLine(NamedTuple):
    """A paragraph, or an item of a list."""

    inlines: Inlines
    depth: int = 0
    """How many lists it is in."""
    mark: str = ""
    """The bullet, or the item's number."""


@dataclass(frozen=True)
class Prose:
    lines: Sequence[SlideLine]


@dataclass(frozen=True)
class Calculation:
    """One displayed formula. Its lines after the first are indented."""

    lines: Sequence[str]
    size: float


Content = Prose | Calculation | FittedTable | ScaledPicture | Html


class Piece(NamedTuple):
    content: Content
    height: float


class SlideColumn(NamedTuple):
    left: float
    width: float
    pieces: Sequence[Piece]
    gap: float
    """Between its pieces."""


@dataclass(frozen=True)
class Slide:
    title: Text
    size: float
    """Of its text."""
    columns: Sequence[SlideColumn]
    notes: Sequence[str] = ()
    is_cover: bool = False

    @property
    def title_size(self) -> int:
        """A long title is smaller, and a very long one takes two lines."""
        on_one_line = BODY_WIDTH / (1.1 * text_width(self.title.inlines) or 1)
        return int(min(TITLE_SIZE, max(on_one_line, min(22, 1.9 * on_one_line), 10)))


def row_height(table: FittedTable, lines: float = 1) -> float:
    """A short table has more air."""
    return table.size * (1.2 * lines + (0.25 if len(table.rows) > 9 else 0.6))
