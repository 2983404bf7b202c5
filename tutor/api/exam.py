"""`tutor.exam`, and the exam that it returns."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any

from tutor import options as declared
from tutor.api.files import drafted
from tutor.api.keywords import for_python, keywords, naming_keywords
from tutor.api.listener import SILENT, Listener
from tutor.api.replacing import ANSWERS, old_seed, put_exam
from tutor.api.sections import SectionSetter
from tutor.calculator.working import Working
from tutor.document import templates
from tutor.document.own_words import own_words
from tutor.document.wording import language_of
from tutor.exams.bank import BankQuestion, conventions
from tutor.exams.key import Key, VariantKey
from tutor.exams.marking.sheets.roster import read_roster
from tutor.exams.paper.blueprint import UnaskableError
from tutor.exams.paper.dealer import Dealer
from tutor.exams.paper.giveaways import told_elsewhere
from tutor.exams.paper.marks import out_of
from tutor.exams.paper.numbering import school_labels
from tutor.exams.paper.paper import Paper, PaperSection
from tutor.exams.variants.names import check_names
from tutor.exams.variants.search import numbered
from tutor.messages import Message, TutorError, refusal
from tutor.pages.formats import FORMATS, Saving, require
from tutor.pages.papers.answer_sheet import answers_csv, answers_xlsx
from tutor.pages.papers.folder import exam_files, table_names
from tutor.pages.papers.givens import TablePages
from tutor.pages.papers.layout import DEFAULT_LAYOUT, PaperLayout
from tutor.pages.papers.variant import ExamPages, is_chinese
from tutor.stored.exams.bank import built_in_bank, read_bank
from tutor.stored.exams.paper import PaperHeading, SectionPlan, is_exam_file, read_exam_file
from tutor.stored.exams.record import dump
from tutor.stored.manifest import RECORD
from tutor.table import Source
from tutor.writers.github import crowded

Formats = str | Iterable[str]

_MOST_WARNINGS = 20


@keywords(declared.EXAMINING)
def exam(table: Source, **options: Any) -> "Exam":
    """Set an exam from an exam.toml, or on a table, or on fair variants of it.

    Each keyword is the flag of `tree-tutor exam` with that name, and overrides the file.
    Raises TutorError for anything that the caller can mend.
    """
    return Exam(table, options)


class Exam:
    """Papers with their keys. `exam` makes one."""

    def __init__(
        self, table: Source, options: Mapping[str, Any], listener: Listener = SILENT, old_seed: int | None = None
    ) -> None:
        self._flags, self._listener = declared.checked(options), listener
        self._file = file = read_exam_file(Path(str(table))) if is_exam_file(table) else None
        self._given = given = (file.options if file else {}) | self._flags
        if old_seed is not None and "seed" not in given:
            given["seed"] = old_seed
            listener.notify([Message("folder.same_seed", seed=old_seed)])
        self.seed: int | None = given.get("seed", secrets.randbelow(10**6) if "variants" in given else None)
        for key, text in file.texts.items() if file else ():
            with self._blaming(key):
                own_words(text)
        with self._blaming("roster"):
            self._roster = read_roster(given["roster"]) if "roster" in given else None
        self._setters = list(map(self._read, file.sections if file else [SectionPlan(table)]))
        with self._blaming("table"):
            self._templates = templates.load(given.get("templates"))
            self._wording = self._templates.wording(self._language()).about("gain")
        with self._blaming("layout"):
            self._layout = PaperLayout.named(given.get("layout", DEFAULT_LAYOUT), self._templates)
        self._title = given.get("title") or self._wording.plain("paper.title")
        self._fixed_pages: dict[Working, TablePages] = {}
        self._own_bank = read_bank(file.bank, self._wording.lang) if file and file.bank else []
        self._papers = self._set_papers()
        with self._blaming("roster"):
            self._dealt = self._roster.dealt([paper.id for paper in self._papers]) if self._roster else []
        warnings: list[str] = [
            *(warning for setter in self._setters for warning in setter.warnings),
            *self._across_sections(),
        ]
        warnings += self._roster.grid.notices if self._roster else ()
        if warnings[_MOST_WARNINGS:]:
            warnings[_MOST_WARNINGS:] = [Message("folder.more_faults", n=len(warnings) - _MOST_WARNINGS)]
        listener.notify(warnings)
        read = (notice for setter in self._setters if setter.assignment for notice in setter.assignment.notices)
        self.notices: tuple[str, ...] = for_python((*read, *warnings))

    @contextmanager
    def _blaming(self, key: str, section: SectionPlan | None = None) -> Iterator[None]:
        """A fault is named by its key in the file: that of the first option that it mentions, or else this one."""
        try:
            yield
        except TutorError as error:
            if not (file := self._file):
                raise
            if isinstance(error, UnaskableError):
                raise file.file.fault(error.key, error.problem) from error
            named = [name for name in error.options if name in self._given or (section and name in section.options)]
            if named and named[0] in self._flags:
                raise
            raise file.file.fault(file.key_of(named[0], section) if named else key, error) from error

    def _read(self, plan: SectionPlan) -> SectionSetter:
        """A section's own settings come over the file's, and the flags over both."""
        source = "table" if plan.table is not None else "tree" if plan.formula is None else "formula"
        with self._blaming(plan.key + next(iter(plan.counted), source), plan):
            return SectionSetter(
                plan, {**self._given, "seed": self.seed, **plan.options, **self._flags}, self._listener
            )

    def _language(self) -> str:
        """That of the tables or, if they have no words, of the teacher's own."""
        if (lang := self._given.get("lang", "auto")) != "auto":
            return str(lang)
        tables = [names for setter in self._setters if (names := setter.names) and setter.assignment]
        words = (self._given.get("title", ""), *(self._file.texts.values() if self._file else ()))
        counted = (names for setter in self._setters if (names := setter.names) and not tables)
        return language_of(*tables, otherwise="") or language_of(*counted, words=words, otherwise=self._listener.lang)

    def _set_papers(self) -> list[Paper]:
        wanted, lang, columns, first = self._given.get("variants", 1), self._wording.lang, [], 1
        with self._blaming("variants"):
            ids = numbered(wanted) if isinstance(wanted, int) else check_names(wanted)
        for setter in self._setters:
            with self._blaming(f"{setter.plan.key}questions", setter.plan):
                columns.append(setter.sections(ids, first, self.seed, lang))
            first = int(columns[-1][0].items[-1].question.whole_number) + 1
        with self._blaming("questions"):
            return [
                self._finished(place, Paper(id, own))
                for place, (id, own) in enumerate(zip(ids, zip(*columns, strict=True), strict=True))
            ]

    def _finished(self, place: int, paper: Paper) -> Paper:
        """With its options dealt, its questions labelled and its marks scaled."""
        told = frozenset(name for section in paper.sections if section.working for name in conventions(section.working))
        dealer, sections = Dealer(f"exam {self.seed}", None, self._wording.lang, self._bank, told), []
        for setter, section in zip(self._setters, paper.sections, strict=True):
            dealer.variant, dealer.afresh = place if "variants" in self._given else None, setter.is_drawn
            sections.append(replace(section, items=dealer.dealt(section.items)))
        paper = Paper(paper.id, tuple(sections))
        labels = school_labels(paper, is_chinese(self._wording)) if self._layout.grouped else repeat("")
        homes = ((number, item) for number, section in enumerate(sections, start=1) for item in section.items)
        paper = paper.with_questions(replace(i.question, section=n, printed=next(labels)) for n, i in homes)
        return out_of(paper, self._given["marks"]) if "marks" in self._given else paper

    def _bank(self) -> list[BankQuestion]:
        return [*built_in_bank(self._wording.lang), *self._own_bank]

    def _across_sections(self) -> Iterator[Message]:
        first = self._papers[0]
        return told_elsewhere(first, self._pages(first).printed_givens()) if first.sections[1:] else iter(())

    @property
    def summary(self) -> str:
        first = self._papers[0]
        key = "folder.drawn" if "variants" in self._given else "folder.own"
        questions = Message("folder.questions", n=len({item.question.whole_number for item in first.items}))
        return Message(key, n=len(self._papers), seed=self.seed, questions=questions, marks=first.total)

    def files(self, formats: Formats = "html") -> dict[str, bytes]:
        """The exam's folder in memory, by each file's name within it."""
        return dict(self._files(formats))

    @naming_keywords()
    def write(self, folder: str | os.PathLike[str], formats: Formats = "html", *, force: bool = False) -> list[Path]:
        """Returns the files written. Without `force`, nothing in the folder is replaced."""
        inputs = (
            *(path for setter in self._setters for path in setter.files),
            *filter(None, [self._file.file.path, self._file.bank] if self._file else []),
            *([Path(roster)] if isinstance(roster := self._given.get("roster"), str | os.PathLike) else []),
        )
        with drafted(self._files(formats), Path(folder)) as drafts:
            files, notices = put_exam(Path(folder), drafts, inputs, force)
            notices += crowded({name: drafts[name] for name in files if name.endswith(".md")})
        notices += self.left_out(files)
        self._listener.notify(notices)
        self.notices += for_python(notices)
        return [Path(folder, name) for name in files]

    def left_out(self, files: Iterable[str]) -> Iterator[Message]:
        """Says which questions any of these files lacks."""
        if "moodle.xml" in files and (by_hand := self._papers[0].by_hand):
            numbers, marks = [q.label for q in by_hand], f"{sum(q.marks for q in by_hand):g}"
            yield Message("asking.not_in_moodle", numbers=numbers, n=len(numbers), marks=marks)

    def _files(self, formats: Formats) -> Iterator[tuple[str, bytes]]:
        wanted, questions = _usable(formats), self._papers[0].questions
        if "moodle" in wanted and not questions:
            raise refusal("asking.all_by_hand")
        names, saving = [], Saving("", self._given.get("font"), self._given.get("formulas"))
        for name, content in exam_files(
            self._papers, self._pages, self._dealt, wanted, saving, self._listener.progress
        ):
            names.append(name)
            yield name, content
        sheet = self._key(()).variants[0].all_questions, self._dealt, self._roster.own_columns if self._roster else []
        sheets = {ANSWERS: answers_csv(*sheet)}
        if self._roster or self._layout.grouped:  # whose numbers are not the ids
            sheets["answers.xlsx"] = answers_xlsx(*sheet, self._wording)
        yield from sheets.items()
        yield RECORD, dump(self._key((*names, *sheets))).encode()

    def _pages(self, paper: Paper) -> ExamPages:
        heading, show_marks = self._file.heading if self._file else PaperHeading(), self._given.get("show_marks", True)
        common = self._templates, self._wording, self._title, heading, self._layout, show_marks
        return ExamPages(paper, *common, self._pages_of)

    def _pages_of(self, section: PaperSection) -> TablePages | None:
        """Those of a fixed section are kept for all the variants."""
        if not section.working:
            return None
        pages = TablePages(
            section, section.working, self._templates, self._wording.lang, self._given.get("detail", "auto")
        )
        return pages if section.drawn else self._fixed_pages.setdefault(section.working, pages)

    def _key(self, files: tuple[str, ...]) -> Key:
        sections = tuple(map(SectionSetter.key, self._setters, self._papers[0].sections))
        keys = tuple(VariantKey(p.id, table_names(p), p.questions, p.by_hand) for p in self._papers)
        return Key(self._title, self._wording.lang, self.seed, sections, keys, files)


def _usable(formats: Formats) -> list[str]:
    wanted = declared.format_names(formats, tuple(FORMATS)) or ["html"]
    require(wanted)
    return wanted


def write_exam(
    table: Source, folder: Path, formats: Formats, force: bool, options: Mapping[str, Any], listener: Listener
) -> tuple[Exam, list[Path]]:
    """With the folder known from the start, a refusal comes before the work, and its exam's seed is used again."""
    _usable(formats)
    made = Exam(table, options, listener, old_seed(folder, force))
    return made, made.write(folder, formats, force=force)
