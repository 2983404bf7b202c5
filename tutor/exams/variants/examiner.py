"""Drawing tables that suit a blueprint."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from math import inf
from operator import itemgetter
from random import Random
from statistics import fmean

from tutor.assignment import Assignment
from tutor.calculator.ensembles.boosting import Boosted
from tutor.calculator.tree.problem import Feature, Problem, Sample
from tutor.calculator.tree.scan import scans
from tutor.calculator.working import Working, work
from tutor.dataset import Count, Dataset
from tutor.exams.answers import Answer, ChosenSplit, Number, OwnWork, Verdict
from tutor.exams.paper.blueprint import Blueprint, Place, Request, UnaskableError
from tutor.exams.paper.exercise import Exercise
from tutor.exams.paper.giveaways import paper_flaws
from tutor.exams.paper.lookup import Lookup
from tutor.exams.paper.setting import Part, answered, parts_of
from tutor.exams.questions import KINDS, TableAsk
from tutor.exams.questions.prediction import DRAWN
from tutor.exams.tolerance.misreading import miscounted
from tutor.exams.variants.drawing import Drawn, draw, held_out, new_label, with_gaps
from tutor.exams.variants.search import FUSSY_TRIES, Examiner, NoneFairError
from tutor.messages import Message
from tutor.table.names import match_name

_PILOT = 6
_STEERED_TRIES = 900
"""For this long, a variant must have the root whose turn it is."""
_SHUFFLES = 16
_REACH = 7
"""About half the width of a gain's range, in units of the last place, with entropy in nats."""
_MOST_COPIED, _MOST_RIVALS = 0.2, 2
"""So many papers are compared for a variant, while the keys before it would earn more than this share on each."""
_HELD_OUT = 7
_LEAST_BELOW = 4
"""Rows at a lower node that the paper picks itself."""
_ON_ANY_TABLE = {
    f"asking.{name}"
    for name in ("no_feature", "no_row", "no_cell", "no_text", "no_condition", "not_numeric", "one_of", "which_tree")
} | {"asking.needs", "asking.needs_classes", "asking.one_tree", "asking.no_round", "asking.many_parts"}
"""Faults that another draw would not mend."""


