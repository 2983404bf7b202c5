"""What a printed document consists of. `reading` makes these from HTML, and each format writes them out."""

from dataclasses import dataclass
from typing import Literal

from tutor.document.pictures.shapes import Picture


@dataclass(frozen=True)
class Styled:
    style: Literal["strong", "em", "code"]
    text: "Text"


@dataclass(frozen=True)
class Math:
    tex: str


Text = list[str | Styled | Math]


@dataclass(frozen=True)
class Heading:
    level: int
    text: Text


@dataclass(frozen=True)
class Paragraph:
    text: Text

    @property
    def leads_in(self) -> bool:
        """Whether it belongs on the page of what follows."""
        return isinstance(end := self.text[-1], str) and end.endswith((":", "："))


@dataclass(frozen=True)
class Items:
    start: int | None
    """The first item's number, or None for bullets."""
    items: list[list["Block"]]


@dataclass(frozen=True)
class Formula:
    tex: str


@dataclass(frozen=True)
class Table:
    rows: list[list[Text]]
    """The first is the header."""
    alignments: list[str]
    size: float
    """Of the type, in points."""
    widths: list[float]
    """In points, with the padding."""
    wraps: bool
    """Whether the widths are less than the text would take on one line."""


@dataclass(frozen=True)
class Note:
    blocks: list["Block"]


@dataclass(frozen=True)
class Figure:
    caption: Text
    picture: Picture
    scale: float
    """Points to a pixel."""


@dataclass(frozen=True)
class AnswerBox:
    lines: int


@dataclass(frozen=True)
class PageBreak:
    restart: bool
    """Whether another document starts here, whose pages count from 1."""
    fresh_sheet: bool = False


@dataclass(frozen=True)
class Running:
    """The line at the top of each page, from here to the end of its document."""

    text: str
    sheets: bool


@dataclass(frozen=True)
class Together:
    """Blocks that should share a page."""

    blocks: list["Block"]


Block = Heading | Paragraph | Items | Formula | Table | Note | Figure | AnswerBox | PageBreak | Running | Together
