"""A paper, page by page.

A browser can neither number each paper's pages from 1 nor start it on a fresh sheet. So a paper is cut into pages here,
each with room to spare.
"""

from copy import copy

from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.writers.html.text import phrase
from tutor.writers.html.writer import HtmlWriter
from tutor.writers.printing.layout import laid_out
from tutor.writers.printing.page_breaks import heights, paginated
from tutor.writers.printing.sizes import PAGE_HEIGHT

_MOST_ROWS = 30
_ROOM = PAGE_HEIGHT - 15


def sheets(document: Document) -> tuple[Markup, Markup]:
    """Alone, and filled up to an even number of pages, so that the next paper starts a sheet."""
    head = next(block for block in document.blocks if isinstance(block, b.RunningHead))
    groups, writer = _groups([block for block in document.blocks if block is not head]), HtmlWriter(document)
    places = paginated([sum(heights(laid_out(group, document))) for group in groups], _ROOM)
    pages = [writer.write([block for place in page for block in groups[place]]) for page in places if page]
    context = {"pages": pages, "running": phrase(head.text), "t": document.wording}
    alone, even = (document.templates.markup("html/sheets.html.j2", padded=x, **context) for x in (0, len(pages) % 2))
    return alone, even


def _groups(blocks: b.Blocks) -> list[list[b.Block]]:
    """What must stay on one page: a question, or a block with the heading or the sentence that leads to it."""
    groups: list[list[b.Block]] = []
    for block in blocks:
        for part in _short_tables(block) if isinstance(block, b.Table) else [block]:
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


def _short_tables(table: b.Table) -> list[b.Block]:
    """A long table as several, each with the header."""
    tables: list[b.Block] = []
    for part in table.parts():
        for start in range(0, len(part.rows) or 1, _MOST_ROWS):
            tables.append(short := copy(part))
            short.rows = part.rows[start : start + _MOST_ROWS]
    return tables
