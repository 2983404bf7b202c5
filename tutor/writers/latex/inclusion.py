"""LaTeX to \\input into a teacher's own document. Its commands come from print/tree-tutor.sty, and start with tt."""

import posixpath
from collections.abc import Iterator

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.writers.batch import Batch
from tutor.writers.latex import CHINESE
from tutor.writers.latex.body import LatexWriter, environment, wrapped
from tutor.writers.latex.escape import portable, portable_formula
from tutor.writers.printing import sizes
from tutor.writers.printing.html_lines import without_html
from tutor.writers.printing.layout import for_print, laid_out

STYLE = "tree-tutor.sty"
_NARROW_PAGE = 345
"""In points: the width of the article class's text."""
_MOST_ROWS = 30


def write(batch: Batch) -> Iterator[bytes]:
    style = batch.documents[0].templates.source(f"print/{STYLE}").encode()
    bodies = batch.files(lambda document: _Body(document).whole())
    for stem, texts in zip(batch.stems, bodies, strict=False):
        batch.beside[posixpath.join(posixpath.dirname(stem), STYLE)] = style
        text = "\n\n\\clearpage\n\n".join(texts)
        if CHINESE.search(text):
            text = f"% It has Chinese, so compile with XeLaTeX.\n\\begingroup\\ttchinese\n\n{text}\n\n\\par\\endgroup"
        yield f"% Put \\usepackage{{tree-tutor}} in your preamble, and \\input this file.\n{text}\n".encode()


class PortableWriter(LatexWriter):
    prefix = "tt"

    def escape(self, text: str) -> str:
        return portable(text)

    def formula(self, tex: str) -> str:
        return portable_formula(tex)

    def numbered(self, start: int, lines: str) -> str:
        """enumitem would change her own lists."""
        return environment("enumerate", lines, rf"\ttstart{{{start}}}" * (start != 1))


class _Body(PortableWriter):
    def __init__(self, document: Document) -> None:
        self._document = document

    def whole(self) -> str:
        blocks = for_print(self._document)
        if not any(isinstance(block, b.Task) for block in blocks):
            return self.blocks(blocks)
        parts = (
            _room_for(x) + self._task(x, "question")
            if isinstance(x, b.Task)
            else environment("ttbetween", self.blocks(x))
            for x in _between_tasks(blocks)
        )
        return "% It needs the exam class, whose option `answers` prints the solutions.\n" + environment(
            "ttquestions", "\n\n".join(parts)
        )

    def block(self, block: b.Block) -> str:
        """Her class sees to the pages."""
        match block:
            case b.RunningHead():
                return ""
            case b.PageBreak():
                return r"\clearpage"
            case b.Section(blocks=blocks):
                return self.blocks(blocks)
        return super().block(block)

    def columns(self, table: sizes.FittedTable) -> list[str]:
        """Her page may be narrower than ours, so the widest column takes the room that the others leave."""
        columns, widest = super().columns(table), table.widths.index(max(table.widths))
        others = sum(table.widths) - table.widths[widest]
        if sum(table.widths) > _NARROW_PAGE > others + 100 and table.alignments[widest] == "left":
            columns[widest] = wrapped("left", rf"\dimexpr\linewidth-{others:.0f}bp-2\tabcolsep\relax")
        return columns

    def runs_on(self, table: sizes.FittedTable) -> bool:
        return len(table.rows) > _MOST_ROWS

    def table(self, table: sizes.FittedTable) -> str:
        return super().table(table) if self.runs_on(table) else environment("ttfitted", super().table(table))

    def _own(self, blocks: b.Blocks) -> str:
        return self.blocks(laid_out(without_html(blocks), self._document))

    def _task(self, task: b.Task, command: str) -> str:
        whole, half = divmod(task.marks or 0, 1)
        marks = f"{whole:g}" * bool(whole) + r"\half" * bool(half)
        lines = [rf"\{command}{marks and f'[{marks}]'} {self._own(task.prompt)}".rstrip()]
        if task.choices:
            choices = (
                rf"\{'CorrectChoice' if right else 'choice'} {self.text(x.inlines)}" for x, right in task.choices
            )
            lines.append(environment("choices", "\n".join(choices)))
        if task.parts:
            parts = (_room_for(part) * bool(n) + self._task(part, "part") for n, part in enumerate(task.parts))
            lines.append(environment("parts", "\n".join(parts)))
        if task.solution:
            room = f"[{task.lines * sizes.ANSWER_LINE}bp]" * bool(task.lines)
            lines.append(environment("solution", self._own(task.solution), room))
        return "\n".join(lines)


def _room_for(task: b.Task) -> str:
    """So that a question is not parted from its choices, or from the room to answer in."""
    first = task.parts[0] if task.parts else task
    return f"\\ttroom{{{(2 + first.lines + len(first.choices)) * sizes.ANSWER_LINE}bp}}\n"


def _between_tasks(blocks: b.Blocks) -> Iterator[b.Task | b.Blocks]:
    """What stands between questions takes the page's full width, a block at a time so that a page can end there."""
    waiting: list[b.Block] = []
    for block in blocks:
        if isinstance(block, b.Task):
            if waiting:
                yield waiting
            yield block
            waiting = []
        elif isinstance(block, b.Heading) or (isinstance(block, b.Paragraph) and block.leads_in):
            waiting.append(block)
        else:
            yield [*waiting, block]
            waiting = []
