"""The tables of a practice page: fair variants, drawn as an exam's are, or else the table itself."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tutor.assignment import Assignment, prepare
from tutor.calculator.settings import Settings
from tutor.calculator.working import Working, work
from tutor.course.asking import MOST_FEATURES, practice_paper
from tutor.course.renaming import renamed_rows
from tutor.dataset import Dataset, Rows
from tutor.exams.paper.blueprint import Blueprint, Request
from tutor.exams.paper.default_paper import model_papers
from tutor.exams.paper.exercise import Exercise
from tutor.exams.paper.own_table import check_workable
from tutor.exams.variants.examiner import BlueprintExaminer
from tutor.exams.variants.search import numbered, variants
from tutor.messages import TutorError

_COUNT = 3
_MOST_ROUNDS = 3
_MOST_TREES = 3
_PATIENCE = 30
_SEED = "0"
"""Fixed, so that a rebuilt site keeps its exercises and students keep their progress."""


class BegunTable(NamedTuple):
    """One on which students may have saved their answers."""

    dataset: Dataset
    validation: Rows | None
    new_rows: Rows | None


@dataclass(frozen=True)
class Exercises:
    workings: list[Working]
    fresh: bool
    """False when no fair variant was found. The one exercise, if there is any, is then about the table itself."""

    def papers(self, lang: str, names: Mapping[str, str] | None = None) -> list[Exercise]:
        """`names` are another language's for the columns and their values."""
        if lang == "en" and not names:
            return self._english
        return _papers([_renamed(working, names) if names else working for working in self.workings], lang)

    @cached_property
    def _english(self) -> list[Exercise]:
        """Wanted twice: for their own page, and for the places of saved answers in every language."""
        return _papers(self.workings, "en")


def _papers(workings: Sequence[Working], lang: str) -> list[Exercise]:
    return [practice_paper(f"{number:02d}", working, lang) for number, working in enumerate(workings, start=1)]


def exercises(assignment: Assignment, working: Working, begun: Sequence[BegunTable]) -> Exercises:
    """`begun` are the tables that an example has always had under its own settings."""
    dataset, settings, example = working.dataset, _settings(working), assignment.example
    if example and begun:
        usual = prepare(example.name, {})
        if (dataset, working.settings) == (usual.dataset, usual.settings):
            return Exercises(
                [work(table, settings, validation, new) for table, validation, new in begun], fresh=bool(begun[1:])
            )
    # The columns that the tree tests first are those that the student has just read about.
    tests = sorted((node for node in working.first_tree.worked_root.walk() if node.chosen), key=lambda node: node.depth)
    used = [node.chosen.split.source.position for node in tests if node.chosen]
    kept = sorted(list(dict.fromkeys([*used, *range(len(dataset.features))]))[:MOST_FEATURES])
    like = replace(dataset, features=tuple(dataset.features[position] for position in kept))
    # One such column gives a stump, and the search would only find that out slowly.
    shallow = settings.splits == "multiway" and not like.features[1:] and not like.features[0].numeric
    if not shallow or settings.max_depth == 1:
        with suppress(TutorError):
            examiner = BlueprintExaminer(
                replace(assignment, dataset=like, settings=settings), None, _demand(settings), _SEED, "en"
            )
            examiner.patience = _PATIENCE
            papers = variants(examiner, numbered(_COUNT), _SEED)
            return Exercises([paper.working for paper in papers], fresh=True)
    return own_exercise(working)


def own_exercise(working: Working) -> Exercises:
    with suppress(TutorError):
        check_workable(own := work(working.dataset, _settings(working), working.validation))
        return Exercises([own] if own.model.roots else [], fresh=False)
    return Exercises([], fresh=False)


def _demand(settings: Settings) -> Blueprint:
    """The questions that must be fair on a drawn table. No marks hang on the others."""
    if paper := next(model_papers(settings), None):
        return paper
    if settings.boost:  # the last tree is only built, and there a tie does no harm
        return Blueprint.of(Request("round", ("split",), round=max(settings.boost - 1, 1)))
    if settings.prune != "none":
        return Blueprint.of(Request("split"), Request("prune"))
    return Blueprint.of(Request("impurity"), Request("split"), Request("prediction"))


def _settings(working: Working) -> Settings:
    """Questions are about a textbook's tree, so J48's own rules are left out."""
    settings = working.settings
    boost = settings.boost and min(settings.boost, _MOST_ROUNDS - bool(settings.boosting))
    if settings.boosting:  # each round is worked by hand
        settings = replace(settings, max_depth=min(settings.max_depth or 0, 2))
    if settings.forest:  # dictated samples name the rows of the teacher's own table
        settings = replace(settings, forest=min(settings.forest, _MOST_TREES), samples=None)
    prune = "error-based" if settings.prune == "weka" else settings.prune
    return replace(settings, prune=prune, prefer=(), digits=min(max(settings.digits, 2), 8), weka=False, boost=boost)


def _renamed(working: Working, names: Mapping[str, str]) -> Working:
    validation = working.validation and renamed_rows(working.validation, names)
    new_rows = renamed_rows(working.predicted.rows, names) if working.predicted else None
    return work(renamed_rows(working.dataset, names), working.settings, validation, new_rows)
