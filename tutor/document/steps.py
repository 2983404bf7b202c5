"""A step of a page: a template's name and the finished parts that it sets out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup


class ContentsEntry(NamedTuple):
    """In the table of contents."""

    depth: int
    text: Markup


class Step:
    """For templates/steps/NAME.md.j2. A part is text, a step, a block, a flow, or None for nothing.

    A step with an id is a section of its page, and `kind` is that section's class.
    """

    def __init__(
        self, name: str, /, id: str = "", kind: str = "", entry: ContentsEntry | None = None, **parts: object
    ) -> None:
        self.name, self.id, self.kind, self.entry, self.parts = name, id, kind, entry, parts


class Flow(list[object]):
    """Parts that follow each other, each as a paragraph of its own."""


def bullets(items: Sequence[Markup | None]) -> Step:
    return Step("bullets", items=[item for item in items if item])


def numbered(items: Sequence[Markup]) -> Step:
    return Step("numbered", items=items)
