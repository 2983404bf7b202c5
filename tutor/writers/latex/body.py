"""A document's blocks in LaTeX. The commands that LaTeX lacks come from print/preamble.tex."""

from tutor.document import blocks as b
from tutor.document.text import Inline, Inlines, Math, Styled
from tutor.writers.latex.drawing import tikz
from tutor.writers.latex.escape import escape
from tutor.writers.printing import sizes
from tutor.writers.printing.columns import PADDING

_HEADINGS = {1: "section", 2: "subsection", 3: "subsubsection"}
_RAGGED = {"l": "raggedright", "c": "centering", "r": "raggedleft"}
_STYLES = {"strong": "textbf", "em": "emph", "code": "texttt", "a": "textnormal"}


def body(blocks: b.Blocks) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: b.Block) -> str:
    match block:
        case b.Heading(level, text):
            return rf"\{_HEADINGS[level]}*{{{_text(text.inlines)}}}"
        case b.Paragraph(text):
            return _text(text.inlines) + r"\par\nopagebreak" * block.leads_in
        case b.Items(start, items):
            lines = "\n".join(rf"\item {body(item)}" for item in items)
            if start is None:
                return _environment("itemize", lines)
            return _environment("enumerate", lines, f"[start={start}]")
        case b.Equation(tex):
            return _environment("formula", f"$\\displaystyle {tex}$")
        case sizes.FittedTable():
            return _table(block)
        case b.Quote(blocks):
            return _environment("note", body(blocks))
        case b.Centred(blocks):
            return _environment("centred", body(blocks))
        case sizes.ScaledPicture(caption, picture, scale):
            return f"\\treecaption{{{_text(caption.inlines)}}}\n{_environment('tree', tikz(picture, scale))}"
        case b.AnswerBox(lines):
            return rf"\answerbox{{{lines}}}"
        case b.RunningHead(line, _, seal):
            sealed = rf"\sealed{{{escape(seal.fields)}}}{{{escape(seal.warning)}}}" if seal else ""
            return rf"\running{{{escape(line)}}}{sealed}"
        case b.PageBreak(restart, fresh_sheet):
            return (r"\freshsheet" if fresh_sheet else r"\clearpage") + r"\setcounter{page}{1}" * restart
        case b.Section(blocks=blocks):
            return f"\\Needspace{{{sizes.height(block):.0f}bp}}\n{body(blocks)}"
    raise TypeError(block)


def _environment(name: str, content: str, arguments: str = "") -> str:
    return f"\\begin{{{name}}}{arguments}\n{content}\n\\end{{{name}}}"


def _text(text: Inlines) -> str:
    return "".join(map(_inline, text))


def _inline(inline: Inline) -> str:
    if isinstance(inline, Math):
        return rf"\({inline.tex}\)"
    if isinstance(inline, Styled):
        return rf"\{_STYLES[inline.style]}{{{_text(inline.inlines)}}}"
    return r"\allowbreak{}".join(map(escape, sizes.pieces(inline)))


def _table(table: sizes.FittedTable) -> str:
    columns = [alignment[0] for alignment in table.alignments]
    if table.wraps:
        widths = (width - 2 * PADDING * table.size - table.grid for width in table.widths)
        columns = [
            rf">{{\{_RAGGED[column]}\arraybackslash{{}}}}p{{{width:.1f}bp}}"
            for column, width in zip(columns, widths, strict=True)
        ]
    header = [rf"\textbf{{{_text(cell)}}}" for cell in table.rows[0]]
    rows = [_row([_text(cell) for cell in cells]) for cells in table.rows[1:]]
    if table.grid:
        ruled = "\n\\hline\n".join(["", _row(header), *rows, ""]).strip()
        grid = _environment("tabular", ruled, f"{{|{'|'.join(columns)}|}}")
        return _environment("ruled", rf"\renewcommand\arraystretch{{1.8}}{grid}", f"{{{table.size:.1f}}}")
    lines = [r"\toprule", _row(header), r"\midrule", *rows, r"\bottomrule"]
    if not sizes.is_short(table):
        lines.insert(3, r"\endhead")
    kind = "tabular" if sizes.is_short(table) else "longtable"
    options = "[t]" if sizes.is_short(table) else ""
    inner = _environment(kind, "\n".join(lines), f"{options}{{{''.join(columns)}}}")
    return _environment("ruled", inner, f"{{{table.size:.1f}}}")


def _row(cells: list[str]) -> str:
    # The end of the row before would take a star, and a rule would take a bracket, for its own.
    return "  " + "{}" * cells[0].lstrip().startswith(("*", "(")) + " & ".join(cells) + r" \\"
