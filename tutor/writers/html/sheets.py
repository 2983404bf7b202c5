"""A paper, page by page.

A browser can neither number each paper's pages from 1 nor start it on a fresh sheet. So a paper is cut into pages here,
each with room to spare.
"""

from copy import copy
from dataclasses import replace
from math import ceil

from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.writers.html.text import phrase
from tutor.writers.html.writer import HtmlWriter
from tutor.writers.printing.columns import LARGEST_TYPE
from tutor.writers.printing.layout import laid_out
from tutor.writers.printing.page_breaks import heights, paginated
from tutor.writers.printing.sizes import PAGE_HEIGHT, PAGE_WIDTH, FittedTable

_ROOM = PAGE_HEIGHT - 15
_WIDER = 1.2
_WIDEST_CELL = 13 * LARGEST_TYPE
"""As in style.css."""


def sheets(document: Document) -> tuple[Markup, Markup]:
    """Alone, and filled up to an even number of pages, so that the next paper starts a sheet."""
    head = next(block for block in document.blocks if isinstance(block, b.RunningHead))
    groups, writer = _groups([block for block in document.blocks if block is not head], document), HtmlWriter(document)
    places = paginated([_height(group, document) for group in groups], _ROOM)
    pages = [writer.write([block for place in page for block in groups[place]]) for page in places if page]
    context = {"pages": pages, "running": phrase(head.text), "seal": head.seal, "t": document.wording}
    alone, even = (document.templates.markup("html/sheets.html.j2", padded=x, **context) for x in (0, len(pages) % 2))
    return alone, even


def _groups(blocks: b.Blocks, document: Document) -> list[list[b.Block]]:
    """What must stay on one page: a question, or a block with the heading or the sentence that leads to it."""
    groups: list[list[b.Block]] = []
    for block in blocks:
        for part in _short_tables(block, document) if isinstance(block, b.Table) else [block]:
            if not groups or not _clings(groups[-1][-1], part):
                groups.append([])
            groups[-1].append(part)
    return groups


def _clings(before: b.Block, block: b.Block) -> bool:
    match before, block:
        case b.Heading(level=2), _:
            return True
        case _, b.Table() | b.Items(start=None):
            return not isinstance(before, b.Table | b.Equation | b.Note)
    return not isinstance(before, b.Section) and not isinstance(block, b.Section | b.Heading | b.Paragraph)


def _height(blocks: b.Blocks, document: Document) -> float:
    return sum(heights([_on_screen(part) for part in laid_out(blocks, document)]))


def _on_screen(block: b.Block) -> b.Block:
    """A browser keeps a table's type at full size, in a font that may be wider, and so wraps it more."""
    if not isinstance(block, FittedTable):
        return block
    widths = [min(width * PAGE_WIDTH / sum(block.widths), _WIDEST_CELL) for width in block.widths]
    return replace(block, size=LARGEST_TYPE * _WIDER, widths=widths)


def _short_tables(table: b.Table, document: Document) -> list[b.Block]:
    """A table that no page has room for as several, each with the header."""
    tables: list[b.Block] = []
    for part in table.parts():
        count = ceil(_height([part], document) / (0.65 * _ROOM))
        rows = ceil(len(part.rows) / count) or 1
        for start in range(0, len(part.rows) or 1, rows):
            tables.append(short := copy(part))
            short.rows = part.rows[start : start + rows]
    return tables
