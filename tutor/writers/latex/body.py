"""A document's blocks in LaTeX. The commands that LaTeX lacks come from print/preamble.tex."""

from collections.abc import Sequence

from tutor.document import blocks as b
from tutor.document.text import Inline, Inlines, Math, Styled
from tutor.writers.latex.drawing import tikz
from tutor.writers.latex.escape import escape
from tutor.writers.printing import sizes
from tutor.writers.printing.columns import PADDING

_HEADINGS = {1: "section", 2: "subsection", 3: "subsubsection"}
_RAGGED = {"l": "raggedright", "c": "centering", "r": "raggedleft"}
_STYLES = {"strong": "textbf", "em": "emph", "code": "texttt", "a": "textnormal"}


class LatexWriter:
    prefix = ""
    """Of the names of our own commands."""

    def escape(self, text: str) -> str:
        return escape(text)

    def formula(self, tex: str) -> str:
        return tex

    def blocks(self, blocks: b.Blocks) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks)))

    def block(self, block: b.Block) -> str:
        own = self.prefix
        match block:
            case b.Heading(level, text):
                return rf"\{_HEADINGS[level]}*{{{self.text(text.inlines)}}}"
            case b.Paragraph(text):
                return self.text(text.inlines) + r"\par\nopagebreak" * block.leads_in
            case b.Items(start, items):
                lines = "\n".join(rf"\item {self.blocks(item)}" for item in items)
                return environment("itemize", lines) if start is None else self.numbered(start, lines)
            case b.Equation(tex):
                return environment(f"{own}formula", f"$\\displaystyle {self.formula(tex)}$")
            case sizes.FittedTable():
                return environment(f"{own}ruled", self.table(block), f"{{{block.size:.1f}}}")
            case b.Quote(blocks):
                return environment(f"{own}note", self.blocks(blocks))
            case b.Centred(blocks):
                return environment(f"{own}centred", self.blocks(blocks))
            case sizes.ScaledPicture(caption, picture, scale):
                drawing = environment(f"{own}tree", tikz(picture, scale, self.escape))
                return f"\\{own}treecaption{{{self.text(caption.inlines)}}}\n{drawing}"
            case b.AnswerBox(lines):
                return rf"\{own}answerbox{{{lines}}}"
            case b.RunningHead(line, _, seal):
                sealed = rf"\sealed{{{escape(seal.fields)}}}{{{escape(seal.warning)}}}" if seal else ""
                return rf"\running{{{escape(line)}}}{sealed}"
            case b.PageBreak(restart, fresh_sheet):
                return (r"\freshsheet" if fresh_sheet else r"\clearpage") + r"\setcounter{page}{1}" * restart
            case b.Section(blocks=blocks):
                return f"\\Needspace{{{sizes.height(block):.0f}bp}}\n{self.blocks(blocks)}"
        raise TypeError(block)

    def numbered(self, start: int, lines: str) -> str:
        return environment("enumerate", lines, f"[start={start}]")

    def text(self, text: Inlines) -> str:
        return "".join(map(self._inline, text))

    def _inline(self, inline: Inline) -> str:
        if isinstance(inline, Math):
            return rf"\({self.formula(inline.tex)}\)"
        if isinstance(inline, Styled):
            return rf"\{_STYLES[inline.style]}{{{self.text(inline.inlines)}}}"
        return r"\allowbreak{}".join(map(self.escape, sizes.pieces(inline)))

    def columns(self, table: sizes.FittedTable) -> list[str]:
        if not table.wraps:
            return [alignment[0] for alignment in table.alignments]
        widths = (width - 2 * PADDING * table.size - table.grid for width in table.widths)
        return [wrapped(side, f"{width:.1f}bp") for side, width in zip(table.alignments, widths, strict=True)]

    def rows(self, table: sizes.FittedTable) -> list[str]:
        header = [rf"\textbf{{{self.text(cell)}}}" for cell in table.rows[0]]
        return [_row(header), *(_row([self.text(cell) for cell in cells]) for cells in table.rows[1:])]

    def runs_on(self, table: sizes.FittedTable) -> bool:
        """Whether a page may end inside it."""
        return not sizes.is_short(table)

    def table(self, table: sizes.FittedTable) -> str:
        columns, (header, *rows) = self.columns(table), self.rows(table)
        if table.grid:
            ruled = "\n\\hline\n".join(["", header, *rows, ""]).strip()
            return r"\renewcommand\arraystretch{1.8}" + environment("tabular", ruled, f"{{|{'|'.join(columns)}|}}")
        runs_on = self.runs_on(table)
        lines = "\n".join([r"\toprule", header, r"\midrule", *[r"\endhead"] * runs_on, *rows, r"\bottomrule"])
        return environment(
            "longtable" if runs_on else "tabular", lines, "[t]" * (not runs_on) + f"{{{''.join(columns)}}}"
        )


def environment(name: str, content: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{content}\n\\end{{{name}}}"


def wrapped(alignment: str, width: str) -> str:
    """A column whose text wraps."""
    return rf">{{\{_RAGGED[alignment[0]]}\arraybackslash{{}}}}p{{{width}}}"


def _row(cells: Sequence[str]) -> str:
    # The end of the row before would take a star, and a rule would take a bracket, for its own.
    return "  " + "{}" * cells[0].lstrip().startswith(("*", "(")) + " & ".join(cells) + r" \\"
