"""The ideas that the criterion uses, each with a small example that the calculator works like any other table."""

from dataclasses import replace
from fractions import Fraction

from tutor.calculator.settings import RULES, Settings
from tutor.calculator.tree.problem import Problem
from tutor.calculator.working import work
from tutor.dataset import Column, Dataset, Value
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import display, inline
from tutor.document.steps import ContentsEntry, Flow, Step
from tutor.pages.steps.detail import HAND_OUT
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.view import SolutionView


class Ideas:
    def __init__(self, view: SolutionView) -> None:
        own = view.settings
        self.view, self.t, self._key = view, view.t, f"ideas.{own.measure}"
        self._settings = Settings(criterion=own.criterion, splits="multiway", log_base=own.log_base, digits=own.digits)
        table = self._table("122368" if own.regression else "AAABBB")
        working = work(replace(table, features=(Column("X", False, tuple("ααααββ")),)), self._settings)
        self.example = SolutionView(working, HAND_OUT, view.t)
        self.trial = self.example.comparison(working.first_tree.root).winner

    def _table(self, targets: str) -> Dataset:
        regression = self._settings.regression
        values: tuple[Value, ...] = tuple(map(Fraction, targets)) if regression else tuple(targets)
        return Dataset("example", tuple("123456"[: len(values)]), None, (), Column("Y", regression, values))

    def _idea(self, lead: object, names: list[str], example: object, chains: list[Chain], moral: object) -> Step:
        definitions = Flow(display(self.view.notation.definition(name)) for name in names)
        working = display([chain.row for chain in chains]) if chains else None
        return Step("idea", lead=lead, definitions=definitions, example=example, working=working, moral=moral or None)

    def impurity(self) -> Step:
        """Three sets of rows, from pure to most mixed."""
        t, settings = self.t, self._settings
        bags = ("2222", "1223", "0044") if settings.regression else ("AAAA", "AAAB", "AABB")
        problems = (Problem(self._table(bag), settings) for bag in bags)
        chains = []
        for name, sample in zip("PQR", (problem.everything() for problem in problems), strict=True):
            counts = [list(sample.counts_of(sample.tally).values())]
            symbol = self.view.notation.symbol("impurity", name, counts=counts)
            chains.append(Chain(symbol, sample.problem.measure.impurity(sample.tally, 1)))
        unit = settings.measure == "entropy" and t(f"ideas.unit.{settings.log_base}")
        sets = t("ideas.bags", **dict(zip("pqr", map(", ".join, bags), strict=True)))
        example = Flow([t.paragraph(t(f"{self._key}.symbols"), unit), sets])
        origin = settings.measure == "entropy" and self.view.book.ideas and t("ideas.entropy.origin")
        lead = Flow([origin or None, t(f"{self._key}.impurity")])
        return self._idea(lead, ["impurity"], example, chains, t(f"{self._key}.moral"))

    def _small_table(self) -> Flow:
        t, (first, second) = self.t, (inline(side.name) for side in self.trial.sides)
        table = data_table(self.example, self.example.dataset)
        return Flow([t("ideas.table"), table, t("ideas.branches", first=first, second=second)])

    def remainder(self) -> Step:
        t, chains = self.t, [*self.trial.impurities, self.trial.scores["remainder"]]
        moral = self.view.minimises and t("ideas.greedy_least")
        return self._idea(t(f"{self._key}.remainder"), ["remainder"], self._small_table(), chains, moral)

    def gain(self, alone: bool = False) -> Step:
        """`alone` is for a page that has not shown the small table, or a book that does not name the remainder."""
        t, trial = self.t, self.trial
        chains = [self.example.impurity(self.example.tree.root), *(trial.working(2) if alone else [])]
        chains = [
            chain for chain in chains if chain.quantity not in (trial.candidate.split_info, trial.candidate.gain_ratio)
        ]
        lead = t(f"{self._key}.gain") if self.view.notation.names_remainder else t("ideas.entropy.direct")
        moral = not self._settings.by_ratio and t("ideas.greedy")
        example = self._small_table() if alone else t("ideas.in_example")
        return self._idea(lead, ["gain"], example, list(dict.fromkeys([*chains, trial.scores["gain"]])), moral)

    def ratio(self, alone: bool = False) -> Step:
        t, names = self.t, ["split_info", "gain_ratio"]
        moral = t.paragraph(self.view.settings.average_gain and t("ideas.ratio.filter"), t("ideas.greedy"))
        chains = [self.example.impurity(self.example.tree.root), *self.trial.working(2)]
        example = self._small_table() if alone else t("ideas.in_example")
        return self._idea(t("ideas.ratio.why"), names, example, chains if alone else chains[-2:], moral)

    def missing(self) -> Step:
        t = self.t
        moral = t.paragraph(t("ideas.missing.divide"), self._settings.by_ratio and t("ideas.missing.split_info"))
        return self._idea(t("ideas.missing.score"), ["scaled_gain"], None, [], moral)

    def all(self) -> Step:
        t, view, named = self.t, self.view, self.view.notation.names_remainder
        ideas = [
            ("impurity", t.terms["Impurity"], self.impurity()),
            ("remainder", t.terms["Remainder"], named and self.remainder()),
            ("gain", t.terms["Gain"], not view.minimises and self.gain(alone=not named or view.plan.apart)),
            ("ratio", t.terms["Score"], view.settings.by_ratio and self.ratio(alone=view.plan.apart)),
            ("missing", t("ideas.missing.heading"), view.has_missing and self.missing()),
            ("pruning", t("pruning.heading"), view.tree.pruning and t("ideas.pruning")),
            ("rules", t("pruning.heading"), view.settings.prune in RULES and t("ideas.rules")),
        ]
        parts = [Step("subsection", f"idea-{id}", heading=heading, body=body) for id, heading, body in ideas if body]
        return Step("ideas", "ideas", entry=ContentsEntry(0, t("ideas.heading")), ideas=Flow(parts))
