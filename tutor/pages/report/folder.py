"""The files of a report, by their names within its folder."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup, escape

from tutor.calculator.tree.grow import Progress
from tutor.document.blocks import Block, Heading, Paragraph
from tutor.document.document import Document
from tutor.document.steps import Flow
from tutor.document.templates import Templates
from tutor.document.text import text
from tutor.document.wording import Wording
from tutor.exams.marking.analysis import Analysis
from tutor.exams.marking.by_hand import Workings
from tutor.exams.marking.sheets.students import page_names
from tutor.messages import Message
from tutor.pages.formats import FORMATS
from tutor.pages.report.analysis import AnalysisPages, analysis_json
from tutor.pages.report.feedback import Feedback
from tutor.pages.report.overview import overview
from tutor.pages.report.student import VariantPages
from tutor.writers.batch import Batch
from tutor.writers.html import page
from tutor.writers.html.writer import HtmlWriter

FEEDBACK_ZIP = "feedback.zip"
_TITLE, _BODY = "\x01", "\x02"


@dataclass(frozen=True)
class Report:
    analysis: Analysis
    feedback: Sequence[Feedback]
    workings: Workings
    templates: Templates
    t: Wording
    font: str | None
    uploads: Mapping[int, str]
    """By an entry's place, what Moodle wants her page to be called."""

    def files(self, formats: Sequence[str], progress: Progress) -> Iterator[tuple[str, bytes]]:
        """One at a time, so that a large report is never in memory whole."""
        results, t, pages = self.analysis.results, self.t, AnalysisPages(self.analysis, self.t)
        stems = [f"students/{name}" for name in page_names([entry.student for entry in results.entries])]
        linked, uploaded = (first if first in formats else formats[0] for first in ("html", "pdf"))
        title = t.plain("report.class.title", title=results.key.title)
        index = overview(pages, self.feedback, [f"{stem}.{linked}" for stem in stems], t)
        yield "index.html", self._html(title, index)
        yield "analysis.json", analysis_json(self.analysis)
        blocks = [Paragraph(text(t.plain("join.space").join(pages.summary()))), *pages.blocks(), *pages.conclusions()]
        zipped = io.BytesIO()
        with zipfile.ZipFile(zipped, "w") as archive:
            for format in formats:
                if format == "html":
                    yield "analysis.html", self._html(pages.title, blocks)
                else:
                    (printed,) = self._printed(format, [self._document(pages.title, blocks)])
                    yield f"analysis.{format}", printed
                for done, (place, content) in enumerate(self._students(format)):
                    progress(Message("report.writing"), done / len(stems))
                    yield f"{stems[place]}.{format}", content
                    if format == uploaded and place in self.uploads:
                        info = zipfile.ZipInfo(f"{self.uploads[place]}.{format}")
                        archive.writestr(info, content, zipfile.ZIP_DEFLATED)
        if self.uploads:
            yield FEEDBACK_ZIP, zipped.getvalue()

    def _students(self, format: str) -> Iterator[tuple[int, bytes]]:
        """Variant by variant, since all who sat one share its working."""
        results, sat = self.analysis.results, defaultdict(list)
        for place, entry in enumerate(results.entries):  # an absentee may yet sit it, so she gets no key
            sat[entry.variant.id if entry.variant and entry.is_marked else None].append(place)
        for id, places in sat.items():
            variant = results.entries[places[0]].variant if id else None
            shared = VariantPages(variant, results, self.workings, self.templates, self.t)
            pages = [(shared.title(entry), shared.blocks(entry)) for entry in map(results.entries.__getitem__, places)]
            if format == "html":
                working = self._writer.write(shared.working).encode()
                yield from zip(places, (self._html(*own, working) for own in pages), strict=True)
            else:
                documents = [self._document(title, [*blocks, *shared.working]) for title, blocks in pages]
                yield from zip(places, self._printed(format, documents), strict=True)

    def _document(self, title: str, blocks: Iterable[Block]) -> Document:
        steps = Flow([Heading(1, text(title)), *blocks])
        return Document(self.templates, "report/page.md.j2", title, self.t, {"steps": steps})

    def _printed(self, format: str, documents: Sequence[Document]) -> Iterable[bytes]:
        files: Iterable[bytes] = FORMATS[format].write(Batch(documents, self.font))
        return files

    @cached_property
    def _writer(self) -> HtmlWriter:
        return HtmlWriter(self._document("", ()))

    @cached_property
    def _shell(self) -> list[bytes]:
        """The page around the body, set once for all, in pieces."""
        shell = page(self.templates.with_style("report/style.css"), self.t, _TITLE, Markup(_BODY))
        return [piece.encode() for piece in re.split(f"([{_TITLE}{_BODY}])", shell)]

    def _html(self, title: str, blocks: Iterable[Block], working: bytes = b"") -> bytes:
        body = self._writer.write([Heading(1, text(title)), *blocks])
        slots = {_TITLE.encode(): escape(title).encode(), _BODY.encode(): body.encode() + working}
        return b"".join(slots.get(piece, piece) for piece in self._shell)
