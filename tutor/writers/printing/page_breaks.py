"""Where the pages of a document will break, by estimate.

A browser can neither number each paper's pages from 1 nor start it on a fresh sheet. So a paper in HTML is cut into
pages here, each with room to spare.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil

from markupsafe import Markup

from tutor.document.document import Document
from tutor.document.html import without, without_tex
from tutor.writers.printing import blocks as b
from tutor.writers.printing import sizes
from tutor.writers.printing.reading import Pictures, Printable, printable, read

_RUNNING = re.compile(r'<div class="running sheets">(.*?)</div>\n?')
_PIECE = re.compile(r"^(?=<(?:h[12]|p|ul|div class=\"table)\b)", re.MULTILINE)
_QUESTION = re.compile(r"(<section .*?</section>)", re.DOTALL)
_ROW = re.compile(r"^<tr>.*\n", re.MULTILINE)
_MOST_ROWS = 30
_ROOM = sizes.PAGE_HEIGHT - 15


def page_count(document: Document) -> int:
    return len(_filled(_heights(read([printable(document)])), sizes.PAGE_HEIGHT))


def _heights(blocks: Iterable[b.Block]) -> list[float]:
    """A page break is too tall to follow anything, and takes no room."""
    return [-1 if isinstance(block, b.PageBreak) else sizes.height(block) for block in blocks]


def _filled(heights: Sequence[float], room: float) -> list[list[int]]:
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


def paged(document: Document) -> str:
    """Its body. That of a paper comes in an even number of pages."""
    body = str(document.annotated)
    if not (running := _RUNNING.search(body)):
        return str(document.body)
    pieces = _pieces(body.replace(running[0], "", 1))
    heights = [
        _height(piece, document.pictures) if "<figure" in piece else _text_height(without(piece, ' id="', "section"))
        for piece in pieces
    ]
    pages = ["".join(pieces[place] for place in page) for page in _filled(heights, _ROOM) if page]
    sheet = document.templates.markup(
        "html/sheets.html.j2",
        pages=[without_tex(page) for page in pages],
        running=Markup(running[1]),
        padded=len(pages) % 2,
        t=document.wording,
    )
    return str(sheet)


def _height(piece: str, pictures: Pictures) -> float:
    return sum(_heights(read([Printable("", "", piece, pictures)])))


@lru_cache(maxsize=256)
def _text_height(piece: str) -> float:
    """Variants share most of their words."""
    return _height(piece, {})


def unpadded(body: str) -> str:
    return re.sub(r'<div class="sheet blank">.*\n?', "", body)


def _pieces(body: str) -> list[str]:
    """What must stay on one page: a question, or a block with the heading or the sentence that leads to it."""
    pieces: list[str] = []
    for part in _QUESTION.split(body):
        for piece in [part] if part.startswith("<section") else _PIECE.split(part):
            follows = pieces and (pieces[-1].rstrip().endswith("</h2>") or piece.startswith(("<ul", "<div")))
            first, *rest = _tables(piece)
            if pieces and (not piece.strip() or (follows and not pieces[-1].rstrip().endswith("</div>"))):
                pieces[-1] += first
            else:
                pieces.append(first)
            pieces += rest
    return pieces


def _tables(piece: str) -> list[str]:
    """A long table as several, each with the header."""
    rows = list(_ROW.finditer(piece))
    if len(rows) <= _MOST_ROWS:
        return [piece]
    start, end = piece[: rows[0].start()], piece[rows[-1].end() :]
    groups = (rows[at : at + _MOST_ROWS] for at in range(0, len(rows), _MOST_ROWS))
    return [start + "".join(row[0] for row in group) + end for group in groups]
