"""From a document's HTML to its blocks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from html.entities import name2codepoint
from itertools import takewhile
from xml.etree.ElementTree import Element, ParseError, fromstring

from tutor.document.document import Document
from tutor.document.pictures.shapes import Picture
from tutor.messages import refusal
from tutor.writers.printing import blocks as b
from tutor.writers.printing import columns, sizes
from tutor.writers.printing.formula import stanzas

Pictures = Mapping[str, Picture]

_INLINE = {"a", "b", "br", "code", "em", "i", "math", "span", "strong"}
_DRAWN = re.compile(r"<(math|svg)\b([^>]*)>.*?</\1>", re.DOTALL)
_SPACES = re.compile(r"[ \t\r\n]+")
_LARGEST_SCALE = 0.68
"""Points to a pixel, which sets a picture's labels a little smaller than the text."""
_PICTURE_HEIGHT = sizes.PAGE_HEIGHT - 110
"""Leaves room for a heading and a caption."""
_NOTES_HEIGHT = 100
_LEAST_SCALE = 0.5
_ANSWER_LINES = 30
"""Fill a page."""


@dataclass(frozen=True)
class Printable:
    title: str
    lang: str
    """A tag such as `en` or `zh-Hans`."""
    body: str
    """HTML, in which each formula has its TeX as `data-tex`."""
    pictures: Pictures
    """By the `data-picture` of their figures."""


def printable(document: Document) -> Printable:
    body = str(document.annotated)
    return Printable(document.title, document.wording.plain("language.tag"), body, document.pictures)


def read(documents: Sequence[Printable]) -> list[b.Block]:
    """Each document starts a page, and counts its pages from 1."""
    blocks: list[b.Block] = []
    for document in documents:
        own = _blocks(_parse(document.body), document.pictures)
        fresh = starts_a_sheet(own)
        blocks += [b.PageBreak(True, fresh), *(own[:-1] if own[-1:] == [b.PageBreak(restart=False)] else own)]
    return blocks[1:]


def starts_a_sheet(blocks: Sequence[b.Block]) -> bool:
    """Whether the document may not begin on the back of another."""
    return any(isinstance(block, b.Running) and block.sheets for block in blocks[:1])


def read_whole(html: str) -> list[b.Block]:
    """For a format that has no pages, and so parts no table."""
    body = _parse(str(html))
    return [
        block
        for element in body
        for block in ([_whole(table) for table in element.iter("table")] or _block(element, {}))
    ]


def _whole(table: Element) -> b.Table:
    return replace(_tables(table)[0], rows=[[_text(cell) for cell in row] for row in table.iter("tr")])


def _parse(html: str) -> Element:
    """Without what is only for the screen, and without the insides of formulas and pictures, which are drawn anew."""
    xml = _DRAWN.sub(r"<\1\2/>", html)
    # XML knows few of HTML's entities, and a user's template may have any.
    xml = re.sub(r"&(\w+);", lambda m: f"&#{name2codepoint[m[1]]};" if m[1] in name2codepoint else m[0], xml)
    try:
        body = fromstring(f"<body>{xml}</body>")
    except ParseError as error:
        line = xml.split("\n")[error.position[0] - 1]
        raise refusal("printing.malformed", reason=str(error), line=repr(line[:80])) from error
    for element in body.findall(".//*[@class]"):
        if "screen" in element.attrib["class"].split():
            element.tag, element.text, element[:] = "span", None, []  # the text after it stays
    return body


def _blocks(parent: Element, pictures: Pictures) -> list[b.Block]:
    blocks: list[b.Block] = []
    loose = _string(parent.text)
    for child in parent:
        if child.tag in _INLINE:
            loose += _inline(child)
        else:
            blocks += [*_paragraph(loose), *_block(child, pictures)]
            loose = []
        loose += _string(child.tail)
    return [*blocks, *_paragraph(loose)]


