"""A tree with no table: its picture, its rules, its formula or regions, and each row's path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from tutor.calculator.bare_tree import BareTree, Route
from tutor.calculator.tree.grow import Progress
from tutor.document.blocks import Chart, Table, TreeFigure
from tutor.document.document import Document
from tutor.document.maths import decimals
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Flow, Step
from tutor.document.wording import Wording
from tutor.exams.paper.exercise import Item
from tutor.exams.questions.bare_tree import Classify, Regions
from tutor.messages import laid_over
from tutor.pages.solution import Pages
from tutor.pages.steps.detail import ANSWER
from tutor.pages.steps.parts import section
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.regions import plane
from tutor.pages.steps.tree.tree import rules, size
from tutor.pages.steps.view import SolutionView
from tutor.stored.drawing import drawing_json

_MOST_ROWS = 200


class _BareView(SolutionView):
    @cached_property
    def _has_idle_test(self) -> bool:
        """With no rows to show that a test is tighter than those above it, a rule keeps them all."""
        return True


@dataclass(frozen=True)
class BareSteps:
    """A page and an exam's key both use these."""

    tree: BareTree
    wording: Wording

    @cached_property
    def view(self) -> SolutionView:
        t = replace(self.wording, sentences=laid_over(self.wording.sentences, self.wording.find("drawing.instead")))
        return _BareView(self.tree.working, ANSWER, t)

    def boxes(self, most_leaves: int) -> list[Box]:
        """Without counts, which would be those of the stand-in table."""
        boxes = outline(self.view, self.tree.root, most_leaves)
        for box in boxes:
            box.lines, box.impurity, box.node = [], "", box.node if box.kind == "leaf" else None
        return boxes

    def picture(self, caption: Markup) -> TreeFigure:
        boxes, t = self.boxes(self.view.plan.leaves), self.view.t
        return TreeFigure(boxes, t.paragraph(caption, any(box.kind == "more" for box in boxes) and t("picture.cut")))

    def regions(self) -> Chart | None:
        return plane(self.view, self.tree.root, has_rows=False) if self.tree.has_regions else None

    def rows(self) -> Step | None:
        return data_table(self.view, self.tree.rows, most_rows=_MOST_ROWS) if self.tree.rows else None

    def outcome(self, route: Route) -> str:
        """As bare text."""
        if (prediction := route.prediction) is not None:
            return decimals.about(prediction, self.tree.settings.digits)
        assert route.end.chosen
        key = "drawing.missing" if route.value is None else "drawing.no_branch"
        return self.view.t.plain(key, column=route.end.chosen.feature, value=route.value)

    def paths(self) -> Flow:
        t, rows = self.view.t, self.tree.rows
        if not rows:
            return Flow()
        header = [rows.label_column or t("table.row"), t("drawing.path"), t("predict.predicted")]
        pairs = zip(rows.labels[:_MOST_ROWS], self.tree.routes, strict=False)
        body = [[label, t.join(route.conditions, "then") or "–", self.outcome(route)] for label, route in pairs]
        more = len(rows) > _MOST_ROWS and t("predict.more", n=len(rows) - _MOST_ROWS)
        return Flow(filter(None, [Table(header, [False] * 3, body), more, self._score()]))

    def _score(self) -> Markup | None:
        target = self.tree.rows.target if self.tree.rows else None
        if not target or target.numeric:
            return None
        known = [(route.prediction, x) for route, x in zip(self.tree.routes, target.values, strict=True) if x]
        correct = sum(guess == actual for guess, actual in known)
        return self.view.t("drawing.score", correct=correct, n=len(known))

    def answers(self, items: Sequence[Item]) -> Flow:
        """The working of a paper's questions on the tree."""
        t = self.view.t
        paths = [
            [item.question.label, t.join(ask.route.conditions, "then") or "–", self.outcome(ask.route)]
            for item in items
            if isinstance(ask := item.ask, Classify)
        ]
        table = paths and Table([t("key.question"), t("drawing.path"), t("predict.predicted")], [False] * 3, paths)
        return Flow(filter(None, [table, any(isinstance(item.ask, Regions) for item in items) and self.regions()]))

    def all(self) -> Flow:
        view, t, tree = self.view, self.view.t, self.tree
        formula = tree.formula and t("drawing.formula", target=view.dataset.target.name, formula=tree.formula)
        is_cut = any(column.numeric for column in view.dataset.features)
        steps = [
            section("tree", t("drawing.tree"), self.picture(size(view))),
            section("rules", t("tree.rules_heading"), t("tree.rules"), rules(view)),
            formula
            and section("formula", t("drawing.as_formula"), t("drawing.bits" if is_cut else "drawing.paths"), formula),
            (chart := self.regions()) and section("regions", t("drawing.regions"), chart),
            tree.rows and section("predictions", t("predict.heading"), t("predict.intro"), self.rows(), self.paths()),
        ]
        return Flow(filter(None, steps))


@dataclass(frozen=True, kw_only=True)
class DrawingPages(Pages):
    tree: BareTree

    @cached_property
    def _steps(self) -> BareSteps:
        return BareSteps(self.tree, self.wording)

    def _from(self, template: str, on_paper: bool) -> Document:
        view = self._steps.view
        title = self.title or view.t.plain("drawing.title", target=view.dataset.target.name)
        parts = {"board": view, "lead": view.t("drawing.lead"), "steps": self._steps.all()}
        return Document(self.templates, template, title, view.t, parts, on_paper)

    @cached_property
    def document(self) -> Document:
        return self._from("solution.md.j2", True)

    @property
    def deck(self) -> Document:
        return self._from("slides/deck.md.j2", False)

    def _boxes(self, most_leaves: int) -> list[Box]:
        return self._steps.boxes(most_leaves)

    def record(self, progress: Progress) -> bytes:
        return drawing_json(self.tree)

    def _findings(self) -> Iterator[str]:
        tree, t = self.tree, self.wording
        if tree.formula:
            yield f"{tree.columns.target.name} = {tree.formula}"
        for label, route in zip(tree.rows.labels[:_MOST_ROWS] if tree.rows else (), tree.routes, strict=False):
            outcome = t.plain("join.then").join([*route.conditions, self._steps.outcome(route)])
            yield t.plain("predict.line", row=label, outcome=outcome)
        if rest := len(tree.routes[_MOST_ROWS:]):
            yield t.plain("predict.more", n=rest)
