"""Where the pages of a document will break, by estimate."""

from collections.abc import Sequence
from math import ceil

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.writers.printing import sizes
from tutor.writers.printing.layout import laid_out


def page_count(blocks: b.Blocks, document: Document, kind: str = "") -> int:
    """Of blocks that start a page of this document, as a section of this kind."""
    return len(paginated(heights(laid_out([b.Section("", kind, blocks)], document)), sizes.PAGE_HEIGHT))


def heights(blocks: b.Blocks) -> list[float]:
    """A page break has −1: it follows nothing on its page, and takes no room."""
    return [-1 if isinstance(block, b.PageBreak) else sizes.height(block) for block in blocks]


def paginated(heights: Sequence[float], room: float) -> list[list[int]]:
    """The places of the pieces on each page. One that is taller than a page runs on."""
    pages: list[list[int]] = [[]]
    used = 0.0
    for place, height in enumerate(heights):
        if pages[-1] and (height < 0 or used + height > room):
            pages.append([])
            used = 0
        pages[-1].append(place)
        more = max(ceil(height / room) - 1, 0)
        pages += [[] for _ in range(more)]
        used += max(height, 0) - more * room
    return pages
