"""What one section gives a student, and its worked solution. A fixed section's serve every variant."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import le

from tutor.calculator.working import Working
from tutor.document.blocks import Blocks
from tutor.document.document import Document
from tutor.document.steps import Flow, Step
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.exams.paper.paper import PaperSection
from tutor.exams.questions import Needs
from tutor.exams.questions.tree import FormulaTree
from tutor.pages.entropy import EntropyPages
from tutor.pages.solution import worked_solution
from tutor.pages.steps.detail import HAND_OUT, Plan, plans
from tutor.pages.steps.questions.question import (
    given_tree,
    givens,
    logarithms,
    logarithms_needed,
    other_tables,
    rounding,
    rules,
)
from tutor.pages.steps.view import SolutionView
from tutor.writers.printing.page_breaks import page_count

_SURELY_SHORT = 2, 16, 20
"""With so few nodes, candidates and rows, and no weights or pruning, a solution need not be measured."""


@dataclass(frozen=True)
class TablePages:
    """For a section that has a table or counts."""

    section: PaperSection
    working: Working
    templates: Templates
    lang: str
    detail: str

    @cached_property
    def wording(self) -> Wording:
        return self.templates.wording(self.lang).within(self.section.style.book).about(self.working.settings.criterion)

    @cached_property
    def view(self) -> SolutionView:
        """It names the nodes as the paper does, whatever the key's solution shows."""
        return SolutionView(self.working, HAND_OUT, self.wording)

    @cached_property
    def counts(self) -> EntropyPages | None:
        counted = self.section.counted
        return EntropyPages(counted, False, self.templates, self.section.style, self.lang) if counted else None

    def _blocks(self, flow: Flow) -> Blocks:
        """Set out in the section's own book's words."""
        return Document(self.templates, "", "", self.wording, {}).blocks_of(flow)

    @cached_property
    def setting(self) -> Blocks:
        view, exercise = self.view, self.section.exercise
        assert exercise
        if self.counts:
            return self._blocks(Flow([self.counts.givens(), rounding(view, exercise)]))
        if self.working.formula and all(isinstance(ask, FormulaTree) for ask in exercise.asks.values()):
            return ()  # the question has the formula, and the truth table is the student's to write
        conventions = rules(view, exercise)
        tables = givens(view), other_tables(view, exercise), given_tree(view, exercise)
        lead = view.t("paper.rules") if conventions else None
        formula = self.working.formula
        about = formula and view.t("logic.given", target=view.dataset.target.name, formula=formula)
        return self._blocks(Flow([about, *tables, lead, conventions]))

    @cached_property
    def logarithms(self) -> Blocks:
        return self._blocks(logarithms(self.view, self._numbers, 11))

    @cached_property
    def _numbers(self) -> set[int]:
        assert self.section.exercise
        return logarithms_needed(self.view, self.section.exercise)

    def has_logarithms_of(self, other: "TablePages") -> bool:
        ours, theirs = self.working.settings, other.working.settings
        is_alike = (ours.log_base, ours.digits) == (theirs.log_base, theirs.digits)
        return is_alike and bool(other._numbers) and other._numbers <= self._numbers

    @cached_property
    def whole_solution(self) -> Blocks:
        return self._blocks(self.counts.steps() if self.counts else worked_solution(self._view(self._plan)))

    @property
    def is_short(self) -> bool:
        """Whether its whole solution can be printed without being measured."""
        working, tree = self.working, self.working.first_tree
        plain = not (working.settings.prunes or working.ensemble or self.view.has_missing or self.section.style.ideas)
        size = len(tree.worked), tree.candidate_count, len(working.dataset)
        is_small = plain and not self.section.items[14:] and all(map(le, size, _SURELY_SHORT))
        return is_small or self.detail != "auto" or bool(self.counts)

    def solution(self, pages: int) -> Blocks:
        """Cut down until it takes at most so many pages."""
        if pages not in self._fitted:
            for blocks in self._solutions():
                if page_count(blocks, Document(self.templates, "", "", self.wording, {})) <= pages:
                    break
            self._fitted[pages] = blocks
        return self._fitted[pages]

    @cached_property
    def _fitted(self) -> dict[int, Blocks]:
        return {}

    @cached_property
    def _plan(self) -> Plan:
        style = self.section.style
        plan = replace(plans(self.working, self.detail, style)[0], ideas=bool(style.ideas), folded=0)
        plan = replace(plan, every_decision=not plan.abridged)
        exercise = self.section.exercise
        assert exercise
        needs = (ask.needs for ask in exercise.asks.values())
        only_prunes = exercise.shows_whole_tree and all(Needs.GROWING in x or not x for x in needs)
        if self.detail == "auto" and self.working.first_tree.pruning and only_prunes:  # no student grows this tree
            return replace(plan, compared=0, tables=False, worked=False)
        return plan

    def _view(self, plan: Plan) -> SolutionView:
        return SolutionView(self.working, plan, self.wording)

    def _solutions(self) -> Iterator[Blocks]:
        """What the first page or the paper has already goes first, and the smallest nodes last."""
        yield self.whole_solution
        if not self._plan.compared:
            return
        plain = replace(self._plan, every_cut=False, pictured=0, tables=False, worked=False)
        fewer = (replace(plain, compared=nodes, candidates=12, rows=20, items=12) for nodes in (8, 6, 4, 3, 2, 1))
        for plan in self._plan, replace(plain, worked=True), plain, *fewer:
            steps = worked_solution(self._view(plan))
            yield self._blocks(Flow(s for s in steps if not (isinstance(s, Step) and s.id in ("tree", "predictions"))))
