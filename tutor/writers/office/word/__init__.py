"""Word. Its page, styles, header and footer are the templates in print/word/."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import fromstring

from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.writers.batch import Batch
from tutor.writers.office.package import Package
from tutor.writers.office.word.body import Body
from tutor.writers.printing.fonts import first_face
from tutor.writers.printing.layout import for_print

_MAIN, _THEME = "word/document.xml", "word/theme/theme1.xml"
_SEAL_ROOM = 454
"""How far the text moves from a seal line, in twentieths of a point."""


def write(batch: Batch) -> Iterator[bytes]:
    face = first_face(batch.font)
    for documents in batch.files(for_print):
        yield WordFile(batch.documents[0], face.family if face else None).holding(documents)


class WordFile:
    def __init__(self, document: Document, font: str | None = None) -> None:
        self._package, self._templates = Package(_MAIN, document.title), document.templates
        self._context = {"lang": document.language, "font": font}
        page = fromstring(self._xml("document"))
        self._size, self._margins = (
            {name.rpartition("}")[2]: value for name, value in page.findall(f".//{{*}}{tag}")[0].items()}
            for tag in ("pgSz", "pgMar")
        )

    def holding(self, documents: Sequence[b.Blocks]) -> bytes:
        """Each document is a section, with its own header, and its pages counted from 1."""
        body, sections = Body(), []
        heads = [next((x for x in blocks if isinstance(x, b.RunningHead)), None) for blocks in documents]
        sealed = any(head and head.seal for head in heads)
        sides, footer = ("default", "even")[: 1 + sealed], self._xml("footer")
        footers = [("footer", side, self._add("footer", f"footer-{side}", footer)) for side in sides]
        for number, (blocks, head) in enumerate(zip(documents, heads, strict=True), 1):
            headers = [
                ("header", side, self._add("header", f"header{number}-{side}", self._header(head, side, body)))
                for side in sides
                if head
            ]
            content, sheets = Markup(body.write(blocks)), head and head.sheets
            sections.append({"content": content, "references": [*headers, *footers], "sheets": sheets})
        shift, margins = _SEAL_ROOM * sealed, self._margins
        margins = margins | {"left": str(int(margins["left"]) + shift), "right": str(int(margins["right"]) - shift)}
        text = self._xml("sections", sections=sections, size=self._size, margins=margins)
        return self.around(text, body.lists, sealed)

    def around(self, text: str, lists: Sequence[object] = (), sealed: bool = False) -> bytes:
        """`text` is the XML of the main part."""
        self._package.add(_MAIN, "wordprocessingml.document.main", text)
        self._add("styles", "styles", self._xml("styles"))
        self._add("numbering", "numbering", self._xml("numbering", lists=lists))
        self._add("settings", "settings", self._xml("settings", sealed=sealed))
        self._add("fontTable", "fontTable", self._xml("fonts"))
        self._package.add(_THEME, "theme", self._templates.markup("print/theme.xml.j2", **self._context))
        self._package.link(_MAIN, "theme", _THEME)
        return self._package.file()

    def _header(self, head: b.RunningHead, side: str, body: Body) -> Markup:
        ids = next(body.ids), next(body.ids)
        seal = head.seal and self._xml("seal", seal=head.seal, front=side == "default", ids=ids, **self._size)
        return self._xml("header", text=head.text, seal=seal or "")

    def _add(self, kind: str, name: str, xml: str) -> str:
        self._package.add(f"word/{name}.xml", f"wordprocessingml.{kind}", xml)
        return self._package.link(_MAIN, kind, f"word/{name}.xml")

    def _xml(self, name: str, **context: object) -> Markup:
        return self._templates.markup(f"print/word/{name}.xml.j2", **self._context, **context)
