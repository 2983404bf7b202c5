"""The site's files, by name. The pages all lie in one folder, so that every link is a bare file name."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from urllib.parse import quote

from markupsafe import Markup

from tutor.calculator.tree.grow import Progress
from tutor.calculator.working import Working
from tutor.course.course import Course, Topic, Translated
from tutor.course.exercises import Exercises, exercises
from tutor.course.renaming import renamed
from tutor.document.pictures.fit import drawn
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.examples import EXAMPLES
from tutor.messages import Message, TutorError, refusal
from tutor.pages.site.lessons import LESSONS
from tutor.pages.site.notes import Attachments, notes_html
from tutor.pages.site.practice import SCRIPTS, Places, counted, exercises_html
from tutor.pages.site.stepper import stepper_html
from tutor.pages.solution import Pages
from tutor.pages.steps.detail import ANSWER
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.view import SolutionView
from tutor.stored.progress import first_tables, places

APP = "tree-tutor.html"
_SCRIPTS = ("stepper.js", "progress.js", "slider.js")
_THUMBNAIL_LEAVES = 9
_LONGEST_SLUG = 48


@dataclass(frozen=True)
class _Unit:
    """A topic, with its table solved and its exercises drawn."""

    topic: Topic
    slug: str
    repeat: int
    """How many earlier tables have the same name."""
    working: Working
    exercises: Exercises
    places: Places
    names: Mapping[str, str] | None = None
    """Those of this language, for the exercises' columns and values."""

    def named_in(self, t: Wording) -> "_Unit":
        if not (assignment := renamed(self.topic.assignment, t.find("names"))):
            return self
        return replace(self, working=assignment.work(), names=t.find("names"))


def site_files(
    course: Course, templates: Templates, lang: str, progress: Progress
) -> tuple[dict[str, bytes], list[str]]:
    """With notices. `lang` is the language of index.html."""
    wordings = [templates.wording(name) for name in dict.fromkeys([lang, *templates.languages])]
    units = []
    for topic, (slug, repeat) in zip(course.topics, _slugs(course), strict=True):
        working = topic.assignment.work(progress)
        example = topic.assignment.example
        practice = exercises(topic.assignment, working, first_tables(example.name if example else None))
        units.append(_Unit(topic, slug, repeat, working, practice, list(map(places, practice.papers("en")))))
        progress(Message("render.exercises"), len(units) / len(course.topics))
    files = {name: templates.source(f"site/{name}") for name in _SCRIPTS}
    files["style.css"] = templates.stylesheet() + templates.source("site/site.css")
    pages = [f"lesson-{lesson.name}" for lesson in LESSONS]
    pages += ["index", *(f"{kind}-{unit.slug}" for unit in units for kind in ("solution", "practice"))]
    own = {"index.html", APP, *(f"{page}.{t.lang}.html" for page in pages for t in wordings)}
    attachments = Attachments(course.folder, own)
    for t in wordings:
        named = _in_order([unit.named_in(t) for unit in units], t)
        edition = _Edition(course, named, templates, t, wordings, attachments)
        for done, (page, html) in enumerate(edition.pages(), start=1):
            files[edition.file(page, t)] = html + "\n"
            progress(Message("render.pages", lang=t.lang), done / (1 + len(LESSONS) + 2 * len(units)))
    return {name: text.encode() for name, text in files.items()} | attachments.files, attachments.notices


def _in_order(units: list[_Unit], t: Wording) -> list[_Unit]:
    """The built-in course goes on from its lessons to the table that they used. A teacher's order is her own."""
    if [unit.topic.assignment.example for unit in units] != list(EXAMPLES.values()):
        return units
    return sorted(units, key=lambda unit: unit.slug != t.plain("lesson.tables.main"))


def _slugs(course: Course) -> Iterator[tuple[str, int]]:
    """In lower case, since Windows and macOS take Loan and loan for one file."""
    taken = set()
    for topic in course.topics:
        stem = "-".join(re.findall(r"[^\W_]+", topic.assignment.dataset.name.casefold()))[:_LONGEST_SLUG] or "table"
        slug, repeat = stem, 0
        while slug in taken:
            repeat += 1
            slug = f"{stem}-{repeat + 1}"
        taken.add(slug)
        yield slug, repeat


@dataclass(frozen=True)
class _Edition:
    """The site in one language."""

    course: Course
    units: list[_Unit]
    templates: Templates
    t: Wording
    wordings: list[Wording]
    attachments: Attachments

    def file(self, page: str, t: Wording) -> str:
        return "index.html" if page == "index" and t is self.wordings[0] else f"{page}.{t.lang}.html"

    def link(self, page: str, t: Wording | None = None) -> str:
        return quote(self.file(page, t or self.t))

    @property
    def title(self) -> str:
        return self.course.title.within(self.t.lang) or self.t.plain("site.title")

    def title_of(self, unit: _Unit) -> str:
        assignment = unit.topic.assignment
        name = self.t.plain(f"example.{assignment.example.name}") if assignment.example else assignment.dataset.name
        return unit.topic.title.within(self.t.lang) or name + f" ({unit.repeat + 1})" * bool(unit.repeat)

    def notes(self, text: Translated) -> Markup:
        try:
            return notes_html(text.within(self.t.lang), self.attachments) if text.versions else Markup()
        except TutorError as error:
            raise refusal("render.notes", place=text.origin, fault=error) from error

    def pages(self) -> Iterator[tuple[str, str]]:
        cards = [self._card(unit) for unit in self.units]
        yield self._page(
            "index", "index", self.title, cards=cards, app=self.course.app and APP, notes=self.notes(self.course.notes)
        )
        for place, lesson in enumerate(LESSONS):
            title, body = self.t.plain(f"lesson.{lesson.name}.title"), lesson.html(self.templates, self.t)
            yield self._page("lesson", f"lesson-{lesson.name}", title, body=body, place=place)
        for unit in self.units:
            yield self._worked(unit)
            yield self._practice(unit)

    def _page(self, kind: str, page: str, title: str, **context: object) -> tuple[str, str]:
        context = {"site": self, "t": self.t, "page": page, "title": title, "lessons": LESSONS, "scripts": ()} | context
        return page, str(self.templates.markup(f"site/{kind}.html.j2", **context))

    def _card(self, unit: _Unit) -> dict[str, object]:
        view = SolutionView(unit.working, ANSWER, self.t.within(unit.topic.assignment.style.book))
        boxes = outline(view, unit.working.first_tree.root, _THUMBNAIL_LEAVES)
        places = counted(unit.exercises.papers("en"), unit.places)
        return {"unit": unit, "board": view, "boxes": boxes, "tree": drawn(boxes, on_paper=False), "places": places}

    def _worked(self, unit: _Unit) -> tuple[str, str]:
        title, assignment = self.title_of(unit), unit.topic.assignment
        solution = Pages(
            unit.working, self.templates, self.t.lang, title=title, example=assignment.example, style=assignment.style
        )
        parts = {"steps": stepper_html(solution), "notes": self.notes(unit.topic.notes)}
        return self._page("worked", f"solution-{unit.slug}", title, unit=unit, **parts)

    def _practice(self, unit: _Unit) -> tuple[str, str]:
        t = self.t.within(unit.topic.assignment.style.book).about(unit.working.settings.criterion)
        title = t.plain("practice.title", title=self.title_of(unit))
        papers = unit.exercises.papers(t.lang, unit.names)
        body = exercises_html(papers, unit.places, unit.exercises.fresh, self.templates, t)
        return self._page("practice", f"practice-{unit.slug}", title, unit=unit, body=body, scripts=SCRIPTS)
