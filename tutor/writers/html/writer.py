"""A document's blocks in HTML."""

from dataclasses import replace
from functools import partial
from html import escape

from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.document.parser import Parser
from tutor.document.pictures.fit import FittedPicture, drawn
from tutor.writers.html.text import cells, displayed, inline, phrase
from tutor.writers.macros import Macros


def body(document: Document) -> Markup:
    """Without the page around it."""
    return HtmlWriter(document).write(document.blocks)


class HtmlWriter:
    def __init__(self, document: Document, styled: bool = True, prefix: str = "") -> None:
        """`styled` is false for a page that is not ours. `prefix` starts each id, where documents share a page."""
        self._styled, self._prefix, self._parser = styled, prefix, Parser()
        document.templates.add_filters(html=phrase, cells=cells)
        self._macros = Macros(
            document,
            "html" if styled else "quiz",
            layout=partial(drawn, on_paper=document.on_paper),
            keep=lambda picture: FittedPicture(picture).id,
            show=lambda step: self._slots(document.blocks_of(step)),
        )

    def write(self, blocks: b.Blocks) -> Markup:
        return Markup(self._blocks(blocks))

    def _blocks(self, blocks: b.Blocks) -> str:
        return "\n".join(filter(None, map(self._block, blocks)))

    def _slots(self, blocks: b.Blocks) -> Markup:
        return self._parser.slot(*blocks)

    def _block(self, block: b.Block) -> str:
        match block:
            case b.Html(source):
                return source
            case b.Paragraph(text):
                return f"<p>{inline(text.inlines, self._styled)}</p>"
            case b.Equation(tex):
                return displayed(tex, self._styled)
            case b.Heading(level, text):
                return f"<h{level}>{inline(text.inlines, self._styled)}</h{level}>"
            case b.Items(start, items, tight):
                tag, first = "ul" if start is None else "ol", "" if start in (None, 1) else f' start="{start}"'
                lines = "".join(f"<li>{self._item(item, tight)}</li>\n" for item in items)
                return f"<{tag}{first}>\n{lines}</{tag}>"
            case b.Quote(blocks):
                return f"<blockquote>\n{self._blocks(blocks)}\n</blockquote>"
            case b.Centred(blocks):
                return f'<div class="centred">\n{self._blocks(blocks)}\n</div>'
            case b.Code(source):
                return f"<pre><code>{escape(source, quote=False)}</code></pre>"
            case b.Divider():
                return "<hr/>"
            case b.Section() if self._prefix:
                block = replace(block, id=self._prefix + block.id)
            case b.TreeFigure() if self._prefix:
                boxes = [replace(box, link=box.link and self._prefix + box.link) for box in block.boxes]
                block = b.TreeFigure(boxes, block.caption)
        return self._blocks(self._parser.blocks(self._macros.spell(block, self._slots)))

    def _item(self, blocks: b.Blocks, tight: bool) -> str:
        match blocks:
            case [b.Paragraph(text), *rest] if tight:
                return inline(text.inlines, self._styled) + self._blocks(rest)
        return self._blocks(blocks)
