"""A teacher's notes: Markdown with maths, links and pictures. HTML in them is shown as text."""

import base64
import mimetypes
import re
from collections.abc import Container
from html import unescape
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup

from tutor.document.maths.mathml import mathml
from tutor.messages import Message, refusal
from tutor.writers.html.text import displayed

# As in pandoc, "$5 and $10" is no formula.
_MATH = r"(?<!\\)\$\$(?P<block>.+?)\$\$|(?<!\\)\$(?P<inline>[^\s$](?:[^$]*?[^\s$\\])?)\$(?!\d)"
_SAFE_LINK = re.compile(r"(?:https?|mailto):|[^:]*(?:[/?#]|$)", re.IGNORECASE)
_CODE = r"(?P<ticks>`+).*?(?P=ticks)"
_RULER = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_ITEM = re.compile(r" *(?!(?:[-*] *){3,}$)(?:[-*+]|(?P<number>\d{1,9})[.)]) +(?=[^\s|])")
_BAR = "\ue000"
"""Stands for a formula's | while a table's row is cut into cells."""


class Attachments:
    """The files beside the course file that its notes link to. The site carries them, under files/."""

    def __init__(self, folder: Path, pages: Container[str]) -> None:
        self.folder, self._pages = folder, pages
        self.files: dict[str, bytes] = {}
        self.notices: list[str] = []

    def link(self, address: str) -> str | None:
        """Its address in the site, if it is one of these."""
        if re.match("[a-z]+:|/", address, re.IGNORECASE):
            return None
        parts, folder = urlsplit(address), self.folder.resolve()
        if not (name := unquote(parts.path).removeprefix("./")) or name in self._pages:
            return None
        path = (folder / name).resolve()
        if not (path.is_relative_to(folder) and path.is_file()):
            notice = Message("render.not_attached", address=repr(address))
            self.notices += [notice] * (notice not in self.notices)
            return None
        self.files[copy := f"files/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
        return parts._replace(path=quote(copy)).geturl()


def notes_html(source: str, attachments: Attachments) -> Markup:
    markdown = Markdown(extensions=["tables", "fenced_code", "sane_lists"])
    markdown.preprocessors.deregister("html_block")
    markdown.preprocessors.register(_Cells(markdown), "cells", 20)  # after fenced code
    markdown.preprocessors.register(_Lists(markdown), "lists", 19)
    markdown.inlinePatterns.deregister("html")
    markdown.ESCAPED_CHARS.append("$")
    markdown.inlinePatterns.register(_Math(_MATH, markdown), "math", 185)  # after code, before backslashes
    markdown.treeprocessors.register(_Fitting(attachments), "fitting", -1)  # last, when addresses are final
    # What is wide scrolls in a box of its own, which the keyboard can reach.
    html = markdown.convert(dedent(source)).replace("<pre>", '<pre tabindex="0">')
    return Markup(
        html.replace("<table>", '<div class="table" tabindex="0"><table>').replace("</table>", "</table></div>")
    )


class _OpenItem(NamedTuple):
    """The columns in which a list item's marker and its text start."""

    marker: int
    text: int


class _Lists(Preprocessor):
    """Lists are typed as on GitHub. This Markdown needs a blank line before one, and four spaces for each level."""

    def run(self, lines: list[str]) -> list[str]:
        done: list[str] = []
        items: list[_OpenItem] = []
        in_formula = False
        for above, line in pairwise(["", *lines]):
            indent = len(line) - len(line.lstrip())
            item = None if in_formula else _ITEM.match(line)
            if in_formula and items and line:  # on a line of its own, "- x" would start an item
                done[-1] += f" {line}"
            # Outside a list, an indented line is code, and a sentence may run on with "2024. ".
            elif item and (items or (indent < 4 and (not above or item["number"] in (None, "1")))):
                items = [outer for outer in items if outer.marker + 2 <= indent]
                marker = f"{item['number']}." if item["number"] else "-"
                done += ["", f"{'    ' * len(items)}{marker} {line[item.end() :]}"]
                items.append(_OpenItem(indent, item.end()))
            else:
                if line and (not above or line.startswith("#")):
                    items = [outer for outer in items if outer.marker < indent]
                done.append("    " * len(items) + line[min(indent, items[-1].text) :] if items and line else line)
            in_formula = bool(line) and in_formula != (re.sub(_CODE, "", line).count("$$") % 2 == 1)
        return done


class _Cells(Preprocessor):
    """Markdown cuts a table's row at every |, and drops the cells that are then too many."""

    def run(self, lines: list[str]) -> list[str]:
        columns, done = 0, []
        for line, below in zip(lines, [*lines[1:], ""], strict=True):
            columns = (columns or (_width(below) if _RULER.fullmatch(below) else 0)) if "|" in line else 0
            row = re.sub(f"{_CODE}|{_MATH}", _without_bars, line) if _width(line) > columns > 0 else line
            if _width(row) > columns > 0 and row.count("$") > 1:
                raise refusal("render.cells", row=repr(line.strip()))
            done.append(row)
        return done


def _width(row: str) -> int:
    return 1 + re.sub(rf"{_CODE}|\\.", "x", row).strip().removeprefix("|").removesuffix("|").count("|")


def _without_bars(found: re.Match[str]) -> str:
    return found[0] if found["ticks"] else found[0].replace("|", _BAR)


class _Math(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]
        tex = (m["block"] or m["inline"]).replace(_BAR, "|")
        html = displayed(tex) if m["block"] else mathml(tex)
        return self.md.htmlStash.store(html), m.start(), m.end()


class _Fitting(Treeprocessor):
    """Fits the notes into a page that has its own title and needs no network."""

    def __init__(self, attachments: Attachments) -> None:
        super().__init__()
        self._attachments = attachments

    def run(self, root: Element) -> None:
        headings = [element for element in root.iter() if re.fullmatch("h[1-6]", element.tag)]
        shift = 2 - min((int(heading.tag[1]) for heading in headings), default=2)
        for heading in headings:
            heading.tag = f"h{min(int(heading.tag[1]) + shift, 6)}"
        for link in root.iter("a"):
            address = unescape(link.attrib["href"].replace("\x02amp\x03", "&"))  # Markdown disguises e-mail addresses
            if not _SAFE_LINK.match(address):
                raise refusal("render.link", address=repr(address))
            link.set("href", self._attachments.link(address) or link.attrib["href"])
        for image in root.iter("img"):
            image.set("src", self._embedded(image.attrib["src"]))

    def _embedded(self, address: str) -> str:
        path = self._attachments.folder / unquote(address)
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not kind.startswith("image/") or not path.is_file():
            raise refusal("render.picture", address=repr(address))
        return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
