"""The candidates at one node, with their formulas."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby

from tutor.calculator.numbers.quantities import Quantity, Scaled
from tutor.calculator.tree.candidates import Branch, Candidate
from tutor.calculator.tree.choice import preference
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.problem import onehot_name
from tutor.calculator.tree.splits import SplitKind
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.notation import Notation, RowSet
from tutor.pages.steps.detail import Plan

_MOST_SUBSETS = 7
"""Of one column in a comparison: all that four categories give."""


@dataclass(frozen=True)
class Side:
    """A branch with its symbol, and the places of its rows among the node's."""

    name: str
    branch: Branch
    places: list[int]


@dataclass(frozen=True)
class Trial:
    """One candidate with its formulas."""

    candidate: Candidate
    rows: RowSet
    """The node's."""
    notation: Notation
    minimises: bool = False
    """Whether it is judged by its remainder, so that its gain is not needed."""

    @property
    def name(self) -> str:
        return self.notation.test(self.candidate.split)

    @property
    def _legible(self) -> bool:
        return self.candidate.sample.dilution <= decimals.LONGEST_WEIGHT

    @cached_property
    def _known(self) -> RowSet:
        return replace(self.rows, known=self.candidate.has_missing)

    @property
    def scored_on(self) -> str:
        return self.notation.set(self._known)

    @cached_property
    def _places(self) -> dict[int | None, list[int]]:
        places: dict[int | None, list[int]] = {}
        for place, side in enumerate(self.candidate.sides()):
            places.setdefault(side, []).append(place)
        return places

    @cached_property
    def sides(self) -> list[Side]:
        notation, split = self.notation, self.candidate.split
        return [
            Side(notation.set(notation.branch(self._known, split, i)), branch, self._places.get(i, []))
            for i, branch in enumerate(self.candidate.branches)
        ]

    @property
    def unknown(self) -> list[int]:
        return self._places.get(None, [])

    def _impurity(self, name: str, group: Branch) -> Chain:
        symbol = self.notation.symbol("impurity", name, counts=[list(group.counts.values())])
        return Chain(symbol, group.impurity, legible=self._legible)

    @cached_property
    def impurities(self) -> list[Chain]:
        """Of the branches that have rows."""
        return [self._impurity(side.name, side.branch) for side in self.sides if side.places]

    @cached_property
    def scores(self) -> dict[str, Chain]:
        """By their names in the solution record. With missing values, `known_gain` is the gain before it is scaled."""
        candidate, notation, legible = self.candidate, self.notation, self._legible
        counts = [list(side.branch.counts.values()) for side in self.sides if side.places]

        def symbol(quantity: str, rows: str = notation.set(self.rows)) -> str:
            return notation.symbol(quantity, rows, self.name, counts)

        remainder = Chain(symbol("remainder", self.scored_on), candidate.remainder, (*self.impurities,), legible)
        before = self._impurity(self.scored_on, candidate.known)
        after = remainder if notation.names_remainder else replace(remainder, name="")
        names = (
            before.name,
            after.name or notation.over_branches(replace(self._known, cut=candidate.threshold is not None)),
        )
        gain = Chain(symbol("gain"), candidate.gain, (before, after), legible).in_symbols(*names)
        scores = {"remainder": remainder, "gain": gain}
        if candidate.has_missing and notation.gain_names_rows:
            scaled = Scaled.of(candidate.gain)
            known = Chain(symbol("gain", self.scored_on), scaled.gain, (before, after), legible).in_symbols(*names)
            scores |= {"known_gain": known, "gain": Chain(gain.name, scaled, (known,), legible)}
        if candidate.net_gain is not candidate.gain:
            name = r"^{\mathrm{net}}(".join(gain.name.split("(", 1))
            scores["net_gain"] = Chain(name, candidate.net_gain, (scores["gain"],), legible)
        if candidate.split_info and candidate.gain_ratio:
            scores["split_info"] = Chain(symbol("split_info"), candidate.split_info, (), legible)
            operands = scores.get("net_gain", scores["gain"]), scores["split_info"]
            scores["gain_ratio"] = Chain(symbol("gain_ratio"), candidate.gain_ratio, operands).in_symbols()
        return scores

    @property
    def score(self) -> Chain:
        return self.scores["remainder" if self.minimises else "gain_ratio" if self.candidate.gain_ratio else "gain"]

    def working(self, most_branches: int) -> list[Chain]:
        """The whole derivation."""
        shown = ["remainder"] * (self.notation.names_remainder or self.minimises)
        shown += ["known_gain", "gain", "net_gain", "split_info", "gain_ratio"] * (not self.minimises)
        known = [self._impurity(self.scored_on, self.candidate.known)] * self.candidate.has_missing
        return [*known, *self.impurities[:most_branches], *(self.scores[name] for name in shown if name in self.scores)]


