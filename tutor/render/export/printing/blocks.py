"""What a printed document consists of. `reading` makes these from HTML, and each format writes them out."""

from typing import Literal

from tutor.immutable import immutable
from tutor.render.picture.shapes import Picture


@immutable()
class Styled:
    style: Literal["strong", "em", "code"]
    text: "Text"


@immutable()
class Math:
    tex: str


Text = list[str | Styled | Math]


@immutable()
class Heading:
    level: int
    text: Text


@immutable()
class Paragraph:
    text: Text

    @property
    def leads_in(self) -> bool:
        """Whether it belongs on the page of what follows."""
        return isinstance(end := self.text[-1], str) and end.endswith((":", "："))


@immutable()
class Items:
    start: int | None
    """The first item's number, or None for bullets."""
    items: list[list["Block"]]


@immutable()
class Formula:
    tex: str


@immutable()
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


@immutable()
class Note:
    blocks: list["Block"]


@immutable()
class Figure:
    caption: Text
    picture: Picture
    scale: float
    """Points to a pixel."""


@immutable()
class AnswerBox:
    lines: int


@immutable()
class PageBreak:
    restart: bool
    """Whether another document starts here, whose pages count from 1."""
    fresh_sheet: bool = False


@immutable()
class Running:
    """The line at the top of each page, from here to the end of its document."""

    text: str
    sheets: bool


@immutable()
class Together:
    """Blocks that should share a page."""

    blocks: list["Block"]


Block = Heading | Paragraph | Items | Formula | Table | Note | Figure | AnswerBox | PageBreak | Running | Together
