"""Slides in Beamer: one file, with tree-tutor.sty inside its preamble."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from tutor.document.document import Document
from tutor.writers.batch import Batch
from tutor.writers.deck import slide
from tutor.writers.deck.dealing import slides_of
from tutor.writers.latex import CHINESE, font_choice
from tutor.writers.latex.body import environment
from tutor.writers.latex.drawing import tikz
from tutor.writers.latex.inclusion import STYLE, PortableWriter
from tutor.writers.printing.html_lines import without_html
from tutor.writers.printing.sizes import FittedTable, ScaledPicture

_SCALE = 453.5 / slide.WIDTH
"""Beamer's wide page is 160 mm across."""


def write(batch: Batch) -> Iterator[bytes]:
    return (_file(deck, font_choice(batch.font)).encode() for deck in batch.documents)


def _file(deck: Document, font: list[str]) -> str:
    text = "\n\n".join(map(_Frames().frame, slides_of(deck, without_html(deck.blocks))))
    is_chinese, source = bool(CHINESE.search(text)), deck.templates.source
    start = ["% !TeX program = xelatex", "% On Overleaf, set Compiler to XeLaTeX."] * (is_chinese or bool(font))
    commands = source(f"print/{STYLE}").partition("\n\n")[2].replace(r"\RequirePackage", r"\usepackage")
    preamble = [*start, source("slides/beamer.tex"), r"\makeatletter", commands, r"\makeatother"]
    return "\n".join([*preamble, *[r"\usechinese"] * is_chinese, *font, "", environment("document", f"\n{text}\n"), ""])


class _Frames(PortableWriter):
    def frame(self, one: slide.Slide) -> str:
        title, notes = self.text(one.title.inlines), r"\par ".join(map(self.escape, one.notes))
        if one.is_cover:
            texts = (x.content for column in one.columns for x in column.pieces if isinstance(x.content, slide.Prose))
            lead = r"\par ".join(self.text(line.inlines) for text in texts for line in text.lines)
            return f"\\title{{{title}}}\n\\subtitle{{{lead}}}\n" + environment("frame", rf"\titlepage\note{{{notes}}}")
        columns = "\\hfill\n".join(self._column(column, one.size) for column in one.columns)
        if one.title_size < slide.TITLE_SIZE:
            title = f"{_font(one.title_size)} {title}"
        return environment("frame", f"{columns}\n\\note{{{notes}}}", f"[t]{{{title}}}")

    def _column(self, column: slide.SlideColumn, size: float) -> str:
        pieces = "\n\\par\\medskip\n".join(self._piece(piece.content) for piece in column.pieces)
        return environment("ttcolumn", f"{_font(size)}\n{pieces}", f"{{{column.width / slide.BODY_WIDTH:.3f}}}")

    def _piece(self, content: slide.Content) -> str:
        match content:
            case slide.Prose(lines):
                return "\n".join(
                    self._lines(list(run), listed) for listed, run in groupby(lines, lambda x: bool(x.depth))
                )
            case slide.Calculation(lines, size):
                rows = " \\\\\n&\\quad ".join(map(self.formula, lines))
                math = environment("aligned", f"&{rows}") if lines[1:] else rows
                return environment("ttfitted", f"{_font(size)}$\\displaystyle {math}$")
            case FittedTable():
                table = replace(content, size=content.size * _SCALE, widths=[x * _SCALE for x in content.widths])
                look = rf"{_font(content.size, slide.row_height(content) / content.size)}\setlength\tabcolsep{{0.55em}}"
                return environment("ttfitted", f"{look}\n{self.table(table)}")
            case ScaledPicture(_, picture, scale):
                return environment("tttree", tikz(picture, scale * _SCALE, self.escape))
        raise TypeError(content)

    def _lines(self, lines: list[slide.SlideLine], listed: bool) -> str:
        if not listed:
            return "\n".join(rf"{self.text(line.inlines)}\par" for line in lines)
        marks = ("" if x.mark == "•" else f"[{x.mark}{'.' * bool(x.mark)}]" for x in lines)
        items = (rf"\item{mark} {{}}{self.text(line.inlines)}" for mark, line in zip(marks, lines, strict=True))
        return environment("itemize", "\n".join(items))

    def rows(self, table: FittedTable) -> list[str]:
        return [r"  \rowcolor{ttlit}" * (place in table.lit) + row for place, row in enumerate(super().rows(table), -1)]

    def runs_on(self, table: FittedTable) -> bool:
        return False


def _font(size: float, leading: float = 1.25) -> str:
    return rf"\fontsize{{{size * _SCALE:.1f}}}{{{size * _SCALE * leading:.1f}}}\selectfont"
