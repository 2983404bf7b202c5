"""Slides in HTML. The page's script only turns them."""

from markupsafe import Markup

from tutor.document.document import Document
from tutor.document.maths.mathml import mathml
from tutor.writers.batch import Batch
from tutor.writers.deck import slide
from tutor.writers.deck.dealing import slides_of
from tutor.writers.html.text import inline, spaced


def write(batch: Batch) -> list[bytes]:
    return [f"{_page(deck)}\n".encode() for deck in batch.documents]


def _page(deck: Document) -> Markup:
    body = deck.templates.markup(
        "slides/slides.html.j2",
        slides=slides_of(deck, deck.blocks),
        t=deck.wording,
        kind_of=lambda content: type(content).__name__,
        row_height=slide.row_height,
        text=lambda inlines: Markup(inline(inlines, True)),
        formula=lambda tex, follows: Markup(mathml(rf"\displaystyle {spaced(tex, follows)}")),
    )
    return deck.templates.markup("slides/page.html.j2", title=deck.title, body=body, t=deck.wording)