class BlueprintExaminer(Examiner):
    """The features take turns to win the root, in an order that no student can know. So naming one tells nothing."""

    patience = 150
    """How many fair tables the pilot may try for each paper that it finds."""

    def __init__(self, assignment: Assignment, rows: int | None, blueprint: Blueprint, seed: str, lang: str) -> None:
        super().__init__(like := assignment.dataset, assignment.settings, rows)
        self._blueprint, self._lang, self._seed = _relabelled(blueprint, like), lang, seed
        wishes = [KINDS[request.asks].wishes(request, like) for request in blueprint.requests]
        self._given = assignment.given
        self._validates = self.settings.prune in ("pre", "post") or bool(assignment.validation)
        self._may_stay = any(wish.one_decision for wish in wishes)
        self._tests = any(wish.test_rows for wish in wishes) and not self.settings.regression
        self.held_out = len(own) if (own := assignment.validation) and 5 <= len(own) <= 12 else _HELD_OUT
        varied = [position for position, column in enumerate(like.features) if column.distinct[1:]]
        self._turns = Random(f"{seed}/roots").sample(varied, len(varied))
        named = {name for wish in wishes for name in wish.scored}
        self._scored = [position for position, column in enumerate(like.features) if column.name in named]
        self._form: object = None
        self._recent: deque[Exercise] = deque(maxlen=16)
        self._rivals: list[tuple[float, Exercise]] = []
        self._last_below: set[str] = set()
        self._last_totals: list[Count] = []
        self._obstacles: dict[str, list[str]] = defaultdict(list)

    def table(self, number: int, attempt: int, random: Random) -> Working | None:
        steered = number and not self._given and not self.settings.features and attempt < _STEERED_TRIES
        root = self._turns[(number if steered else attempt) % len(self._turns)]
        taken = self._last_totals if number and attempt < FUSSY_TRIES else None  # they give the same root impurity
        multiway = self.settings.splits == "multiway"
        drawn = draw(self.like, self.rows, multiway, random, root, lambda totals: totals != taken and _are_fair(totals))
        if not drawn:
            return None
        if any(column.has_missing for column in self.like.features):
            drawn = drawn._replace(dataset=with_gaps(drawn.dataset, self.like, random))
        if not (dataset := self._mended(drawn, root if steered else None, random)):
            return None
        working = work(dataset, self.settings, given=self._given)
        if not (chosen := working.first_tree.root.chosen) or (steered and chosen.split.source.position != root):
            return None
        if isinstance(working.model, Boosted) and working.model.stop:
            return None
        if attempt < FUSSY_TRIES and number and not self._cuts_as_wanted(working, number):
            return None
        if attempt < FUSSY_TRIES and number and self._last_below & _splits_below(working):
            return None
        return self._with_other_rows(working, random)

    def _cuts_as_wanted(self, working: Working, number: int) -> bool:
        """A rule may seldom cut a drawn tree, or seldom spare one, and a student could learn which."""
        if not (decisions := [decision for made in working.first_tree.passes for decision in made.decisions]):
            return True
        wanted = not self._may_stay or Random(f"{self._seed}/{number}/cut").random() < 0.5
        return any(decision.cut for decision in decisions) == wanted

    def _mended(self, drawn: Drawn, root: int | None, random: Random) -> Dataset | None:
        """Shuffles each column that is to be scored, and that the rule ignores, until it promises a fair question.

        Drawing the whole table again would take exponentially many tries in the number of columns.
        """
        dataset, columns = drawn.dataset, list(drawn.dataset.features)
        reach = (_REACH if self.settings.measure == "entropy" else _REACH / 2) / 10**self.settings.digits
        taken: list[float] = []
        everything = Problem(replace(dataset, features=()), self.settings).everything()
        most = inf  # what the column gains that must win the root
        for position in sorted(self._scored, key=lambda position: (position != root, position not in drawn.tested)):
            for _ in range(_SHUFFLES):
                gain = _rough_gain(everything, Feature(columns[position], position), reach)
                if gain is not None and gain < most and all(abs(gain - other) > reach for other in taken):
                    taken.append(gain)
                    most = gain if position == root and not self.settings.by_ratio else most
                    break
                if position in drawn.tested:
                    return None
                values = columns[position].values
                columns[position] = columns[position].with_values(tuple(random.sample(values, len(values))))
        return replace(dataset, features=tuple(columns))

    def _with_other_rows(self, working: Working, random: Random) -> Working | None:
        """Those to validate on, or else to measure an accuracy on."""
        dataset = working.dataset
        if self._validates:
            pruned = work(
                dataset,
                self.settings,
                held_out(working.first_tree.grown, self.held_out, "validation", "V", random),
                given=self._given,
            )
            cut = len(list(pruned.first_tree.root.walk())) < len(list(pruned.first_tree.grown.walk()))
            return pruned if self._may_stay or cut else None
        if self._tests:
            return work(
                dataset,
                self.settings,
                new_rows=held_out(working.first_tree.root, self.held_out, DRAWN, "T", random),
                given=self._given,
            )
        return working

    def pilot(self, fair: Iterator[Working], random: Random) -> list[Working]:
        found: list[Exercise] = []
        for tries, working in enumerate(fair):
            if len(found) == _PILOT or tries > self.patience * (1 + len(found)):
                break
            found += filter(None, [self.paper("", working, copy(random))])
        if len(found) < 3:
            raise self._why_none()
        self._form = Counter(map(_form, found)).most_common(1)[0][0]
        return [paper.working for paper in found if _form(paper) == self._form]

    def last_resort(self) -> Exercise | None:
        self._rivals *= _MOST_RIVALS
        return self._least_copied(self._rivals[0][1]) if self._rivals else None

    def _is_on_any_table(self, problem: Message) -> bool:
        if problem.key == "asking.no_value":  # a variant need not have all of a column's values
            return not any(match_name(str(problem.slots["name"]), c.categories) for c in self.like.features)
        return problem.key in _ON_ANY_TABLE

    def _why_none(self) -> NoneFairError:
        if not self._obstacles:
            return self.none_fair()
        reason = max(self._obstacles.values(), key=len)[0]
        return NoneFairError(Message("asking.none_fair", table=self.like.name, rows=self.rows, reason=reason))

    def paper(self, id: str, working: Working, random: Random) -> Exercise | None:
        try:
            parts = parts_of(self._blueprint, Lookup(working, random, self._lang))
        except UnaskableError as error:
            if self._is_on_any_table(error.problem):
                raise
            self._obstacles[error.key].append(error.args[0])
            return None
        if any(map(_is_too_easy, parts.values())):
            return None
        paper = answered(id, parts, working)
        if self._form not in (None, _form(paper)):
            return None
        if flaw := next(paper_flaws(paper), None):
            self._obstacles[flaw.key].append(flaw)
            return None
        if not all(ask.is_worth_drawing() for ask in paper.asks.values()):
            return None
        return self._least_copied(replace(paper, drawn=True)) if id else paper

    def _least_copied(self, paper: Exercise) -> Exercise | None:
        """None while it is worth looking for one on which the keys before it would earn less."""
        self._rivals.append((_copied_share(paper, self._recent), paper))
        share, paper = min(self._rivals, key=itemgetter(0))
        if share > _MOST_COPIED and len(self._rivals) < _MOST_RIVALS:
            return None
        self._rivals.clear()
        self._recent.append(paper)
        self._last_totals = _class_totals(paper.working.dataset)
        if any(item.ask.at and isinstance(item.question.answer, ChosenSplit) for item in paper.items):
            self._last_below = _splits_below(paper.working)
        return paper


