"""The one step from a template's Markdown to blocks.

A line that starts with `<` is HTML, and passes as it is: escaping keeps users' text from ever starting one.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.sane_lists import SaneListExtension
from markdown.extensions.tables import TableExtension
from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.text import FORMULA, Text, text

_SET_APART = re.compile(
    r"^(?:\x1a(?P<slot>\d+)|(?P<html><.*(?:\n<.*)*)|\$\$\n(?P<tex>(?s:.*?))\n\$\$"
    r"|```(?P<language>.*)\n(?P<code>(?s:.*?))\n```)$",
    re.MULTILINE,
)
_BAR = "\x01"
"""Stands for a formula's | while a table's row is cut into cells."""


class Parser:
    """A block that is an object already passes through a template as a numbered slot."""

    def __init__(self) -> None:
        self._slots: list[b.Block] = []

    def slot(self, *blocks: b.Block) -> Markup:
        """Its mark is a control character, which escaping takes out of users' text."""
        first = len(self._slots)
        self._slots += blocks
        return Markup("".join(f"\n\n\x1a{number}\n\n" for number in range(first, len(self._slots))))

    def blocks(self, source: str) -> list[b.Block]:
        blocks: list[b.Block] = []
        source, start = str(source), 0
        for found in _SET_APART.finditer(source):
            blocks += [*_prose(source[start : found.start()].strip("\n")), self._block(found)]
            start = found.end()
        return [*blocks, *_prose(source[start:].strip("\n"))]

    def _block(self, found: re.Match[str]) -> b.Block:
        if found["slot"]:
            return self._slots[int(found["slot"])]
        if found["html"]:
            return b.Html(found["html"])
        return b.Equation(found["tex"]) if found["code"] is None else b.Code(found["code"], found["language"])


@lru_cache(maxsize=1024)
def _prose(source: str) -> b.Blocks:
    """The variants of an exam share most of theirs."""
    if not source:
        return ()
    markdown, source = _markdown(), FORMULA.sub(lambda formula: formula[0].replace("|", _BAR), source)
    lines = markdown.preprocessors["normalize_whitespace"].run(source.split("\n"))
    return tuple(_children(markdown.parser.parseDocument(lines).getroot()))


def _children(parent: Element | None) -> Iterator[b.Block]:
    """An item of a tight list has text outside any paragraph."""
    assert parent is not None
    yield from _paragraph(parent.text)
    for child in parent:
        yield from _paragraph(child.text) if child.tag == "p" else [_block(child)]
        yield from _paragraph(child.tail)


def _paragraph(source: str | None) -> list[b.Block]:
    return [b.Paragraph(words)] if (words := _text(source)) else []


def _block(element: Element) -> b.Block:
    match element.tag:
        case "ul" | "ol":
            start = int(element.get("start", 1)) if element.tag == "ol" else None
            return b.Items(start, [list(_children(item)) for item in element], element.find("li/p") is None)
        case "table":
            header, *rows = element.iter("tr")
            sides = [cell.get("align") for cell in header]
            names, *cells = ([_text(cell.text) for cell in row] for row in (header, *rows))
            centred = [place for place, side in enumerate(sides) if side == "center"]
            return b.Table(names, [side == "right" for side in sides], cells, centred=centred)
        case "blockquote":
            return b.Quote(list(_children(element)))
        case "pre":
            return b.Code(unescape(element[0].text or "").replace(_BAR, "|").rstrip("\n"))
        case "hr":
            return b.Divider()
    return b.Heading(int(element.tag[1]), _text(element.text))


def _text(source: str | None) -> Text:
    return text(Markup((source or "").strip(" \n").replace(_BAR, "|")))


@cache
def _markdown() -> Markdown:
    markdown = Markdown(extensions=[TableExtension(use_align_attribute=True), SaneListExtension()])
    markdown.parser.blockprocessors.deregister("reference")
    return markdown
