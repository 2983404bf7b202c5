"""Drawing tables that suit a blueprint."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from math import inf
from random import Random
from statistics import fmean

from tutor.assignment import Assignment
from tutor.calculator.ensembles.boosting import Boosted
from tutor.calculator.tree.problem import Feature, Problem, Sample
from tutor.calculator.tree.scan import scans
from tutor.calculator.working import Working, work
from tutor.dataset import Count, Dataset
from tutor.exams.answers import Answer, Number, OwnWork, Verdict
from tutor.exams.paper.blueprint import EVERY, Blueprint, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.paper.paper import Item, Paper
from tutor.exams.paper.setting import set_out
from tutor.exams.questions import KINDS
from tutor.exams.questions.prediction import DRAWN
from tutor.exams.questions.quantity import Score, is_idle, is_telling
from tutor.exams.variants.drawing import Drawn, draw, held_out, with_gaps
from tutor.exams.variants.fairness import paper_flaws
from tutor.exams.variants.search import FUSSY_TRIES, Examiner, NoneFairError
from tutor.messages import Message
from tutor.table.names import match_name

_PILOT = 6
_STEERED_TRIES = 900
"""For this long, a variant must have the root whose turn it is."""
_SHUFFLES = 16
_REACH = 12
"""About half the width of a gain's range, in units of the last place, with entropy in nats."""
_MOST_COPIED, _PASSES = 0.2, 4
"""So many papers are passed over for a variant because the keys before it would earn more than this share."""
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

    def __init__(self, assignment: Assignment, rows: int | None, blueprint: Blueprint, seed: int, lang: str) -> None:
        super().__init__(like := assignment.dataset, assignment.settings, rows)
        self._blueprint, self._lang, self._seed = blueprint, lang, seed
        self._validates = self.settings.prune in ("pre", "post") or bool(assignment.validation)
        self._may_stay = any(request.asks == "prune" and request.at for request in blueprint.requests)
        """Where one decision is asked for, to insist on a cut would give it away."""
        self.held_out = len(own) if (own := assignment.validation) and 5 <= len(own) <= 12 else _HELD_OUT
        names = [column.name for column in like.features]
        varied = [position for position, column in enumerate(like.features) if column.distinct[1:]]
        self._turns = Random(f"{seed}/roots").sample(varied, len(varied))
        scored = [r for r in blueprint.requests if isinstance(KINDS[r.asks], Score) and not r.at]
        named = {match_name(name, names) for r in scored for name in (names if r.of in ((), EVERY) else r.of)}
        self._scored = [position for position, name in enumerate(names) if name in named]
        self._shortcuts = True
        """False once their wider ranges have proved to leave too few papers."""
        self._form: object = None
        self._recent: deque[Paper] = deque(maxlen=8)
        self._passed_over: Counter[str] = Counter()
        self._last_below: set[str] = set()
        self._last_totals: list[Count] = []
        self._obstacles: dict[str, list[str]] = defaultdict(list)

    def table(self, number: int, attempt: int, shortcuts: bool, random: Random) -> Working | None:
        shortcuts = shortcuts and self._shortcuts
        steered = number and attempt < _STEERED_TRIES
        root = self._turns[(number if steered else attempt) % len(self._turns)]
        drawn = draw(self.like, self.rows, self.settings.splits == "multiway", random, root)
        if not drawn or _is_lopsided(totals := _class_totals(drawn.dataset)):
            return None
        if attempt < FUSSY_TRIES and number and totals and totals == self._last_totals:  # the same root impurity
            return None
        if any(column.has_missing for column in self.like.features):
            drawn = drawn._replace(dataset=with_gaps(drawn.dataset, self.like, random))
        if not (dataset := self._mended(drawn, root if steered else None, shortcuts, random)):
            return None
        working = work(dataset, self.settings)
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

    def _mended(self, drawn: Drawn, root: int | None, shortcuts: bool, random: Random) -> Dataset | None:
        """Shuffles each column that is to be scored, and that the rule ignores, until it promises a fair question.

        Drawing the whole table again would take exponentially many tries in the number of columns.
        """
        dataset, columns = drawn.dataset, list(drawn.dataset.features)
        reach = (_REACH if shortcuts and self.settings.measure == "entropy" else _REACH / 3) / 10**self.settings.digits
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
        dataset, requests = working.dataset, list(self._blueprint.requests)
        if self._validates:
            pruned = work(
                dataset, self.settings, held_out(working.first_tree.grown, self.held_out, "validation", "V", random)
            )
            cut = len(list(pruned.first_tree.root.walk())) < len(list(pruned.first_tree.grown.walk()))
            return pruned if self._may_stay or cut else None
        if any(r.asks == "accuracy" and r.of != ("training",) for r in requests) and not self.settings.regression:
            return work(
                dataset, self.settings, new_rows=held_out(working.first_tree.root, self.held_out, DRAWN, "T", random)
            )
        return working

    def pilot(self, fair: Iterator[tuple[Working, bool]], random: Random) -> list[Working]:
        found: list[Paper] = []
        for tries, (working, shortcuts) in enumerate(fair):
            if len(found) == _PILOT or tries > self.patience * (1 + len(found)):
                break
            self._shortcuts = self._shortcuts and 2 * tries <= self.patience * (1 + len(found))
            found += filter(None, [self.paper("", working, shortcuts, copy(random))])
        if len(found) < 3:
            raise self._why_none()
        self._form = Counter(map(_form, found)).most_common(1)[0][0]
        return [paper.working for paper in found if _form(paper) == self._form]

    def _is_on_any_table(self, problem: Message) -> bool:
        if problem.key == "asking.no_value":  # a variant need not have all of a column's values
            return not any(match_name(str(problem.slots["name"]), c.categories) for c in self.like.features)
        return problem.key in _ON_ANY_TABLE

    def _why_none(self) -> NoneFairError:
        if not self._obstacles:
            return self.none_fair()
        reason = max(self._obstacles.values(), key=len)[0]
        return NoneFairError(Message("asking.none_fair", table=self.like.name, rows=self.rows, reason=reason))

    def paper(self, id: str, working: Working, shortcuts: bool, random: Random) -> Paper | None:
        shortcuts = shortcuts and self._shortcuts
        try:
            paper = set_out(id, self._blueprint, Scene(working, random, self._lang))
        except UnaskableError as error:
            if self._is_on_any_table(error.problem):
                raise
            self._obstacles[error.key].append(error.args[0])
            return None
        if self._form not in (None, _form(paper)):
            return None
        if flaw := next(paper_flaws(paper, shortcuts), None):
            self._obstacles[flaw.key].append(flaw)
            return None
        if not all(_is_fit(item, shortcuts) for item in paper.items):
            return None
        if id and self._passed_over[id] < _PASSES and _copied_share(paper, self._recent) > _MOST_COPIED:
            self._passed_over[id] += 1
            return None
        if id:
            self._recent.append(paper)
            self._last_totals = _class_totals(working.dataset)
        if id and any(item.ask.at and item.ask.asks == "split" for item in paper.items):
            self._last_below = _splits_below(working)
        return paper