def _relabelled(blueprint: Blueprint, like: Dataset) -> Blueprint:
    """A row that the teacher names is the one in the same place of each variant."""

    def request(old: Request) -> Request:
        return replace(old, at=Place(row=new_label(like, old.at.row))) if old.at and old.at.row else old

    questions = (replace(each, requests=tuple(map(request, each.requests))) for each in blueprint.questions)
    return replace(blueprint, questions=tuple(questions))


def _rough_gain(sample: Sample, feature: Feature, reach: float) -> float | None:
    """None if a known mistake would come within reach. Floats only spare exact work later."""
    problem, scan = sample.problem, next(scans(sample, features=[feature]), None)
    # Another base of logarithm takes off only 30%, and leaving out ρ adds less still.
    if not scan or (gain := max(scan.estimates)) < reach * (
        len(sample.rows) * 0.6 if feature.column.has_missing else 3.5
    ):
        return None
    measure, filled = problem.measure, [tally for tally in scan.tallies[scan.estimates.index(gain)] if any(tally)]
    if problem.settings.max_depth != 1 and all(map(measure.is_pure, filled)):  # the tree would be this one split
        return None
    slips = (
        [] if problem.settings.regression else miscounted("gain", tuple(filled), problem.settings, only_classes=True)
    )
    if any(abs(change) < reach for change in slips):  # a misread class would leave the gain in range
        return None
    impurities, weights = [measure.spread(t, measure.weight(t)) for t in filled], list(map(measure.weight, filled))
    return None if measure.averaged and 1e-9 < abs(fmean(impurities) - fmean(impurities, weights)) < reach else gain


def _copied_share(paper: Exercise, others: Sequence[Exercise]) -> float:
    """Of its marks, for the others' keys on average. Small tables have few different figures."""
    pairs = [pair for other in others for pair in zip(paper.questions, other.questions, strict=True)]
    right = (own for own, theirs in pairs if not own.text and _accepts(own.answer, theirs.answer))
    return sum(question.marks for question in right) / (sum(own.marks for own, _ in pairs) or 1)


def _accepts(own: Answer, theirs: Answer) -> bool:
    if isinstance(own, Number) and isinstance(theirs, Number):  # marking would also look for the mistake
        return theirs.value in own.range
    return own.mark(theirs.shown, OwnWork({}, frozenset()))[0] is Verdict.RIGHT


def _splits_below(working: Working) -> set[str]:
    """A neighbour's should differ."""
    return {str(child.chosen.split) for child in working.first_tree.root.children if child.chosen}


def _form(paper: Exercise) -> object:
    return tuple((item.question.id, item.question.marks, item.lines) for item in paper.items)


def _is_too_easy(part: Part) -> bool:
    ask, at = part.ask, part.request and part.request.at
    picked = at and at.hangs_on_root and at.row is None
    is_small = (
        picked
        and isinstance(ask, TableAsk)
        and len(ask.node.rows) < min(_LEAST_BELOW, len(ask.node.sample.problem.dataset) // 2)
    )
    return bool(is_small) or ask.is_trivial


def _class_totals(dataset: Dataset) -> list[Count]:
    """From the least."""
    values = dataset.target.values
    rows = ([row for row, y in enumerate(values) if y == name] for name in dataset.target.categories)
    return sorted(map(dataset.count, rows))


def _are_fair(totals: list[Count]) -> bool:
    """Each class has at least half of an even share. All even would make the impurity trivial."""
    return 2 * len(totals) * totals[0] >= sum(totals) and totals[0] < totals[-1]
