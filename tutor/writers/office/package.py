"""An Office file is a zip of XML parts, with a list of their types and the links between them (ECMA-376, part 2)."""

import posixpath
import re
from html import escape

from tutor.writers.archive import zipped

_SCHEMAS = "http://schemas.openxmlformats.org"
_OFFICE = "application/vnd.openxmlformats-officedocument"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PROPERTIES = "docProps/core.xml"


class Package:
    def __init__(self, main: str, title: str) -> None:
        """`main` is the path of the part that a program opens first."""
        self._types = {_PROPERTIES: "application/vnd.openxmlformats-package.core-properties+xml"}
        self._links = {"": [(f"{_SCHEMAS}/package/2006/relationships/metadata/core-properties", _PROPERTIES)]}
        self._parts = {
            _PROPERTIES: f'<cp:coreProperties xmlns:cp="{_SCHEMAS}/package/2006/metadata/core-properties" '
            f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{escape(title)}</dc:title></cp:coreProperties>'
        }
        self.link("", "officeDocument", main)

    def add(self, path: str, kind: str, xml: str) -> None:
        """`kind` is the end of the part's content type, such as `wordprocessingml.styles`."""
        self._parts[path], self._types[path] = str(xml), f"{_OFFICE}.{kind}+xml"

    def link(self, source: str, kind: str, target: str) -> str:
        """The id by which one part refers to another. The source "" is the package itself."""
        links = self._links.setdefault(source, [])
        relative = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(source)}")
        links.append((f"{_SCHEMAS}/officeDocument/2006/relationships/{kind}", relative))
        return f"rId{len(links)}"

    def file(self) -> bytes:
        types = "".join(f'<Override PartName="/{path}" ContentType="{kind}"/>' for path, kind in self._types.items())
        parts = {
            "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>'
        }
        for source, links in self._links.items():
            folder, name = posixpath.split(source)
            lines = (
                f'<Relationship Id="rId{n}" Type="{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(links, 1)
            )
            parts[posixpath.join(folder, "_rels", f"{name}.rels")] = (
                f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(lines)}</Relationships>'
            )
        return zipped({path: _declared(xml) for path, xml in (parts | self._parts).items()})


def _declared(xml: str) -> str:
    xml = _NOT_XML.sub(" ", xml).strip()
    return xml if xml.startswith("<?xml") else _DECLARATION + xml
