"""A section's questions set again as one student saw them: under her own splits, or on the table as she misread it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from random import Random

from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.given import Given, GivenTest
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Working, work
from tutor.dataset import Dataset
from tutor.exams.answers import Lettered
from tutor.exams.key import Question
from tutor.exams.paper.candidates import named_splits
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions import KINDS, Needs, TableAsk
from tutor.exams.tolerance.misreading import Misreading, misreadings
from tutor.messages import TutorError

Picks = tuple[tuple[str, str], ...]
"""The id of each question whose split she chose otherwise than the key, with her split, in the paper's order."""
Dictated = dict[int | None, Given]
"""By the round of boosting, or under None for a single tree."""


class Reworking:
    """Its results serve all who sat the variant. It has none if the exam's folder has lost the table."""

    def __init__(self, questions: Sequence[Question], solve: Callable[[], Working | None], lang: str) -> None:
        self._solve, self._lang = solve, lang
        self._stored = {question.id: question for question in questions}
        self._questions: dict[tuple[Picks, Misreading | None], dict[str, Question]] = {}
        self._lookups: dict[str | None, Lookup] = {}
        self._rough: dict[tuple[str, str | None], dict[float, list[int]]] = {}

    @cached_property
    def _working(self) -> Working | None:
        return self._solve()

    @property
    def dataset(self) -> Dataset:
        assert self._working
        return self._working.dataset

    @cached_property
    def misreadings(self) -> list[Misreading]:
        """Without a row, a forest's seed would draw other samples than the paper printed."""
        if not self._working:
            return []
        return [each for each in misreadings(self.dataset) if each.column or not self._working.settings.forest]

    def rough_figures(self, question: Question, picks: Picks) -> dict[float, list[int]]:
        """Each figure that counting again can give, with the places of the misreadings that give it."""
        key = question.id, dict(picks).get(str(question.after))
        if key not in self._rough:
            self._rough[key] = found = defaultdict[float, list[int]](list)
            for figures in self._recounted(self._stored[question.id], key[1]):
                for place, figure in enumerate(figures):
                    found[figure].append(place)
        return self._rough[key]

    def _recounted(self, question: Question, her_root: str | None) -> Iterator[Iterator[float]]:
        if not (working := self._working):
            return
        if her_root not in self._lookups:
            root = next(iter(named_splits(working.first_tree.grown, her_root) or ()), None) if her_root else None
            self._lookups[her_root] = Lookup(working, Random(0), self._lang, root)
        lookup, figure = self._lookups[her_root], attrgetter(question.asks)
        for recount in ask.recounts(lookup) if (ask := _again(question, lookup)) else ():
            yield map(figure, recount.scores(self.misreadings))

    def questions(self, picks: Picks, misreading: Misreading | None = None) -> dict[str, Question]:
        """By id, those that her splits or her misreading bear on. Any that can no longer be asked is left out."""
        if (picks, misreading) not in self._questions:
            asks = self._asks(picks, misreading)
            again = {id: replace(self._stored[id], answer=ask.answer(asks)) for id, ask in asks.items()}
            self._questions[picks, misreading] = again
        return self._questions[picks, misreading]

    def _asks(self, picks: Picks, misreading: Misreading | None) -> dict[str, TableAsk]:
        if not self._working:
            return {}
        try:
            lookup = Lookup(self._reworked(self._working, picks, misreading), Random(0), self._lang)
        except TutorError:
            return {}
        stored = (each for each in self._stored.values() if misreading or hangs_on_splits(each))
        return {question.id: ask for question in stored if (ask := _again(question, lookup))}

    def _reworked(self, true: Working, picks: Picks, misreading: Misreading | None) -> Working:
        dataset = misreading.of(true.dataset) if misreading else true.dataset
        dictated: Dictated = {None: true.given} if true.given else {}

        def solved() -> Working:
            rounds = {number: given for number, given in dictated.items() if number}
            return work(dataset, true.settings, true.validation, true.new_rows, None, dictated.get(None), rounds)

        working = solved() if misreading else true
        for id, text in picks:
            ask, round = _again(self._stored[id], Lookup(working, Random(0), self._lang)), self._stored[id].round
            hers = next(iter(named_splits(ask.node, text) or ()), None) if ask else None
            if ask and hers and (given := _with_split(ask.node if round else working.first_tree.grown, ask.node, hers)):
                dictated[round] = given
                working = solved()
        return working


def hangs_on_splits(question: Question) -> bool:
    """The root's own figures are the same whichever splits are chosen."""
    return bool(question.at or question.round) or Needs.GROWING in KINDS[question.asks].needs


def _again(question: Question, lookup: Lookup) -> TableAsk | None:
    """None if it can no longer be asked, or if its options were printed and so stay as they are."""
    with suppress(TutorError):
        if issubclass(kind := KINDS[question.asks], TableAsk) and not isinstance(question.answer, Lettered):
            return kind.again(question, lookup)
    return None


def _with_split(tree: Node, node: Node, split: Candidate) -> Given | None:
    """The tests that keep the tree as it is down to this node, and then hers. The rest is left to be grown."""
    own = split if tree is node else tree.chosen
    if not own or not any(below is node or below.given for below in tree.walk()):
        return None
    test = own.split
    given = Given(GivenTest(test.source.position, test.kind, test.threshold, test.categories))
    below = {} if tree is node else {n: _with_split(child, node, split) for n, child in enumerate(tree.children)}
    return replace(given, branches={given.key(test, side): branch for side, branch in below.items() if branch})
