"""Markdown. The text keeps the spelling that its template gave it."""

import re
from collections.abc import Callable
from itertools import count, repeat
from textwrap import indent

from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.writers.batch import Batch
from tutor.writers.github import for_github
from tutor.writers.macros import Macros


def write(batch: Batch) -> list[bytes]:
    return ["\n---\n\n".join(texts).encode() for texts in batch.files(lambda one: for_github(source(one)))]


def source(document: Document, instead: Callable[[b.Block], str | None] = lambda _: None) -> str:
    """With every symbol as a formula, and nothing done for GitHub's sake. `instead` may write a block its own way."""
    macros = Macros(document, "markdown")

    def written(blocks: b.Blocks, gap: str = "\n\n") -> str:
        return gap.join(instead(block) or one(block) for block in blocks)

    def one(block: b.Block) -> str:
        match block:
            case b.Heading(level, text):
                return f"{'#' * level} {text}"
            case b.Paragraph(text) | b.Html(text):
                return text
            case b.Items(start, items, tight):
                gap, marks = (
                    "\n" if tight else "\n\n",
                    repeat("-") if start is None else map("{}.".format, count(start)),
                )
                return gap.join(f"{next(marks)} {indent(written(item, gap), '    ').lstrip()}" for item in items)
            case b.Equation(tex):
                return f"$$\n{tex}\n$$"
            case b.Quote(blocks):
                return indent(written(blocks), "> ", lambda _: True)
            case b.Centred(blocks):
                return written(blocks)
            case b.Code(code, language):
                return f"```{language}\n{code}\n```"
            case b.Divider():
                return "---"
        return macros.spell(block, lambda blocks: Markup(written(blocks)))

    return re.sub(r"\n\n\n+", "\n\n", written(document.blocks)).strip() + "\n"
