"""The formats that a document or a solution already has as text."""

from markupsafe import Markup

from tutor.calculator.tree.grow import Progress
from tutor.render.documents.document import PAGE_BREAK, Document, page
from tutor.render.documents.slides import deck
from tutor.render.documents.solution import Pages
from tutor.render.engine.html import without
from tutor.render.export.batch import Batch
from tutor.render.export.pages import paged, unpadded
from tutor.stored.record import to_json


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
