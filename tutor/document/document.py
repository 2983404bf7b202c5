"""A document: a Markdown template and its parts, chiefly an ordered list of steps. Every format is made from it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from markupsafe import Markup

from tutor.document.blocks import Block
from tutor.document.escape import joined
from tutor.document.github import for_github
from tutor.document.html import phrase, to_html, without_tex
from tutor.document.pictures.boxes import Box
from tutor.document.pictures.fit import Drawing, drawn
from tutor.document.pictures.shapes import Picture
from tutor.document.steps import Flow, Step
from tutor.document.templates import Templates
from tutor.document.wording import Wording

Contents = Sequence[tuple[str, int, Markup]]
"""Each entry's id, depth and text."""

PAGE_BREAK = '<hr class="page-break"/>'


@dataclass(frozen=True)
class Document:
    templates: Templates
    template: str
    title: str
    wording: Wording
    context: Mapping[str, Any]
    pictures: dict[str, Picture] = field(default_factory=dict)
    """Those of `body`, by their `data-picture`, for the formats that draw them themselves."""
    on_paper: bool = True
    """Whether a wide tree is turned to fit an upright page."""

    def _source(self, flavour: str) -> str:
        shared = {"t": self.wording, "flavour": flavour, "layout": self._layout, "keep": self._keep}

        def show(part: Any) -> Any:
            if isinstance(part, Step):
                text = run(f"steps/{part.name}.md.j2", part.parts)
                return fmt.section(part.id, part.kind, caller=lambda: text) if part.id else text
            if isinstance(part, Block):
                return getattr(
                    fmt,
                    {"TreeFigure": "picture", "RunningHead": "running"}.get(name := type(part).__name__, name.lower()),
                )(part)
            if isinstance(part, Flow):
                return joined("\n\n", map(show, part))
            return Markup() if part is None else part

        def run(name: str, parts: Mapping[str, object]) -> Markup:
            shown = {key: show(part) for key, part in parts.items()}
            return self.templates.markdown(name, shared | {"fmt": fmt} | shown)

        fmt = self.templates.macros(f"formats/{flavour}.md.j2", shared | {"show": show})
        return re.sub(r"\n\n\n+", "\n\n", str(run(self.template, {"title": self.title, **self.context}))).strip() + "\n"

    def _layout(self, boxes: list[Box]) -> Drawing:
        tree = drawn(boxes, self.on_paper)
        self.pictures[tree.id] = tree.picture
        return tree

    def _keep(self, picture: Picture) -> str:
        self.pictures[id := Drawing(picture).id] = picture
        return id

    @property
    def contents(self) -> Contents:
        steps = (step for step in self.context.get("steps", ()) if isinstance(step, Step))
        return [(step.id, step.entry.depth, without_tex(phrase(step.entry.text))) for step in steps if step.entry]

    def markdown(self) -> str:
        return for_github(self.bare_markdown)

    @cached_property
    def bare_markdown(self) -> str:
        """With every symbol as a formula, and nothing done for GitHub's sake."""
        return self._source("markdown")

    @cached_property
    def annotated(self) -> Markup:
        """The body, in which each formula still has its TeX."""
        return to_html(self._source("html"))

    @cached_property
    def body(self) -> Markup:
        """As HTML, without the page around it."""
        return without_tex(self.annotated)

    def parts(self) -> list[str]:
        """The body, cut at its page breaks."""
        return str(self.body).split(PAGE_BREAK)


def page(templates: Templates, wording: Wording, title: str, body: Markup, toc: Contents = ()) -> str:
    """One file that needs no network."""
    return str(templates.markup("html/page.html.j2", title=title, body=body, toc=toc, t=wording)) + "\n"
