"""The formats that a document or a solution already has as text."""

from markupsafe import Markup

from tutor.calculator.tree.grow import Progress
from tutor.document.document import PAGE_BREAK, Document, page
from tutor.document.html import without
from tutor.pages.slides import deck
from tutor.pages.solution import Pages
from tutor.stored.record import to_json
from tutor.writers.batch import Batch
from tutor.writers.printing.page_breaks import paged, unpadded


def markdown(batch: Batch) -> list[bytes]:
    return ["\n---\n\n".join(texts).encode() for texts in batch.files(Document.markdown)]


def html(batch: Batch) -> list[bytes]:
    first = batch.documents[0]
    bodies = [PAGE_BREAK.join(parts) for parts in batch.files(paged)]
    if batch.bound:  # a paper that is printed alone needs no blank page
        bodies[:-1] = map(unpadded, bodies[:-1])
        # An id may occur only once in a page.
        bodies[-1] = without(without(bodies[-1], ' id="', "section", "span"), ' href="#', "a")
    toc = () if batch.bound else first.contents
    return [page(first.templates, first.wording, first.title, Markup(body), toc).encode() for body in bodies]


def record(pages: Pages, progress: Progress = lambda *_: None) -> bytes:
    return to_json(pages.working, progress)


def slides(pages: Pages, _: Progress | None = None) -> bytes:
    return deck(pages).encode()


def svg(pages: Pages, _: Progress | None = None) -> bytes:
    return pages.svg().encode()
