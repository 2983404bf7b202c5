"""A document's blocks, cut and scaled to fit A4.

Tables and pictures come out measured. The only sections left are questions, each to stay on one page.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.document.pictures.boxes import Box
from tutor.document.pictures.fit import drawn
from tutor.document.pictures.shapes import Picture
from tutor.document.text import Styled, Text, text
from tutor.document.wording import Wording
from tutor.writers.printing import columns, sizes
from tutor.writers.printing.formula import stanzas
from tutor.writers.printing.html_lines import without_html

_LARGEST_SCALE = 0.68
"""Points to a pixel, which sets a picture's labels a little smaller than the text."""
_PICTURE_HEIGHT = sizes.PAGE_HEIGHT - 110
"""Leaves room for a heading and a caption."""
_NOTES_HEIGHT = 100
_LEAST_SCALE = 0.5
_ANSWER_LINES = 30
"""Fill a page."""


def for_print(document: Document) -> b.Blocks:
    blocks = laid_out(without_html(document.blocks), document)
    return blocks[:-1] if blocks[-1:] == [b.PageBreak()] else blocks


def in_sequence(documents: Sequence[b.Blocks]) -> b.Blocks:
    """Each document starts a page, and counts its pages from 1."""
    return [block for own in documents for block in (b.PageBreak(True, starts_a_sheet(own)), *own)][1:]


def starts_a_sheet(blocks: b.Blocks) -> bool:
    """Whether the document may not begin on the back of another."""
    return any(isinstance(block, b.RunningHead) and block.sheets for block in blocks)


def laid_out(blocks: b.Blocks, document: Document) -> list[b.Block]:
    parts = [part for block in blocks for part in _parts(block, document)]
    return [
        _LeadIn(part.text) if isinstance(part, b.Paragraph) and isinstance(after, sizes.FittedTable | b.Items) else part
        for part, after in zip_longest(parts, parts[1:])
    ]


class _LeadIn(b.Paragraph):
    """The sentence above a table or a list."""

    leads_in = True


def _parts(block: b.Block, document: Document) -> b.Blocks:
    match block:
        case b.Heading(level, words):
            return [b.Heading(min(level, 3), words)]
        case b.Items(start, items):
            return [b.Items(start, [laid_out(item, document) for item in items])]
        case b.Equation(tex):
            return [b.Equation(part) for part in stanzas(tex.strip())]
        case b.Table():
            return [fitted for part in block.parts() for fitted in columns.fit(part)]
        case b.Note():
            return [b.Quote([b.Paragraph(block.text)])]
        case b.Quote(blocks):
            return [b.Quote(laid_out(blocks, document))]
        case b.Centred(blocks):
            return [b.Centred(laid_out(blocks, document))]
        case b.Code(source):
            return [b.Paragraph(Text.of(Styled("code", (line,)))) for line in source.splitlines() if line]
        case b.Divider():
            return []
        case b.TreeFigure() if (drawing := drawn(block.boxes, document.on_paper)).fits_paper:
            return [_scaled(block.caption, drawing.picture)]
        case b.TreeFigure():
            return [b.Paragraph(block.caption), b.Items(None, [[listed(x, document.wording)] for x in block.boxes])]
        case b.Chart():
            return [_scaled(text(document.wording.paragraph(block.caption, block.left_out)), block.picture)]
        case b.AnswerBox(lines):
            return [b.AnswerBox(min(_ANSWER_LINES, lines - done)) for done in range(0, lines, _ANSWER_LINES)]
        case b.Section(_, kind, blocks):
            whole = replace(block, blocks=laid_out(blocks, document))
            if "question" in kind.split() and sizes.height(whole) < sizes.PAGE_HEIGHT:
                return [whole]
            return _on_one_page(whole.blocks) if "answers" in kind.split() else whole.blocks
    return [block]


def _scaled(caption: Text, picture: Picture) -> sizes.ScaledPicture:
    scale = min(_LARGEST_SCALE, sizes.PAGE_WIDTH / picture.width, _PICTURE_HEIGHT / picture.height)
    return sizes.ScaledPicture(caption, picture, scale)


def listed(box: Box, t: Wording) -> b.Paragraph:
    """A line of a tree that is too large to draw. Print allows few levels of lists, so bars show the depth."""
    way = "|\u2003" * box.depth + f"{box.edge} → " * bool(box.parent)
    facts = t.plain("picture.facts", facts=t.plain("join.clauses").join(box.facts)) if box.facts else ""
    title = Styled("strong", (box.title + "?" * (box.kind == "test"),))
    return b.Paragraph(Text.of(way, title, facts))


def _on_one_page(blocks: b.Blocks) -> b.Blocks:
    """A key's tree shrinks to the room that the answers leave on the first page, as far as it can be read."""
    above = takewhile(lambda block: not isinstance(block, sizes.ScaledPicture), blocks)
    room = _PICTURE_HEIGHT - _NOTES_HEIGHT - sum(map(sizes.height, above))

    def shrunk(figure: sizes.ScaledPicture) -> sizes.ScaledPicture:
        return replace(figure, scale=min(figure.scale, max(room / figure.picture.height, _LEAST_SCALE)))

    return [shrunk(block) if isinstance(block, sizes.ScaledPicture) else block for block in blocks]
