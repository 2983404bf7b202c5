"""The HTML in a teacher's own template, as blocks, for the formats that cannot pass it on."""

import re
from dataclasses import replace
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, ParseError, fromstring

from tutor.document import blocks as b
from tutor.document.text import Inline, Styled, Text
from tutor.messages import refusal

_STYLES = {"strong": "strong", "b": "strong", "em": "em", "i": "em", "code": "code"}
_INLINE = {*_STYLES, "a", "br", "span"}


def without_html(blocks: b.Blocks) -> b.Blocks:
    """What has the class `screen` is left out, with any blocks inside it."""
    blocks = [replace(x, blocks=without_html(x.blocks)) if isinstance(x, b.Section) else x for x in blocks]
    if not any(isinstance(block, b.Html) for block in blocks):
        return blocks
    lines = (x.source if isinstance(x, b.Html) else f'<block place="{place}"/>' for place, x in enumerate(blocks))
    return _blocks(_parse("\n".join(lines)), blocks)


def _parse(html: str) -> Element:
    # XML knows few of HTML's entities.
    xml = re.sub(r"&(\w+);", lambda m: f"&#{name2codepoint[m[1]]};" if m[1] in name2codepoint else m[0], html)
    try:
        body = fromstring(f"<body>{xml}</body>")
    except ParseError as error:
        line = xml.split("\n")[error.position[0] - 1]
        raise refusal("printing.malformed", reason=str(error), line=repr(line[:80])) from error
    for element in body.findall(".//*[@class]"):
        if "screen" in element.attrib["class"].split():
            element.tag, element.text, element[:] = "span", None, []  # the text after it stays
    return body


def _blocks(parent: Element, typed: b.Blocks) -> list[b.Block]:
    blocks: list[b.Block] = []
    loose = _string(parent.text)
    for child in parent:
        if child.tag in _INLINE:
            loose += _inline(child, typed)
        else:
            blocks += [*_paragraph(loose), *_block(child, typed)]
            loose = []
        loose += _string(child.tail)
    return [*blocks, *_paragraph(loose)]


def _block(element: Element, typed: b.Blocks) -> list[b.Block]:
    classes = element.get("class", "").split()
    match tag := element.tag.rpartition("}")[2]:
        case "block":
            return [typed[int(element.attrib["place"])]]
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            return [b.Heading(int(tag[1]), _text(_content(element, typed)))]
        case "ol" | "ul":
            start = int(element.get("start", 1)) if tag == "ol" else None
            return [b.Items(start, [_blocks(item, typed) for item in element.findall("li")])]
        case "table":
            return [_table(element, typed)]
        case "hr" if "page-break" in classes:
            return [b.PageBreak()]
        case "script" | "style":
            return []
        case "img" | "svg" | "math":
            raise refusal("printing.element", element=tag)
        case _ if "note" in classes or tag == "blockquote":
            return [b.Quote(_blocks(element, typed))]
    return [b.Section("", " ".join(classes), _blocks(element, typed))]


def _table(table: Element, typed: b.Blocks) -> b.Table:
    rows = [[cell for cell in row if cell.tag in ("th", "td")] for row in table.iter("tr")]
    styles = [cell.get("style", "") for cell in max(rows, key=len)]
    header, *cells = ([_text(_content(x, typed)) for x in row] + [Text()] * (len(styles) - len(row)) for row in rows)
    centred = [place for place, style in enumerate(styles) if "center" in style]
    return b.Table(header, ["right" in style for style in styles], cells, centred=centred)


def _paragraph(inlines: list[Inline]) -> list[b.Block]:
    return [b.Paragraph(text)] if (text := _text(inlines)).inlines else []


def _content(element: Element, typed: b.Blocks) -> list[Inline]:
    return _string(element.text) + [part for child in element for part in _inline(child, typed) + _string(child.tail)]


def _inline(element: Element, typed: b.Blocks) -> list[Inline]:
    if element.tag == "block":  # Markdown in a cell or a heading
        block = typed[int(element.attrib["place"])]
        return list(block.text.inlines) if isinstance(block, b.Paragraph) else []
    if element.tag in _STYLES:
        return [Styled(_STYLES[element.tag], tuple(_content(element, typed)))]
    return [" "] if element.tag == "br" else _content(element, typed)


def _string(text: str | None) -> list[Inline]:
    return [re.sub(r"[ \t\r\n]+", " ", text)] if text else []


def _text(inlines: list[Inline]) -> Text:
    """Without the spaces at its ends."""
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while inlines and inlines[end] == " ":
            del inlines[end]
        if inlines and isinstance(outer := inlines[end], str):
            inlines[end] = strip(outer, " ")
    return Text.of(*inlines)