def _block(element: Element, pictures: Pictures) -> list[b.Block]:
    classes = element.get("class", "").split()
    match element.tag:
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            return [b.Heading(min(int(element.tag[1]), 3), _text(element))]
        case "ol" | "ul":
            start = int(element.get("start", 1)) if element.tag == "ol" else None
            return [b.Items(start, [_blocks(item, pictures) for item in element.findall("li")])]
        case "table":
            return list(_tables(element))
        case "figure" if picture := pictures.get(element.get("data-picture", "")):
            caption = [inline for part in element.iter("figcaption") for inline in _text(part)]
            scale = min(_LARGEST_SCALE, sizes.PAGE_WIDTH / picture.width, _PICTURE_HEIGHT / picture.height)
            return [b.Figure(caption, picture, scale)]
        case "hr" if "page-break" in classes:
            return [b.PageBreak(restart=False)]
        case "script" | "style":
            return []
        case "img" | "{http://www.w3.org/2000/svg}svg" | "svg":
            raise refusal("printing.element", element=element.tag[-3:])
        case _ if "running" in classes:
            return [b.Running("".join(element.itertext()), "sheets" in classes)]
        case _ if "answers" in classes:
            return _on_one_page(_blocks(element, pictures))
        case _ if "formula" in classes:
            return [b.Formula(tex) for tex in stanzas(_tex(element))]
        case _ if "answer-box" in classes:
            lines = int(element.attrib["data-lines"])
            return [b.AnswerBox(min(_ANSWER_LINES, lines - done)) for done in range(0, lines, _ANSWER_LINES)]
        case _ if "note" in classes or element.tag == "blockquote":
            return [b.Note(_blocks(element, pictures))]
        case _ if "question" in classes:
            question = b.Together(_blocks(element, pictures))
            return [question] if sizes.height(question) < sizes.PAGE_HEIGHT else question.blocks
    return _blocks(element, pictures)


def _on_one_page(blocks: list[b.Block]) -> list[b.Block]:
    """A key's tree shrinks to the room that the answers leave on the first page, as far as it can be read."""
    above = takewhile(lambda block: not isinstance(block, b.Figure), blocks)
    room = _PICTURE_HEIGHT - _NOTES_HEIGHT - sum(map(sizes.height, above))
    return [
        replace(x, scale=min(x.scale, max(room / x.picture.height, _LEAST_SCALE))) if isinstance(x, b.Figure) else x
        for x in blocks
    ]


def _tex(math: Element) -> str:
    if "data-tex" not in math.attrib:
        raise refusal("printing.element", element="math")
    return math.attrib["data-tex"].strip()


def _tables(table: Element) -> list[b.Table]:
    rows = [[cell for cell in row if cell.tag in ("th", "td")] for row in table.iter("tr")]
    count = max(map(len, rows))
    cells = [[_text(cell) for cell in row] + [[]] * (count - len(row)) for row in rows]
    styles = [cell.get("style", "") for cell in max(rows, key=len)]
    return columns.fit(cells, [next((s for s in ("right", "center") if s in style), "left") for style in styles])


def _paragraph(text: b.Text) -> list[b.Block]:
    text = _trimmed(text)
    return [b.Paragraph(text)] if text else []


def _text(element: Element) -> b.Text:
    return _trimmed(_content(element))


def _content(element: Element) -> b.Text:
    return _string(element.text) + [part for child in element for part in _inline(child) + _string(child.tail)]


def _inline(element: Element) -> b.Text:
    match element.tag:
        case "math":
            return [b.Math(_tex(element))]
        case "strong" | "b":
            return [b.Styled("strong", _content(element))]
        case "em" | "i":
            return [b.Styled("em", _content(element))]
        case "code":
            return [b.Styled("code", _content(element))]
        case "br":
            return [" "]
    return _content(element)


def _string(text: str | None) -> b.Text:
    return [_SPACES.sub(" ", text)] if text else []


def _trimmed(text: b.Text) -> b.Text:
    text = list(text)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while text and text[end] == " ":
            del text[end]
        if text and isinstance(outer := text[end], str):
            text[end] = strip(outer, " ")
    return text
