"""A document: a Markdown template, run once on its parts and parsed into blocks. Every format is written from those."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from tutor.document.blocks import AnswerBox, Block, Blocks, Centred, PageBreak, RunningHead, SealLine, Section, Table
from tutor.document.escape import joined
from tutor.document.parser import Parser
from tutor.document.steps import Flow, Step
from tutor.document.templates import Templates
from tutor.document.wording import Wording


@dataclass(frozen=True)
class Document:
    templates: Templates
    template: str
    title: str
    wording: Wording
    context: Mapping[str, Any]
    on_paper: bool = True
    """Whether a wide tree is turned to fit an upright page."""

    @cached_property
    def blocks(self) -> Blocks:
        composer = _Composer(self.templates, self.wording)
        return composer.blocks(composer.run(self.template, {"title": self.title, **self.context}))

    @property
    def language(self) -> str:
        """A tag such as `en` or `zh-Hans`."""
        return self.wording.plain("language.tag")

    def blocks_of(self, part: object) -> Blocks:
        """Of a part that is not in the document's own flow, such as a fold-out."""
        composer = _Composer(self.templates, self.wording)
        return composer.blocks(composer.show(part))

    def parts(self) -> list[Blocks]:
        """The blocks, cut at the page breaks."""
        parts: list[list[Block]] = [[]]
        for block in self.blocks:
            if isinstance(block, PageBreak):
                parts.append([])
            else:
                parts[-1].append(block)
        return [*parts]

    def sections(self) -> Iterator[Section]:
        """Each before those inside it."""
        pending = list(reversed(self.blocks))
        while pending:
            if isinstance(block := pending.pop(), Section):
                yield block
                pending += reversed(block.blocks)


class _Composer(Parser):
    """Runs the templates. They know it as `fmt`, for the blocks that Markdown has no way to write."""

    def __init__(self, templates: Templates, wording: Wording) -> None:
        super().__init__()
        self._templates, self._wording = templates, wording

    def run(self, name: str, parts: Mapping[str, object]) -> Markup:
        shown = {key: self.show(part) for key, part in parts.items()}
        return self._templates.markdown(name, {"t": self._wording, "fmt": self} | shown)

    def show(self, part: Any) -> Any:
        if isinstance(part, Step):
            source = self.run(f"steps/{part.name}.md.j2", part.parts)
            return self.slot(Section(part.id, part.kind, self.blocks(source), part.entry)) if part.id else source
        if isinstance(part, Block):
            return self.slot(part)
        if isinstance(part, Flow):
            return joined("\n\n", map(self.show, part))
        return Markup() if part is None else part

    def section(self, id: str, kind: str = "", *, caller: Callable[[], str]) -> Markup:
        return self.slot(Section(id, kind, self.blocks(caller())))

    def centred(self, *, caller: Callable[[], str]) -> Markup:
        return self.slot(Centred(self.blocks(caller())))

    def table(self, header: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "") -> Markup:
        centred = range(len(header) if kind == "grid" else 0)
        return self.slot(Table(header, [False] * len(header), rows, kind, centred=centred))

    def running(self, line: str, sheets: bool = False, seal: tuple[str, str] | None = None) -> Markup:
        return self.slot(RunningHead(line, sheets, seal and SealLine(*seal)))

    def answer_box(self, lines: int) -> Markup:
        return self.slot(AnswerBox(lines))

    def page_break(self) -> Markup:
        return self.slot(PageBreak())
