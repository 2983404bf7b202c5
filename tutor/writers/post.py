"""Markdown for a blog that has no Mermaid or MathML. Its pictures are PNG files in a folder beside it."""

import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import quote

from tutor.document import blocks as b
from tutor.document import escape
from tutor.document.document import Document
from tutor.document.pictures.fit import drawn
from tutor.document.pictures.shapes import Picture
from tutor.document.text import FORMULA, Math, Text
from tutor.writers import markdown, plain, png
from tutor.writers.batch import Batch
from tutor.writers.github import as_text, for_github

_LONGEST_DESCRIPTION = 200
_NEEDS_QUOTING = re.compile(r"[^\w./-]")


def write(batch: Batch) -> Iterator[bytes]:
    with png.painter(batch.documents[0], batch.font) as painter:
        for stem, documents in zip(batch.stems, batch.files(lambda document: document), strict=False):
            yield "\n---\n\n".join(map(_Post(batch, f"{stem}-images", painter).text, documents)).encode()


class _Post:
    def __init__(self, batch: Batch, folder: str, painter: png.Painter) -> None:
        self._batch, self._folder, self._painter = batch, folder, painter
        self._names: dict[object, str] = {}

    def text(self, document: Document) -> str:
        source = markdown.source(document, lambda block: self._block(block, document))
        return FORMULA.sub(self._inline, source) if self._batch.formulas == "images" else for_github(source)

    def _block(self, block: b.Block, document: Document) -> str | None:
        match block:
            case b.TreeFigure():
                return f"{block.caption}\n\n{self._picture('tree', drawn(block.boxes, on_paper=True).picture)}"
            case b.Chart():
                caption = document.wording.paragraph(block.caption, block.left_out)
                return f"{caption}\n\n{self._picture('chart', block.picture)}"
            case b.Equation(tex) if self._batch.formulas == "images":
                return self._formula(tex, displayed=True)
        return None

    def _inline(self, formula: re.Match[str]) -> str:
        return as_text(formula[1]) or self._formula(formula[1], displayed=False)

    def _picture(self, kind: str, picture: Picture) -> str:
        return self._image(kind, picture, picture.description, lambda: png.painted(picture, self._painter))

    def _formula(self, tex: str, displayed: bool) -> str:
        (description,) = plain.lines([b.Paragraph(Text.of(Math(tex)))])
        return self._image("formula", (tex, displayed), description, lambda: self._painter.formula(tex, displayed))

    def _image(self, kind: str, subject: object, description: str, paint: Callable[[], bytes]) -> str:
        """What recurs has one file."""
        if subject not in self._names:
            number = 1 + sum(name.startswith(kind) for name in self._names.values())
            self._names[subject] = f"{kind}-{number}.png"
            self._batch.beside[f"{self._folder}/{self._names[subject]}"] = paint()
        address = f"{posixpath.basename(self._folder)}/{self._names[subject]}"
        address = _NEEDS_QUOTING.sub(lambda sign: quote(sign[0]), address)  # some editors do not decode Chinese
        return f"![{escape.markdown(description[:_LONGEST_DESCRIPTION])}]({address})"
