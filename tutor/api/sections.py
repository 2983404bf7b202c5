"""Setting one section of an exam, for every variant."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from tutor.api.draw import TreeAssignment, prepare_tree
from tutor.api.entropy import read_counted
from tutor.api.listener import Listener
from tutor.api.logic import prepare_formula
from tutor.assignment import Assignment, prepare
from tutor.books import Style
from tutor.calculator.information import Counted, names_of
from tutor.dataset import Dataset
from tutor.exams.key import SectionKey
from tutor.exams.paper.blueprint import Blueprint, Request
from tutor.exams.paper.counts import counted_exercise, counted_variants, default_questions
from tutor.exams.paper.default_paper import default_papers
from tutor.exams.paper.exercise import Exercise
from tutor.exams.paper.giveaways import given_away, paper_flaws
from tutor.exams.paper.own_table import own_paper
from tutor.exams.paper.paper import PaperSection
from tutor.exams.paper.setting import items_of, parts_of, with_other_roots
from tutor.exams.paper.supported_settings import check_options, check_settings, places_for
from tutor.exams.questions import KINDS
from tutor.exams.questions.bare_tree import default_tree_questions
from tutor.exams.questions.kind import WordAsk
from tutor.exams.variants.examiner import BlueprintExaminer
from tutor.exams.variants.search import NoneFairError, variants
from tutor.messages import Message, flag, refusal
from tutor.options import LOGIC
from tutor.stored.exams.paper import SectionPlan
from tutor.stored.exams.requests import kind_named
from tutor.stored.settings import settings_record
from tutor.table import suggest

_PATIENCE_WITH_FALLBACK = 30


class SectionSetter:
    """Making one reads its table or its counts. `given` are all the options that apply to it."""

    def __init__(self, plan: SectionPlan, given: Mapping[str, Any], listener: Listener) -> None:
        self.plan, self._given, self._listener = plan, given, listener
        self.is_drawn = plan.draw and "variants" in given
        self.warnings: list[Message] = []
        self.assignment: Assignment | None = None
        self._counted: Counted | None = None
        self._bare: TreeAssignment | None = None
        self._style = Style()
        if plan.counted:
            inputs = {"split" if name == "splits" else name: value for name, value in plan.counted.items()}
            self._counted, self._style = read_counted((), inputs, given, listener.notify)
        elif plan.table is not None:
            self.assignment = _prepare(plan, given, self.is_drawn)
            self._style = self.assignment.style
            listener.read(self.assignment)
        elif plan.formula is not None:
            self.assignment = prepare_formula(plan.formula, {name: given[name] for name in LOGIC if name in given})
            self._style, self._given = self.assignment.style, {name: given[name] for name in given.keys() & {"ask"}}
        elif "tree" in plan.options:
            own = {name: value for name, value in given.items() if name in plan.options or name == "digits"}
            self._bare = prepare_tree(plan.options["tree"], own)
            listener.notify(self._bare.notices)

    @property
    def names(self) -> Dataset | None:
        """A table whose words tell the language."""
        read = self.assignment or self._bare
        return read.dataset if read else names_of(self._counted) if self._counted else None

    @property
    def files(self) -> tuple[Path, ...]:
        """Those that were read."""
        joint, read = self.plan.counted.get("joint"), self.assignment or self._bare
        return read.files if read else (Path(joint),) if joint else ()

    def sections(self, ids: Sequence[str], first: int, seed: int | None, lang: str) -> list[PaperSection]:
        """One for each variant. `first` is the number of its first question."""
        # No seed of an exam may draw the tables of a practice page, which students can see.
        stream = f"exam {seed}{self.plan.key if first > 1 else ''}"
        blueprints = [replace(blueprint, first=first) for blueprint in self._blueprints(seed or 0)]
        for request in blueprints[0].requests:
            if issubclass(kind := KINDS[request.asks], WordAsk):
                kind.parts(request)  # Its faults are told at once, since no drawn table can mend them.
        bare = PaperSection((), title=self.plan.title, text=self.plan.text, style=self._style)
        made: Iterable[tuple[Counted | None, Exercise]]
        if self.assignment:
            exercises = self._on_the_table(self.assignment, blueprints, ids, seed or 0, stream, lang)
            _check_used(exercises[0], self._given)
            made = ((None, with_other_roots(exercise, lang)) for exercise in exercises)
        elif self._counted and self.is_drawn:
            made = islice(counted_variants(self._counted, blueprints[0], lang, stream), len(ids))
        elif self._counted:
            made = [(self._counted, exercise := counted_exercise(self._counted, blueprints[0], lang))]
            self.warnings += paper_flaws(exercise)
        else:
            tree = self._bare.tree if self._bare else None
            return [replace(bare, items=items_of(parts_of(blueprints[0], tree)), tree=tree)] * len(ids)
        sections = [
            replace(bare, items=e.items, working=e.working, drawn=e.drawn, counted=counts) for counts, e in made
        ]
        return sections if self.is_drawn else sections * len(ids)

    def _blueprints(self, seed: int) -> list[Blueprint]:
        """From the most to the least wanted."""
        if "ask" in self._given:
            if self.plan.blueprint:
                raise refusal("asking.ask_and_questions")
            return [_quick(self._given["ask"])]
        if self.plan.blueprint:
            return [self.plan.blueprint]
        if self._counted:
            return [default_questions(self._counted)]
        if self._bare:
            return [default_tree_questions(self._bare.tree)]
        if self.plan.formula:
            return [Blueprint.of(Request("tree"))]
        assert self.assignment
        dataset, settings = self.assignment.dataset, self.assignment.settings
        complete = not any(column.has_missing for column in dataset.features)
        by_remainder = settings.measure != "entropy" and not self._style.book.decrease and complete
        return list(default_papers(dataset, settings, by_remainder, seed, self.assignment.given))

    def _on_the_table(
        self, assignment: Assignment, blueprints: list[Blueprint], ids: Sequence[str], seed: int, stream: str, lang: str
    ) -> list[Exercise]:
        if not self.is_drawn:
            exercise, self.warnings = own_paper(assignment.work(self._listener.progress), blueprints, seed, lang)
            return [exercise]

        def drawn(blueprint: Blueprint, patience: int) -> list[Exercise]:
            examiner = BlueprintExaminer(assignment, self._given.get("rows"), blueprint, stream, lang)
            examiner.patience = patience
            return variants(examiner, ids, stream, self._listener.progress)

        for blueprint in blueprints[:-1]:
            with suppress(NoneFairError):
                return drawn(blueprint, _PATIENCE_WITH_FALLBACK)
        exercises = drawn(blueprints[-1], BlueprintExaminer.patience)
        self.warnings += given_away(exercises[0], drawn=True)
        return exercises

    def key(self, section: PaperSection) -> SectionKey:
        if not section.working:
            return SectionKey(
                section.title, columns={"target": section.tree.columns.target.name} if section.tree else {}
            )
        dataset, example = section.working.dataset, self.assignment and self.assignment.example
        columns = {
            "target": dataset.target.name,
            "id": dataset.label_column,
            "categorical": [column.name for column in dataset.features if not column.numeric],
        }
        if weights := dataset.weights:
            columns |= {"class_counts": list(weights.columns)} if weights.by_class else {"weight": weights.columns[0]}
        book = self._given.get("book", example and example.book)
        return SectionKey(
            section.title, settings_record(section.working.settings), columns, book, section.working.given
        )


def _quick(asks: Iterable[str]) -> Blueprint:
    requests = []
    for typed in ",".join(asks).replace("，", ",").strip(", ").split(","):
        if not (name := kind_named(typed)):
            problem = Message("asking.no_kind", cure=suggest(typed, list(KINDS)))
            raise refusal("asking.fault", key=flag("ask", typed.strip() or None), problem=problem)
        requests.append(Request(name))
    return Blueprint.of(*requests)


def _prepare(plan: SectionPlan, given: Mapping[str, Any], is_drawn: bool) -> Assignment:
    assert plan.table is not None
    check_options(given)
    if "rows" in (plan.options if "variants" in given else given) and not is_drawn:
        raise refusal("folder.rows_alone")
    if "predict" in given and is_drawn:
        raise refusal("folder.predict_drawn")
    drawn_later = is_drawn and "validation" not in given and given.get("prune") in ("pre", "post")
    assignment = prepare(plan.table, {**given, "prune": "none"} if drawn_later else given)
    if drawn_later:
        if assignment.settings.regression:
            raise refusal("options.prune_classes", criterion=assignment.settings.criterion)
        assignment = replace(assignment, settings=replace(assignment.settings, prune=given["prune"]))
    check_settings(settings := assignment.settings, given)
    if "digits" not in given:
        return replace(assignment, settings=replace(settings, digits=places_for(assignment.dataset, settings)))
    if is_drawn and places_for(assignment.dataset, settings, digits=3) > settings.digits:
        raise refusal("folder.few_digits", cure=flag("digits", places_for(assignment.dataset, settings)))
    return assignment


def _check_used(exercise: Exercise, given: Mapping[str, Any]) -> None:
    tested = "test" in exercise.other_tables
    predicted = any("new" in item.ask.other_rows and not (item.request and item.request.row) for item in exercise.items)
    if "predict" in given and not tested and not predicted:
        raise refusal("asking.unused", flag=flag("predict"), kinds=["prediction", "accuracy"])
    if given.get("prune", "none") != "none" and not exercise.needs_the_tree:
        raise refusal("asking.unused", flag=flag("prune"), kinds=["prune", "tree", "accuracy", "prediction"])
    if "boost" in given and not exercise.needs_the_tree:
        raise refusal("asking.unused", flag=flag("boost"), kinds=["round", "accuracy", "prediction"])
    for option, kind in ("curve", "depth"), ("importance", "importance"):
        if given.get(option) and not any(ask.name == kind for ask in exercise.asks.values()):
            raise refusal("asking.unused", flag=flag(option), kinds=[kind])
    if "predict" in given and tested and predicted:
        raise refusal("asking.shown_classes")
