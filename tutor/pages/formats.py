"""The file formats that a solution or an exam is written in. A new one is a writer and a line in FORMATS.

A writer is imported only when it is used, so that the command can list the formats and still start quickly.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tutor.writers.printing import needs

if TYPE_CHECKING:
    from tutor.document.document import Document


@dataclass(frozen=True)
class Format:
    writer: str
    """As module:function, within `tutor`."""
    takes: Literal["documents", "deck", "tree", "picture", "variants"]
    """A Batch of documents or of slide decks, for its files in turn; a solution's Pages and a Progress, for one file;
    a Picture with a Document and a font, for one file; or an exam's ExamPages, for files by name."""
    check: Callable[[], None] = lambda: None
    """Refuses if something that the writer needs is not installed."""
    suffix: str = ""
    """Of its files, if that is not the format's name."""
    as_tasks: bool = False
    """Whether it takes a paper's questions as data, and not as its layout sets them out."""

    @property
    def write(self) -> Any:
        self.check()
        return resolve_name(f"tutor.{self.writer}")


class Saving(NamedTuple):
    """What a writer needs beside the document."""

    stem: str = "solution"
    """The file's path without its suffix, after which a post's folder of pictures is named."""
    font: str | None = None
    formulas: str | None = None


class Output(NamedTuple):
    content: bytes
    beside: Mapping[str, bytes] = MappingProxyType({})
    """The files that it refers to, by their paths."""


def _for_png() -> None:
    resolve_name("tutor.writers.png:check")()


FORMATS = {
    "md": Format("writers.markdown:write", "documents"),
    "html": Format("writers.html:write", "documents"),
    "slides": Format("writers.html.slides:write", "deck", suffix="slides.html"),
    "pptx": Format("writers.office.powerpoint:write", "deck"),
    "json": Format("pages.solution:Pages.record", "tree"),
    "svg": Format("pages.solution:Pages.picture", "tree"),
    "png": Format("writers.png:write", "picture", _for_png),
    "pdf": Format("writers.pdf:write", "documents", needs.for_pdf),
    "docx": Format("writers.office.word:write", "documents"),
    "tex": Format("writers.latex:write", "documents"),
    "tex-body": Format("writers.latex.inclusion:write", "documents", suffix="body.tex", as_tasks=True),
    "beamer": Format("writers.latex.beamer:write", "deck", suffix="beamer.tex"),
    "post": Format("writers.post:write", "documents", _for_png, suffix="post.md"),
    "moodle": Format("pages.quizzes.moodle:to_moodle", "variants"),
    "qti": Format("pages.quizzes.qti:to_qti", "variants"),
    "chaoxing": Format("pages.quizzes.chaoxing:to_chaoxing", "variants"),
}
SOLUTION_FORMATS = tuple(name for name, format in FORMATS.items() if format.takes != "variants")
CHECK_FORMATS = ("json", *(name for name, format in FORMATS.items() if format.takes == "documents"))


def file_name(stem: str, format: str) -> str:
    return f"{stem}.{FORMATS[format].suffix or format}"


def output(name: str, document: "Document", saving: Saving) -> Output:
    """One document or deck in a format that takes those."""
    from tutor.writers.batch import Batch

    batch = Batch([document], saving.font, stems=[saving.stem], formulas=saving.formulas)
    return Output(b"".join(FORMATS[name].write(batch)), batch.beside)


def require(formats: Iterable[str]) -> None:
    """Before any work is done, say how to install what these formats need."""
    for name in formats:
        FORMATS[name].check()
