"""PDF, typeset by typst."""

import gc
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from difflib import get_close_matches
from functools import partial
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any

import typst

from tutor.document.document import Document
from tutor.document.pictures.shapes import Picture
from tutor.document.templates import Templates
from tutor.document.text import Text
from tutor.document.widths import is_wide
from tutor.messages import TEMPLATES, TutorError, refusal
from tutor.writers.batch import Batch
from tutor.writers.pdf.source import alone, body, drawing, lone_formula, source
from tutor.writers.printing.fonts import Face, faces
from tutor.writers.printing.layout import for_print, starts_a_sheet
from tutor.writers.printing.sizes import ScaledPicture

DATE = 946_728_000
"""PDF/A demands a date. A fixed one (1 January 2000) gives the same bytes every time."""
MOST_THREADS = min(os.cpu_count() or 1, 4)
_MOST_QUEUED = 50
_BLANKS = 8
"""typst keeps all the layout of its last ten jobs, and has no call to drop it. Empty jobs push documents out."""
_MISSING = re.compile(r'the text `?"(.*)"`? could not be displayed')


def write(batch: Batch) -> Iterator[bytes]:
    """typst takes up to 30 MB for each document that it holds, so the bound file is joined from the single ones."""
    if not batch.bound:
        yield from _typeset(batch)
        return
    from tutor.writers.pdf.binding import bind  # pictures and single documents do without pypdf

    files = []  # in memory, so that a run that is killed leaves no key in the temporary folder
    for file in _typeset(batch):
        files.append(file)
        yield file
    bound = bind(dict(zip(batch.bound, files, strict=True)), starts_a_sheet(batch.documents[0].blocks))
    gc.collect()  # pypdf leaves its objects in cycles, several times the size of the file
    yield bound


def _typeset(batch: Batch) -> Iterator[bytes]:
    count = len(batch.documents)
    with TemporaryDirectory() as root, ThreadPoolExecutor(MOST_THREADS) as pool:  # typst lets other threads run
        typesetter = Typesetter(batch.documents[0].templates, batch.font, root)
        sources = map(typesetter.source, batch.documents)
        for start in range(0, count, _MOST_QUEUED):
            for done, file in enumerate(pool.map(typesetter.pdf, islice(sources, _MOST_QUEUED)), start + 1):
                batch.progress(done / count)
                yield file


class Typesetter:
    def __init__(self, templates: Templates, font: str | None, root: str) -> None:
        """`root` is a folder of our own, so that a document has none of the user's files to read."""
        chosen = faces(font, root)
        self._fonts, self._root = _load(chosen), root or str(TEMPLATES / "print")
        self._source = partial(source, templates.source("print/preamble.typ"), [face.family for face in chosen])

    def source(self, document: Document) -> str:
        return self._source(document.title, document.language, body(for_print(document)))

    def png(self, content: str, lang: str, ppi: float) -> bytes:
        text = self._source("", lang, alone(content))
        self.pdf(text)
        return self._compile(text, format="png", ppi=ppi)

    def pdf(self, text: str) -> bytes:
        """Only for PDF/A does typst refuse a missing glyph, where it would otherwise leave a blank."""
        return self._compile(text, pdf_standards="a-2b", timestamp=DATE, pdf_tags=False)

    def _compile(self, text: str, **options: Any) -> bytes:
        try:
            compiler = typst.Compiler(root=self._root, font_paths=self._fonts)
            file = compiler.compile(text.encode(), **options)
            for _ in range(_BLANKS):
                compiler.compile(b"", format="svg")
        except typst.TypstError as error:
            raise _explain(error.message.splitlines()[0]) from error
        assert isinstance(file, bytes)
        return file


class TypstPainter:
    def __init__(self, document: Document, font: str | None, scratch: str) -> None:
        self._typesetter, self._lang = Typesetter(document.templates, font, scratch), document.language

    def picture(self, picture: Picture, zoom: float) -> bytes:
        return self._typesetter.png(drawing(ScaledPicture(Text(), picture, 1)), self._lang, 72 * zoom)

    def formula(self, tex: str, displayed: bool) -> bytes:
        """Markdown cannot size a picture, so one in a sentence has the size of a screen's text."""
        return self._typesetter.png(lone_formula(tex, displayed), self._lang, 150 if displayed else 112)


def _load(chosen: list[Face]) -> typst.Fonts:
    fonts = typst.Fonts(font_paths=sorted({face.file.parent for face in chosen if face.file}))
    known = {family.casefold(): family for family in fonts.families()}
    for face in chosen:
        if face.family.casefold() not in known:
            if close := get_close_matches(face.family.casefold(), known, n=1):
                raise refusal("printing.font.misspelt", name=face.family, close=known[close[0]])
            raise refusal("printing.font.unknown", name=face.family)
    return fonts


def _explain(reason: str) -> TutorError:
    if not (missing := _MISSING.search(reason)):
        return refusal("printing.typst_failed", reason=reason)
    package = "fonts-noto-cjk" if is_wide(missing[1][0]) else "fonts-noto-core"
    return refusal("printing.no_glyph", char=missing[1], package=package)
