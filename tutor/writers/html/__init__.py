"""Pages in HTML, each one file that needs no network."""

from collections.abc import Sequence

from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.writers.batch import Batch
from tutor.writers.html.sheets import sheets
from tutor.writers.html.text import phrase
from tutor.writers.html.writer import HtmlWriter
from tutor.writers.printing.layout import starts_a_sheet

Contents = Sequence[tuple[str, int, Markup]]
"""Each entry's id, depth and text."""


def write(batch: Batch) -> list[bytes]:
    if not batch.bound:
        return [whole_page(document).encode() for document in batch.documents]
    first, names = batch.documents[0], iter(batch.bound)

    def versions(document: Document) -> tuple[Markup, Markup]:
        """Alone, and among the others."""
        if starts_a_sheet(document.blocks):
            return sheets(document)
        html = HtmlWriter(document, prefix=f"{next(names)}-").write(document.blocks)
        return html, html

    *single, together = batch.files(versions)
    page_break = HtmlWriter(first).write([b.PageBreak()])
    bodies = [*(alone for [(alone, _)] in single), page_break.join(among for _, among in together)]
    return [page(first.templates, first.wording, first.title, each).encode() for each in bodies]


def contents(document: Document) -> Contents:
    return [(part.id, part.entry.depth, phrase(part.entry.text)) for part in document.sections() if part.entry]


def title_and_rest(document: Document) -> tuple[b.Blocks, b.Blocks]:
    """The blocks up to the main heading, and those after it."""
    ends = (end for end, x in enumerate(document.blocks, 1) if isinstance(x, b.Heading) and x.level == 1)
    end = next(ends, 0)
    return document.blocks[:end], document.blocks[end:]


def whole_page(document: Document) -> str:
    """With its table of contents."""
    heading, rest = map(HtmlWriter(document).write, title_and_rest(document))
    return page(document.templates, document.wording, document.title, rest, heading, contents(document))


def page(
    templates: Templates, wording: Wording, title: str, rest: Markup, heading: str = "", toc: Contents = ()
) -> str:
    parts = {"heading": heading, "toc": toc, "rest": rest, "body": heading + rest}
    return f"{templates.markup('html/page.html.j2', title=title, t=wording, **parts)}\n"
