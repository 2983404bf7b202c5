"""`tutor.exam`, and the exam that it returns."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tutor import options as declared
from tutor.api.files import drafted
from tutor.api.keywords import for_python, keywords, naming_keywords
from tutor.api.listener import SILENT, Listener
from tutor.api.replacing import ANSWERS, old_seed, put_exam
from tutor.assignment import Assignment, prepare
from tutor.document import templates
from tutor.exams.key import Key, VariantKey
from tutor.exams.paper.blueprint import Blueprint, Request, UnaskableError
from tutor.exams.paper.default_paper import default_papers
from tutor.exams.paper.giveaways import given_away
from tutor.exams.paper.marks import out_of
from tutor.exams.paper.own_table import own_paper
from tutor.exams.paper.paper import Paper
from tutor.exams.paper.setting import with_other_roots
from tutor.exams.paper.supported_settings import check_options, check_settings
from tutor.exams.questions import KINDS
from tutor.exams.variants.examiner import BlueprintExaminer
from tutor.exams.variants.names import check_names
from tutor.exams.variants.search import NoneFairError, numbered, variants
from tutor.messages import Message, TutorError, flag, refusal
from tutor.pages.exam import ExamPages, PaperHeading
from tutor.pages.exam_folder import exam_files, table_name
from tutor.pages.formats import FORMATS, require
from tutor.pages.solution import wording_for
from tutor.pages.steps.questions.own_words import own_words
from tutor.stored.exam import RECORD, dump
from tutor.stored.exam_file import is_exam_file, kind_named, read_exam_file
from tutor.stored.settings import settings_record
from tutor.table import Source, suggest
from tutor.writers.github import crowded
from tutor.writers.sheets import answer_sheet

Formats = str | Iterable[str]

_MOST_WARNINGS = 20
_PATIENCE_WITH_FALLBACK = 30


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
        with self._blaming("table"):
            self._assignment = assignment = _prepare(file.table if file else table, given)
            listener.read(assignment)
            self._templates = templates.load(given.get("templates"))
            lang, book = given.get("lang", "auto"), assignment.style.book
            self._wording = wording_for(assignment.dataset, assignment.settings, self._templates, lang, book)
        with self._blaming("questions"):
            papers, warnings = self._set_papers()
            _check_used(papers[0], given)
            papers = [out_of(paper, given["marks"]) for paper in papers] if "marks" in given else papers
        self._papers = [with_other_roots(paper, self._wording.lang) for paper in papers]
        title = given.get("title") or self._wording.plain("paper.title")
        self._heading = PaperHeading(title, file.introduction, file.fields) if file else PaperHeading(title)
        if warnings[_MOST_WARNINGS:]:
            warnings[_MOST_WARNINGS:] = [Message("folder.more_faults", n=len(warnings) - _MOST_WARNINGS)]
        listener.notify(warnings)
        self.notices: tuple[str, ...] = for_python((*assignment.notices, *warnings))

    @contextmanager
    def _blaming(self, key: str) -> Iterator[None]:
        """A fault is named by its key in the file: that of the first option that it mentions, or else this one."""
        try:
            yield
        except TutorError as error:
            if not (file := self._file):
                raise
            if isinstance(error, UnaskableError):
                raise file.file.fault(error.key, error.problem) from error
            named = [name for name in error.options if name in self._given]
            if named and named[0] in self._flags:
                raise
            raise file.file.fault(file.key_of(named[0]) if named else key, error) from error

    def _blueprints(self) -> list[Blueprint]:
        """From the most to the least wanted."""
        assignment, own = self._assignment, self._file and self._file.blueprint
        if "ask" in self._given:
            if own:
                raise refusal("asking.ask_and_questions")
            return [_quick(self._given["ask"])]
        dataset, settings = assignment.dataset, assignment.settings
        complete = not any(column.has_missing for column in dataset.features)
        by_remainder = settings.measure != "entropy" and not assignment.style.book.decrease and complete
        return [own] if own else list(default_papers(dataset, settings, by_remainder, self.seed or 0))

    def _set_papers(self) -> tuple[list[Paper], list[Message]]:
        given, (*fuller, last) = self._given, self._blueprints()
        if "variants" not in given:
            working = self._assignment.work(self._listener.progress)
            paper, flaws = own_paper(working, [*fuller, last], self.seed or 0, self._wording.lang)
            return [paper], flaws
        for blueprint in fuller:
            with suppress(NoneFairError):
                return self._draw(blueprint, _PATIENCE_WITH_FALLBACK), []
        papers = self._draw(last)
        return papers, list(given_away(papers[0], drawn=True))

    def _draw(self, blueprint: Blueprint, patience: int = BlueprintExaminer.patience) -> list[Paper]:
        # No seed of an exam may draw the tables of a practice page, which students can see.
        assignment, wanted, seed = self._assignment, self._given["variants"], f"exam {self.seed}"
        ids = numbered(wanted) if isinstance(wanted, int) else check_names(wanted)
        examiner = BlueprintExaminer(assignment, self._given.get("rows"), blueprint, seed, self._wording.lang)
        examiner.patience = patience
        return variants(examiner, ids, seed, self._listener.progress)

    @property
    def summary(self) -> str:
        first = self._papers[0]
        key = "folder.drawn" if "variants" in self._given else "folder.own"
        questions = Message("folder.questions", n=len({i.question.number.partition("(")[0] for i in first.items}))
        return Message(key, n=len(self._papers), seed=self.seed, questions=questions, marks=first.total)

    def files(self, formats: Formats = "html") -> dict[str, bytes]:
        """The exam's folder in memory, by each file's name within it."""
        return dict(self._files(formats))

    @naming_keywords()
    def write(self, folder: str | os.PathLike[str], formats: Formats = "html", *, force: bool = False) -> list[Path]:
        """Returns the files written. Without `force`, nothing in the folder is replaced."""
        inputs = (*self._assignment.files, *([self._file.file.path] if self._file else []))
        with drafted(self._files(formats), Path(folder)) as drafts:
            files, notices = put_exam(Path(folder), drafts, inputs, force)
            notices += crowded({name: drafts[name] for name in files if name.endswith(".md")})
        if "moodle.xml" in files and (left_out := self._papers[0].by_hand):
            numbers, marks = [q.number for q in left_out], f"{sum(q.marks for q in left_out):g}"
            notices.append(Message("asking.not_in_moodle", numbers=numbers, n=len(numbers), marks=marks))
        self._listener.notify(notices)
        self.notices += for_python(notices)
        return [Path(folder, name) for name in files]

    def _files(self, formats: Formats) -> Iterator[tuple[str, bytes]]:
        wanted, questions = _usable(formats), self._papers[0].questions
        if "moodle" in wanted and not questions:
            raise refusal("asking.all_by_hand")
        names = []
        for name, content in exam_files(
            self._papers, self._pages, wanted, self._given.get("font"), self._listener.progress
        ):
            names.append(name)
            yield name, content
        yield ANSWERS, answer_sheet(questions)
        yield RECORD, dump(self._key((*names, ANSWERS))).encode()

    def _pages(self, paper: Paper) -> ExamPages:
        detail = self._given.get("detail", "auto")
        return ExamPages(paper, self._templates, self._wording, self._heading, detail, self._assignment.style)

    def _key(self, files: tuple[str, ...]) -> Key:
        dataset, settings = self._papers[0].working.dataset, self._papers[0].working.settings
        columns = {
            "target": dataset.target.name,
            "id": dataset.label_column,
            "categorical": [column.name for column in dataset.features if not column.numeric],
        }
        if weights := dataset.weights:
            columns |= {"class_counts": list(weights.columns)} if weights.by_class else {"weight": weights.columns[0]}
        keys = tuple(VariantKey(p.id, table_name(p.id), p.questions, p.by_hand) for p in self._papers)
        example, title, lang = self._assignment.example, self._heading.title, self._wording.lang
        book = self._given.get("book", example and example.book)
        return Key(title, lang, self.seed, settings_record(settings), columns, keys, files, book=book)


def _usable(formats: Formats) -> list[str]:
    wanted = declared.format_names(formats, tuple(FORMATS)) or ["html"]
    require(wanted)
    return wanted


def _quick(asks: Iterable[str]) -> Blueprint:
    requests = []
    for typed in re.split("[,，]", ",".join(asks).strip(", ")):
        if not (name := kind_named(typed)):
            problem = Message("asking.no_kind", cure=suggest(typed, list(KINDS)))
            raise refusal("asking.fault", key=flag("ask", typed.strip() or None), problem=problem)
        requests.append(Request(name))
    return Blueprint.of(*requests)


def _prepare(table: Source, given: Mapping[str, Any]) -> Assignment:
    check_options(given)
    if "rows" in given and "variants" not in given:
        raise refusal("folder.rows_alone")
    if "predict" in given and "variants" in given:
        raise refusal("folder.predict_drawn")
    drawn_later = "variants" in given and "validation" not in given and given.get("prune") in ("pre", "post")
    assignment = prepare(table, {**given, "prune": "none"} if drawn_later else given)
    if drawn_later:
        if assignment.settings.regression:
            raise refusal("options.prune_classes", criterion=assignment.settings.criterion)
        assignment = replace(assignment, settings=replace(assignment.settings, prune=given["prune"]))
    check_settings(assignment.settings, given)
    return assignment


def _check_used(paper: Paper, given: Mapping[str, Any]) -> None:
    tested = "test" in paper.other_tables
    predicted = any("new" in item.ask.other_rows and not (item.request and item.request.row) for item in paper.items)
    if "predict" in given and not tested and not predicted:
        raise refusal("asking.unused", flag=flag("predict"), kinds=["prediction", "accuracy"])
    if given.get("prune", "none") != "none" and not paper.needs_the_tree:
        raise refusal("asking.unused", flag=flag("prune"), kinds=["prune", "tree", "accuracy", "prediction"])
    if "boost" in given and not paper.needs_the_tree:
        raise refusal("asking.unused", flag=flag("boost"), kinds=["round", "accuracy", "prediction"])
    if "predict" in given and tested and predicted:
        raise refusal("asking.shown_classes")


def write_exam(
    table: Source, folder: Path, formats: Formats, force: bool, options: Mapping[str, Any], listener: Listener
) -> tuple[Exam, list[Path]]:
    """With the folder known from the start, a refusal comes before the work, and its exam's seed is used again."""
    _usable(formats)
    made = Exam(table, options, listener, old_seed(folder, force))
    return made, made.write(folder, formats, force=force)
