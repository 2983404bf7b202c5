"""The blocks that Markdown has no syntax for. A file in templates/formats spells them out for one format."""

from collections.abc import Callable

from markupsafe import Markup

from tutor.document import blocks as b
from tutor.document.document import Document

_NAMES = {b.Table: "table", b.Note: "note", b.TreeFigure: "picture", b.Chart: "chart", b.RunningHead: "running"}


class Macros:
    def __init__(self, document: Document, format: str, **context: object) -> None:
        self._templates, self._name = document.templates, f"formats/{format}.md.j2"
        self._macros = document.templates.macros(self._name, {"t": document.wording} | context)

    def spell(self, block: b.Block, inside: Callable[[b.Blocks], Markup]) -> Markup:
        """As Markdown, which may have lines of HTML. `inside` gives that of a section's blocks."""
        with self._templates.blaming(self._name):
            match block:
                case b.Section(id, kind, blocks):
                    return Markup(self._macros.section(id, kind, caller=lambda: inside(blocks)))
                case b.AnswerBox(lines):
                    return Markup(self._macros.answer_box(lines))
                case b.PageBreak():
                    return Markup(self._macros.page_break())
            return Markup(getattr(self._macros, _NAMES[type(block)])(block))
