"""A course: tables with their settings, and the teacher's own words."""

from collections.abc import Mapping
from dataclasses import field
from pathlib import Path

from tutor.assignment import Assignment
from tutor.immutable import immutable


@immutable()
class Text:
    """The same in every language, or one version for each."""

    versions: Mapping[str, str] = field(default_factory=dict)
    origin: str = ""
    """Where the teacher wrote it, for messages."""

    def within(self, lang: str) -> str:
        return self.versions.get(lang) or next(iter(self.versions.values()), "")


@immutable()
class Topic:
    """One table. It gets a worked page and a practice page."""

    assignment: Assignment
    title: Text = field(default_factory=Text)
    notes: Text = field(default_factory=Text)


@immutable()
class Course:
    topics: tuple[Topic, ...]
    title: Text = field(default_factory=Text)
    notes: Text = field(default_factory=Text)
    language: str | None = None
    folder: Path = Path()
    """Where the notes' pictures are."""
    app: Path | None = None
    """The browser page, which the site then carries."""