class Comparison:
    def __init__(self, node: Node, rows: RowSet, notation: Notation, plan: Plan, minimises: bool) -> None:
        assert node.choice
        self.node, self.choice, self.name = node, node.choice, notation.set(rows)
        self._plan, self._rows, self._notation, self._minimises = plan, rows, notation, minimises

        self.is_complete = self.choice.size <= plan.candidates
        """Whether every candidate is at hand. If not, only the strongest are."""
        at_hand = node.candidates if self.is_complete else self._strongest()
        self._trials = {candidate.index: self.trial(candidate) for candidate in at_hand}
        self.winner = self._trials[(node.dictated or self.choice.winner).index]
        """The one that is made: the best, unless another is given."""
        leads = any(candidate.index == self.winner.candidate.index for candidate in self.choice.best)
        self.best = self.winner if leads else self._trials[self.choice.winner.index]
        self.columns = [list(group) for _, group in groupby(self._trials.values(), lambda x: x.candidate.split.source)]
        leading = {candidate.index for candidate in (*self.choice.leaders, *self.choice.best, self.winner.candidate)}
        self.trials = [
            trial
            for column in self.columns
            for trial in column
            if trial.candidate.index in leading or not self.stands_by_its_best(column)
        ]
        """Those that are listed."""

    def trial(self, candidate: Candidate) -> Trial:
        return Trial(candidate, self._rows, self._notation, self._minimises)

    def stands_by_its_best(self, column: list[Trial]) -> bool:
        kind = column[0].candidate.split.kind
        if self.choice.size > self._plan.listed:
            return self.is_complete and len(column) > 1
        most = {SplitKind.NUMERIC: 1, SplitKind.SUBSET: _MOST_SUBSETS}.get(kind, len(column))
        return self.is_complete and not self._plan.every_cut and len(column) > most

    def _strongest(self) -> list[Candidate]:
        """The winner, then its ties and the best of each column, for as many as there is room."""
        leaders = sorted(self.choice.leaders, key=lambda candidate: -round(candidate.estimate, 9))
        asked = [leader for name in self._plan.work for leader in leaders if _is_on(leader, name)]
        wanted = dict.fromkeys([self.choice.winner, *asked[:1], *self.choice.tied[:3], *leaders])
        kept = {c.index: c for c in [*list(wanted)[: self._plan.items], *filter(None, [self.node.dictated])]}
        return [kept[index] for index in sorted(kept)]

    def _at_hand(self, candidates: list[Candidate]) -> list[Trial]:
        return [self._trials[candidate.index] for candidate in candidates if candidate.index in self._trials]

    @property
    def example(self) -> Trial:
        """The one to work: that of the plan, or else the winner, unless only another shows what missing values do."""
        for name in self._plan.work:
            if named := [trial for trial in self.trials if _is_on(trial.candidate, name)]:
                return max(named, key=lambda trial: (trial is self.winner, round(trial.candidate.estimate, 9)))
        return next((trial for trial in (self.winner, *self.trials) if trial.candidate.has_missing), self.winner)

    @property
    def has_missing(self) -> bool:
        return any(trial.candidate.has_missing for trial in self.trials)

    @property
    def constant(self) -> list[str]:
        """The columns that give no candidate, because they have one value here."""
        problem, names = self.node.sample.problem, []
        for feature in problem.features:
            column, codes = feature.column, {feature.codes[row] for row in self.node.sample.rows} - {-1}
            live = codes if len(codes) > 1 else set()
            if problem.settings.splits == "onehot" and not column.numeric:
                names += [onehot_name(column, value) for value in column.categories if feature.code[value] not in live]
            elif not live:
                names.append(column.name)
        return names

    @property
    def tie(self) -> list[Trial]:
        """The listed candidates that share the top score, if there are several."""
        return self._at_hand(self.choice.best) if self.choice.tied else []

    @property
    def tie_is_harmless(self) -> bool:
        winner = self.choice.winner.partition()
        return all(candidate.partition() == winner for candidate in self.choice.tied)

    @property
    def won_by_preference(self) -> bool:
        return any(preference(rival) > preference(self.choice.winner) for rival in self.choice.tied)

    @cached_property
    def standings(self) -> dict[int, str]:
        """Under gain ratio, whether each column's best competes. The other candidates do not."""
        standings = dict.fromkeys((tie[0].index for tie in self.choice.column_bests), "below")
        competing = [*(tie[0] for tie in self.choice.competing), *self.choice.best]
        return standings | {candidate.index: "competes" for candidate in competing}

    def competes(self, trial: Trial) -> bool:
        return not trial.candidate.gain_ratio or self.standings.get(trial.candidate.index) == "competes"

    @property
    def column_ties(self) -> list[list[Trial]]:
        """Under gain ratio, the ties in gain within a column, which decide what stands for it."""
        if not self.choice.winner.gain_ratio:
            return []
        return [tie for tie in map(self._at_hand, self.choice.column_bests) if len(tie) > 1]

    @property
    def average(self) -> Chain | None:
        """Only where it keeps a candidate out."""
        if not self.choice.average or len(self.choice.competing) == len(self.choice.column_bests):
            return None
        gains = tuple(Chain("gain", gain) for gain in self.choice.average.parts)
        name = self._notation.symbol("gain").rpartition("(")[0]
        return Chain(rf"\overline{{{name}}}", self.choice.average, gains)

    @property
    def close_call(self) -> list[Trial]:
        """The rivals that the printed scores do not show to lose."""
        best, sign = {candidate.index for candidate in self.choice.best}, -1 if self._minimises else 1
        others = (trial for index, trial in self._trials.items() if index not in best and self.competes(trial))
        return [x for x in others if sign * self.judged(x).printed >= sign * self.judged(self.winner).printed][:3]

    def judged(self, trial: Trial) -> Quantity:
        """The score, without the cost of its formulas."""
        return trial.candidate.remainder if self._minimises else trial.candidate.score

    def places_to_part(self, rivals: list[Trial]) -> int:
        """How many more places show the winner."""
        digits, score = self.node.sample.problem.settings.digits, self.judged(self.winner).number
        return next(
            more
            for more in count(1)
            if all(self.judged(rival).number.rounded(digits + more) != score.rounded(digits + more) for rival in rivals)
        )


def _is_on(candidate: Candidate, name: str) -> bool:
    return name in (candidate.feature, candidate.split.source.column.name)
