"""Building a study site, so that a rebuild replaces and removes only what the site wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tutor.api.listener import Listener
from tutor.api.replacing import put_pages
from tutor.assignment import prepare
from tutor.course.course import Course, Topic, Translated
from tutor.document import templates
from tutor.document.wording import language_of
from tutor.examples import EXAMPLES
from tutor.messages import refusal
from tutor.options import SETTINGS, checked
from tutor.pages.site.pages import APP, site_files
from tutor.stored.course import read_course
from tutor.stored.manifest import SITE

_IN_THE_COURSE = {"health-plan": {"prune": "error-based"}}
"""As its book uses it, so that the built-in course has practice in pruning by a rule."""


def build_site(
    tables: Sequence[str], folder: Path, options: Mapping[str, Any], force: bool, listener: Listener
) -> list[str]:
    """`tables` may be one course file instead, or none for the examples. Returns the names of the site's files."""
    given = checked(options)
    library = templates.load(given.get("templates"))
    course = _course(tables, library.languages, given)
    if given.get("title"):
        course = replace(course, title=Translated({"": given["title"]}))
    if given.get("app"):
        course = replace(course, app=Path(given["app"]))
    app = {APP: _app(course.app)} if course.app else {}
    assignments = [topic.assignment for topic in course.topics]
    lang = given.get("lang", "auto")
    if lang == "auto":
        lang = course.language or (language_of(assignments[0].dataset, otherwise=listener.lang) if tables else "en")
    for assignment in assignments if tables else ():
        listener.read(assignment)

    files, notices = site_files(course, library, lang, listener.progress)
    files |= app
    inputs = [*map(Path, tables), *(file for assignment in assignments for file in assignment.files)]
    listener.notify([*notices, *put_pages(SITE, folder, files, inputs, force)])
    return list(files)


def _app(path: Path) -> bytes:
    content = path.read_bytes() if path.is_file() else b""
    if b'data-part="wasm"' not in content:
        raise refusal("course.no_app", file=path)
    return content


def _course(tables: Sequence[str], languages: list[str], given: Mapping[str, Any]) -> Course:
    if not any(table.lower().endswith(".toml") for table in tables):
        own = {} if tables or given.keys() & {*SETTINGS, "book"} else _IN_THE_COURSE
        return Course(tuple(Topic(prepare(table, {**own.get(table, {}), **given})) for table in tables or EXAMPLES))
    if len(tables) > 1:
        raise refusal("course.one_course")
    return read_course(Path(tables[0]), languages, given)
