"""Whether a tree's drawing fits a screen or a page with its text still legible. If not, the tree is listed."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

from tutor.document.pictures.boxes import Box
from tutor.document.pictures.layout import layout, sideways
from tutor.document.pictures.shapes import Picture

_LEAST_ON_SCREEN = 11 / 12
"""The smallest text is 12 px, and may shrink to 11."""
_PAPER = 820, 1030
"""The largest drawing whose text is still 7 pt when it is fitted to A4."""
_ROOMS = (320, 400, 480, 560, 640, 760, 900, 1200)
"""In pixels. html/style.css has a rule for each."""


@dataclass(frozen=True)
class FittedPicture:
    picture: Picture

    @cached_property
    def id(self) -> str:
        """A hash of its shapes, so that the same input gives the same bytes."""
        return hashlib.sha256(json.dumps(self.picture).encode()).hexdigest()[:12]

    @property
    def fits_paper(self) -> bool:
        return self.picture.width <= _PAPER[0] and self.picture.height <= _PAPER[1]

    @property
    def size(self) -> str:
        """The class that names the least room that it needs on a screen."""
        return next((f"needs-{room}" for room in _ROOMS if self.picture.width * _LEAST_ON_SCREEN <= room), "needs-more")


def drawn(boxes: list[Box], on_paper: bool) -> FittedPicture:
    """Upright, unless only a tree on its side fits the page."""
    upright = FittedPicture(layout(boxes))
    return (
        upright
        if not on_paper or upright.fits_paper or not (turned := FittedPicture(sideways(boxes))).fits_paper
        else turned
    )
