"""What a writer of documents is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from tutor.document.document import Document

T = TypeVar("T")


@dataclass(frozen=True)
class Batch:
    """Documents that share their title, wording and templates. Each is written to a file of its own."""

    documents: Sequence[Document]
    font: str | None = None
    bound: Sequence[str] = ()
    """Their names, if a last file is to hold them all, each from a new page."""
    progress: Callable[[float], None] = lambda _: None
    stems: Sequence[str] = ("solution",)
    """Each file's path, without its suffix."""
    formulas: str | None = None
    """`images` for a post whose formulas are pictures."""
    beside: dict[str, bytes] = field(default_factory=dict)
    """The writer puts here the files that its own refer to, by their paths."""

    def files(self, content: Callable[[Document], T]) -> list[list[T]]:
        """For each file, the content of its documents."""
        contents = []
        for document in self.documents:
            contents.append(content(document))
            self.progress(len(contents) / len(self.documents))
        return [[one] for one in contents] + [contents] * bool(self.bound)
