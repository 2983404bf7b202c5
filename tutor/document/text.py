"""Running text: a paragraph, a heading or a cell, as words, styles and formulas."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from html import unescape
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markupsafe import Markup

from tutor.document import escape

FORMULA = re.compile(r"(?<!\\)\$([^$\n]+)\$")
_SLOT = "\x01"
"""Holds a formula's place. Escaping turns control characters into spaces, so it cannot come from a table."""
_MARKS = re.compile(r"[\\`*_\[]")
_ENTITY = re.compile(r"&#?\w+;")
_SPACES = re.compile(r"[ \t\r\n]+")
_UNUSED = ["html", "entity", "autolink", "automail", "reference", "image_link", "image_reference"]
_UNUSED += ["short_reference", "short_image_ref", "linebreak"]


@dataclass(frozen=True)
class Math:
    tex: str


@dataclass(frozen=True)
class Styled:
    style: str
    """`strong`, `em`, `code`, or `a` for a link."""
    inlines: Inlines
    address: str = ""


Inline = str | Styled | Math
Inlines = tuple[Inline, ...]


class Text(Markup):
    """Markdown as a template wrote it. Writers take its `inlines`, in which a string is always bare text."""

    @cached_property
    def inlines(self) -> Inlines:
        """Formulas are set aside first, because Markdown would take their `_` and `\\` for its own."""
        pieces = FORMULA.split(self)
        root, parser = Element("div"), _parser()
        paragraph = SubElement(root, "p")
        paragraph.text = _SLOT.join(pieces[::2])
        if _MARKS.search(paragraph.text):
            parser.treeprocessors["inline"].run(root)
            parser.treeprocessors["unescape"].run(root)
        return tuple(_inlines(paragraph, iter(pieces[1::2])))

    @classmethod
    def of(cls, *inlines: Inline) -> Text:
        """For text that was never Markdown."""
        made = cls(escape.markdown(words(inlines)))
        made.inlines = inlines
        return made


@dataclass(frozen=True)
class Phrases:
    """A cell that wraps only between its items."""

    items: Sequence[Markup | str]
    separator: Markup

    @property
    def inlines(self) -> Inlines:
        return text(self).inlines


def text(value: object) -> Text:
    """Markup is Markdown, and anything else is the user's own words."""
    if isinstance(value, Text):
        return value
    return _shared(
        escape.joined(value.separator, value.items) if isinstance(value, Phrases) else escape.markdown(value)
    )


_shared = lru_cache(maxsize=4096)(Text)
"""Most cells and sentences recur, and so are parsed only once."""


def words(inlines: Inlines) -> str:
    """Without styles, and with each formula as its TeX."""
    return "".join(x if isinstance(x, str) else x.tex if isinstance(x, Math) else words(x.inlines) for x in inlines)


def _inlines(element: Element, formulas: Iterator[str]) -> Iterator[Inline]:
    yield from _strings(element.text, formulas)
    for child in element:
        yield Styled(child.tag, tuple(_inlines(child, formulas)), unescape(child.get("href", "")))
        yield from _strings(child.tail, formulas)


def _strings(source: str | None, formulas: Iterator[str]) -> Iterator[Inline]:
    for place, piece in enumerate(_SPACES.sub(" ", source or "").split(_SLOT)):
        if place:
            yield Math(next(formulas))
        if piece:
            yield _ENTITY.sub(lambda entity: unescape(entity[0]), piece)


@cache
def _parser() -> Markdown:
    parser = Markdown(extensions=[TableExtension()])  # for its escaped |
    for name in _UNUSED:
        parser.inlinePatterns.deregister(name)
    return parser
