"""course.toml, version 1. docs/site.md says what each key means, and they keep that meaning."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tutor.assignment import prepare
from tutor.course.course import Course, Topic, Translated
from tutor.messages import Message
from tutor.options import WORKING
from tutor.stored.toml import TomlFile

VERSION = 1


def read_course(path: Path, languages: Sequence[str], flags: Mapping[str, Any]) -> Course:
    """The flags override every page's settings."""
    file = TomlFile(path, VERSION, ("version", "title", "language", "notes", "app", "pages"))

    def text(value: object, key: str) -> Translated:
        if value is None:
            return Translated()
        versions = file.table(value, key, languages) if isinstance(value, dict) else {"": value}
        return Translated({lang: file.text(version, key) for lang, version in versions.items()}, f"{path}: {key}")

    def topic(value: object, key: str) -> Topic:
        cures = dict.fromkeys(WORKING, Message("course.misplaced"))
        page = file.table(value, key, ("table", "title", "notes", "settings"), cures)
        table = file.file(page.get("table"), f"{key}.table", or_example=True)
        settings = file.settings(page.get("settings", {}), f"{key}.settings", WORKING)
        with file.blaming(f"{key}.table", f"{key}.settings", page.get("settings", {})):
            assignment = prepare(table, {**settings, **flags})
        return Topic(assignment, text(page.get("title"), f"{key}.title"), text(page.get("notes"), f"{key}.notes"))

    language, pages = file.record.get("language"), file.record.get("pages")
    if language not in (None, *languages):
        raise file.fault("language", Message("course.language", languages=list(languages)))
    if not isinstance(pages, list) or not pages:
        raise file.fault("pages", Message("course.no_pages"))
    title, notes = (text(file.record.get(key), key) for key in ("title", "notes"))
    topics = tuple(topic(page, f"pages[{number}]") for number, page in enumerate(pages, start=1))
    app = Path(file.file(file.record["app"], "app")) if "app" in file.record else None
    return Course(topics, title, notes, language, path.parent, app)
