"""The file formats that a solution or an exam is written in. A new one is a writer and a line in FORMATS.

A writer is imported only when it is used, so that the command can list the formats and still start quickly.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

from tutor.writers.printing import needs


@dataclass(frozen=True)
class Format:
    writer: str
    """As module:function, within `tutor`."""
    takes: Literal["documents", "deck", "tree", "variants"]
    """A Batch of documents or of slide decks, for its files in turn; a solution's Pages and a Progress, for one file;
    or an exam's ExamPages, for files by name."""
    check: Callable[[], None] = lambda: None
    """Refuses if something that the writer needs is not installed."""
    suffix: str = ""
    """Of its files, if that is not the format's name."""

    @property
    def write(self) -> Any:
        self.check()
        return resolve_name(f"tutor.{self.writer}")


FORMATS = {
    "md": Format("writers.markdown:write", "documents"),
    "html": Format("writers.html:write", "documents"),
    "slides": Format("writers.html.slides:write", "deck", suffix="slides.html"),
    "pptx": Format("writers.office.powerpoint:write", "deck"),
    "json": Format("pages.solution:Pages.record", "tree"),
    "svg": Format("pages.solution:Pages.picture", "tree"),
    "pdf": Format("writers.pdf:write", "documents", needs.for_pdf),
    "docx": Format("writers.office.word:write", "documents"),
    "tex": Format("writers.latex:write", "documents"),
    "moodle": Format("pages.quizzes.moodle:to_moodle", "variants"),
    "qti": Format("pages.quizzes.qti:to_qti", "variants"),
    "chaoxing": Format("pages.quizzes.chaoxing:to_chaoxing", "variants"),
}
SOLUTION_FORMATS = tuple(name for name, format in FORMATS.items() if format.takes != "variants")
CHECK_FORMATS = ("json", *(name for name, format in FORMATS.items() if format.takes == "documents"))


def file_name(stem: str, format: str) -> str:
    return f"{stem}.{FORMATS[format].suffix or format}"


def require(formats: Iterable[str]) -> None:
    """Before any work is done, say how to install what these formats need."""
    for name in formats:
        FORMATS[name].check()
