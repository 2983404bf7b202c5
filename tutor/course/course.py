"""A course: tables with their settings, and the teacher's own words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tutor.assignment import Assignment


@dataclass(frozen=True)
class Translated:
    """The same in every language, or one version for each."""

    versions: Mapping[str, str] = field(default_factory=dict)
    origin: str = ""
    """Where the teacher wrote it, for messages."""

    def within(self, lang: str) -> str:
        return self.versions.get(lang) or next(iter(self.versions.values()), "")


@dataclass(frozen=True)
class Topic:
    """One table. It gets a worked page and a practice page."""

    assignment: Assignment
    title: Translated = field(default_factory=Translated)
    notes: Translated = field(default_factory=Translated)


@dataclass(frozen=True)
class Course:
    topics: tuple[Topic, ...]
    title: Translated = field(default_factory=Translated)
    notes: Translated = field(default_factory=Translated)
    language: str | None = None
    folder: Path = Path()
    """Where the notes' pictures are."""
    app: Path | None = None
    """The browser page, which the site then carries."""