def _rough_gain(sample: Sample, feature: Feature, reach: float) -> float | None:
    """None if a known mistake would come within reach. Floats only spare exact work later."""
    problem, scan = sample.problem, next(scans(sample, features=[feature]), None)
    if not scan or (gain := max(scan.estimates)) < 3.5 * reach:  # another base of logarithm takes off only 30%
        return None
    measure, filled = problem.measure, [tally for tally in scan.tallies[scan.estimates.index(gain)] if any(tally)]
    if problem.settings.max_depth != 1 and all(map(measure.is_pure, filled)):  # the tree would be this one split
        return None
    impurities, weights = [measure.spread(t, measure.weight(t)) for t in filled], list(map(measure.weight, filled))
    return None if measure.averaged and 1e-9 < abs(fmean(impurities) - fmean(impurities, weights)) < reach else gain


def _copied_share(paper: Paper, others: Sequence[Paper]) -> float:
    """Of its marks, for the others' keys on average. Small tables have few different figures."""
    pairs = [pair for other in others for pair in zip(paper.questions, other.questions, strict=True)]
    right = (own for own, theirs in pairs if _accepts(own.answer, theirs.answer))
    return sum(question.marks for question in right) / (sum(own.marks for own, _ in pairs) or 1)


def _accepts(own: Answer, theirs: Answer) -> bool:
    if isinstance(own, Number) and isinstance(theirs, Number):  # marking would also look for the mistake
        return theirs.value in own.range
    return own.mark(theirs.shown, OwnWork({}, frozenset()))[0] is Verdict.RIGHT


def _splits_below(working: Working) -> set[str]:
    """A neighbour's should differ."""
    return {str(child.chosen.split) for child in working.first_tree.root.children if child.chosen}


def _form(paper: Paper) -> object:
    return tuple((item.question.id, item.question.marks, item.lines) for item in paper.items)


def _is_fit(item: Item, shortcuts: bool) -> bool:
    picked = item.request and item.request.at and item.request.at.hangs_on_root and item.request.at.row is None
    if picked and len(item.ask.node.rows) < min(_LEAST_BELOW, len(item.ask.node.sample.problem.dataset) // 2):
        return False
    return not item.quantity or is_idle(item.ask) or is_telling(item.quantity, shortcuts)


def _class_totals(dataset: Dataset) -> list[Count]:
    """From the least."""
    values = dataset.target.values
    rows = ([row for row, y in enumerate(values) if y == name] for name in dataset.target.categories)
    return sorted(map(dataset.count, rows))


def _is_lopsided(totals: list[Count]) -> bool:
    """Whether a class has less than half of an even share."""
    return bool(totals) and 2 * len(totals) * totals[0] < sum(totals)
