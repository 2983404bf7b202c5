"""What pandoc cannot write: each document's own section, with its page numbers, header and fresh sheet."""

from collections.abc import Sequence
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from tutor.document.blocks import RunningHead
from tutor.document.templates import Templates
from tutor.writers.office.word.body import SECTION

_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.header+xml"


def with_sections(docx: bytes, lines: Sequence[RunningHead], templates: Templates) -> bytes:
    """`lines` has one for each section, or none at all."""
    names = [f"running{number}" for number in range(1, len(lines) + 1)]
    links = "".join(f'<Relationship Id="{name}" Type="{_LINKS}/header" Target="{name}.xml"/>' for name in names)
    types = "".join(f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}"/>' for name in names)
    additions = {
        "word/_rels/document.xml.rels": ("</Relationships>", links),
        "[Content_Types].xml": ("</Types>", types),
    }
    mended = BytesIO()
    with ZipFile(BytesIO(docx)) as old, ZipFile(mended, "w") as new:
        for entry in old.infolist():
            part = old.read(entry)
            if entry.filename == "word/document.xml":
                part = _sections(part.decode(), dict(zip(names, lines, strict=True))).encode()
            elif entry.filename in additions:
                end, more = additions[entry.filename]
                part = part.replace(end.encode(), (more + end).encode())
            new.writestr(entry, part)
        for name, line in zip(names, lines, strict=True):
            new.writestr(ZipInfo(f"word/{name}.xml"), str(templates.markup("print/word/header.xml.j2", text=line.text)))
    return mended.getvalue()


def _sections(xml: str, lines: dict[str, RunningHead]) -> str:
    """Each gets the page and the footer of the last, which is the only one that pandoc fills in."""
    start, end = xml.rfind("<w:sectPr"), xml.rfind("</w:body>")
    last, bodies = xml[start:end], xml[:start].split(SECTION)
    sections = [_headed(last, name, line) for name, line in lines.items()] or [last] * len(bodies)
    return "".join(body + section for body, section in zip(bodies, sections, strict=True)) + xml[end:]


def _headed(section: str, name: str, line: RunningHead) -> str:
    """ECMA-376, part 1, 17.6.17 orders a section's properties: the references, the type, then the page."""
    header = f'<w:headerReference xmlns:r="{_LINKS}" w:type="default" r:id="{name}"/>'
    section = section.replace("<w:footerReference", header + "<w:footerReference", 1)
    return section.replace("<w:pgSz", '<w:type w:val="oddPage"/>' * line.sheets + "<w:pgSz", 1)
