"""A forest: the samples, the first tree worked, the others listed, the out-of-bag error and the vote."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.ensembles.forest import Ballot, Forest, ForestVote
from tutor.calculator.numbers import written as w
from tutor.calculator.tree.node import Node, Stop
from tutor.document.blocks import Table, TreeFigure
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Flow
from tutor.pages.steps.detail import ALL
from tutor.pages.steps.ensembles.trees import TreeStage, abridged, side_by_side, tree_view
from tutor.pages.steps.importance import importance
from tutor.pages.steps.parts import RowColumn, by_row, computed, figure, section
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.conventions import conventions, rounding
from tutor.pages.steps.tree.data import data_table, the_table
from tutor.pages.steps.tree.node import lone_root
from tutor.pages.steps.tree.prediction import score
from tutor.pages.steps.tree.tree import accuracy
from tutor.pages.steps.view import SolutionView

_MOST_TREES = 12
"""On a hand-out."""
_MOST_COLUMNS = 10
_MOST_NAMES = 4
_LEAVES_ACROSS = 12


@dataclass(frozen=True)
class ForestSteps:
    view: SolutionView
    model: Forest

    def solution(self, work: Callable[[SolutionView, Node], object]) -> Flow:
        view, t, plan, predicted = self.view, self.view.t, self.view.plan, self.view.working.predicted
        first = self.samples(self.shown), plan.compared and t("forest.first")
        trees = *self.pictures(1, self.shown, plan.leaves), self._more(self.shown)
        steps = [
            abridged(view, self.model.roots),
            plan.tables and the_table(view, None if plan.thorough else rounding(view)),
            plan.thorough and conventions(view),
            plan.tables
            and section("forest", t("forest.samples"), plan.ideas and t("forest.idea"), self.method(), *first),
            *(work(view, node) for node in view.nodes),
            plan.compared and not view.tree.root.choice and lone_root(view),
            section("tree", t("forest.trees"), *trees, self._braces(), self.fit()),
            section("out-of-bag", t("forest.out_of_bag"), self.out_of_bag()),
            view.settings.importance and importance(view),
            isinstance(predicted, ForestVote) and section("predictions", t("predict.heading"), self.votes(predicted)),
        ]
        return Flow(filter(None, steps))

    def boxes(self, most_leaves: int, numbers: range | None = None) -> list[Box]:
        t, numbers = self.view.t, numbers or range(1, len(self.model.trees) + 1)
        trees = ((t.plain("forest.tree", n=n), self._tree_boxes(n, most_leaves)) for n in numbers)
        return side_by_side(t.plain(f"forest.top.{self.view.settings.vote}"), trees)

    def stated(self) -> Flow:
        """The student grows the first tree, and is given the others."""
        t, count, settings = self.view.t, len(self.model.trees), self.view.settings
        lead = t.paragraph(self.method(), not settings.regression and t("forest.tie"))
        others = [t.paragraph(t("forest.others"), self._braces()), *self.pictures(2, count, ALL)] if count > 1 else []
        return Flow([lead, self.samples(count, left_out=False), self._draws(), *others])

    def _braces(self) -> Markup | None:
        return self.view.t("forest.braces") if self.view.settings.features else None

    def key_picture(self, count: int) -> TreeFigure:
        numbers = range(1, min(count, len(self.model.trees)) + 1)
        return TreeFigure(self.boxes(self.view.plan.leaves, numbers), self.view.t("forest.key_trees", n=len(numbers)))

    def stages(self, count: int) -> list[TreeStage]:
        t, every = self.view.t, range(len(self.view.dataset))
        stages = [TreeStage(t("forest.samples"), [self.method()], every, t.plain("step.every_row"), "forest")]
        for n, tree in enumerate(self.model.trees[:count], 1):
            sample = t("forest.its_sample", rows=self._labels(tree.sample), left_out=self._labels(tree.left_out))
            body: list[object] = [sample]
            stages.append(TreeStage(t("forest.tree", n=n), body, tree.left_out, t.plain("forest.lacks", n=n), "tree"))
        rows, label = self.model.out_of_bag, t.plain("forest.some_lack")
        return [*stages, TreeStage(t("forest.out_of_bag"), [self.out_of_bag()], rows, label, "out-of-bag")]

    @property
    def shown(self) -> int:
        """How many trees the page gives."""
        plan = self.view.plan
        return min(
            len(self.model.trees), _MOST_TREES // 3 if plan.abridged else plan.items if plan.thorough else _MOST_TREES
        )

    def method(self) -> Markup:
        t, settings = self.view.t, self.view.settings
        return t.paragraph(
            t(
                "forest.given" if settings.samples else "forest.bootstrap",
                n=settings.forest,
                rows=len(self.view.dataset),
            ),
            t("forest.repeats"),
            t("forest.draw", n=settings.features) if settings.features else t("forest.bagging"),
            t(f"forest.vote.{'numbers' if settings.regression else settings.vote}"),
        )

    def _labels(self, rows: tuple[int, ...] | list[int]) -> str:
        return self.view.label_list(self.view.dataset, sorted(rows))

    def samples(self, count: int, left_out: bool = True) -> Flow:
        t, width = self.view.t, 3 if left_out else 2
        header = [t("boost.tree_column"), t("forest.sample"), t("forest.left_out")]
        trees = enumerate(self.model.trees[:count], 1)
        rows = [[str(n), self._labels(tree.sample), self._labels(tree.left_out)][:width] for n, tree in trees]
        return Flow([Table(header[:width], [False] * width, rows), self._more(count)])

    def _more(self, count: int) -> Markup | None:
        rest = len(self.model.trees) - count
        return self.view.t("forest.more", n=rest) if rest else None

    def _draws(self) -> Flow:
        """Those of tree 1. A node goes by its depth and one of its rows, since its tests would give the tree away."""
        t, root = self.view.t, self.model.roots[0]
        nodes = [node for node in root.walk() if node.sample.drawn and (node.choice or node.stop is Stop.MIN_LEAF)]
        rows = [
            [
                t("forest.holding", depth=node.depth, row=node.rows[0]) if node.depth else t("node.the_root"),
                t.join(feature.column.name for feature in node.sample.drawn),
            ]
            for node in sorted(nodes, key=lambda node: node.depth)
        ]
        return Flow([Table([t("forest.node"), t("forest.drawn")], [False] * 2, rows)] if rows else [])

    def _tree_boxes(self, number: int, most_leaves: int) -> list[Box]:
        """With the features that were drawn. Counts are left out where the vote has no use for them, to save room."""
        root = self.model.roots[number - 1]
        boxes = outline(tree_view(self.view, root), root, most_leaves)
        needs_counts = self.view.settings.vote == "mean" and not self.view.settings.regression
        for box in boxes:
            drawn = box.node.sample.drawn if box.node and box.node.choice else ()
            names = [feature.column.name for feature in drawn[:_MOST_NAMES]] + ["…"] * bool(drawn[_MOST_NAMES:])
            box.impurity, box.link = "", ""
            box.lines = box.lines * needs_counts + ["{" + ", ".join(names) + "}"] * bool(names)
        return boxes

    def pictures(self, first: int, last: int, most: int) -> Iterator[TreeFigure]:
        """As many trees to a picture as a page has room for."""
        t, across = self.view.t, 0
        sizes = [min(sum(not node.children for node in root.walk()), most) for root in self.model.roots[:last]]
        for number in range(first, last + 1):
            across += sizes[number - 1]
            if number == first and (number == last or across + sizes[number] > _LEAVES_ACROSS):
                yield TreeFigure(self._tree_boxes(number, most), t("forest.caption_one", first=number))
            elif number == last or across + sizes[number] > _LEAVES_ACROSS:
                yield TreeFigure(
                    self.boxes(most, range(first, number + 1)), t("forest.caption", first=first, last=number)
                )
            else:
                continue
            first, across = number + 1, 0

    def fit(self) -> Markup:
        view, fit = self.view, self.view.working.fit
        if view.settings.regression:
            return view.t("boost.error", error=decimals.about(fit.squared_error, view.settings.digits))
        return view.t.paragraph(accuracy(view, fit), view.t("forest.flatters"))

    def _said(self, value: str | Fraction) -> str:
        return value if isinstance(value, str) else figure(self.view, value)

    def _tally(self, ballot: Ballot, rule: str | None = None) -> Markup:
        view, t = self.view, self.view.t
        pairs = zip(view.dataset.target.categories, ballot.votes(rule), strict=True)
        cells = ((view.class_name(name), n if isinstance(n, int) else figure(view, n)) for name, n in pairs if n)
        return t.join((t("picture.count", name=name, n=n) for name, n in cells), limit=view.plan.items)

    def out_of_bag(self) -> Flow:
        view, t, model, dataset = self.view, self.view.t, self.model, self.view.dataset
        if not (error := model.out_of_bag_error):
            return Flow([t("forest.none_out")])
        errors, regression, rows = model.out_of_bag_errors, view.settings.regression, []
        for row, ballot in list(model.out_of_bag.items())[: view.plan.rows]:
            says = (t("forest.says", n=n, outcome=self._said(end.prediction)) for n, end in ballot.ends.items())
            trees = (
                t.join(says, "semicolon") if len(model.trees) <= _MOST_TREES else t("forest.count", n=len(ballot.ends))
            )
            outcome = bold(self._said(ballot.outcome()), bool(errors[row]) and not regression)
            last = figure(view, Fraction(errors[row])) if regression else self._tally(ballot)
            cells = [outcome, decimals.cell(dataset.target.values[row])]
            rows.append([dataset.labels[row], trees, *([*cells, last] if regression else [last, *cells])])
        names: list[object] = [t("predict.predicted"), t("predict.actual")]
        names = [*names, t.terms["Impurity"]] if regression else [t(f"forest.tally.{view.settings.vote}"), *names]
        table = Table(
            [dataset.label_column or t("table.row"), t("forest.voters"), *names], [False] * 2 + [regression] * 3, rows
        )
        inside = [row for row in range(len(dataset)) if row not in errors]
        notes = t.paragraph(
            len(rows) < len(errors) and t("boost.more_rows", n=len(errors) - len(rows)),
            inside and t("forest.in_every", rows=self._labels(inside)),
            any(ballot.tied for ballot in model.out_of_bag.values()) and t("forest.tie"),
            t(f"forest.error.{'numbers' if regression else 'classes'}"),
        )
        total, count = Fraction(sum(errors.values())), Fraction(len(errors))
        line = computed(view, r"E_{\mathrm{oob}}", error.number.rational_part, w.Share, total, count)
        return Flow([t("forest.oob_lead"), table, notes, working(view, [line])])

    def votes(self, vote: ForestVote) -> Flow:
        """Both ways to combine classes are shown where they differ."""
        view, t, rows, most = self.view, self.view.t, vote.rows, self.view.plan.rows
        ballots, regression = vote.ballots[:most], view.settings.regression
        numbers = range(1, len(self.model.trees) + 1) if len(self.model.trees) <= _MOST_COLUMNS else range(0)
        columns: list[RowColumn] = [
            (inline(f"T_{{{n}}}"), [self._said(ballot.ends[n].prediction) for ballot in ballots]) for n in numbers
        ]
        differ = [] if regression else [k for k, b in enumerate(ballots) if b.outcome("mean") != b.outcome("majority")]
        for rule in () if regression else ("majority", "mean") if differ else (view.settings.vote,):
            columns.append((t(f"forest.tally.{rule}"), [self._tally(ballot, rule) for ballot in ballots]))
        columns.append((t("predict.predicted"), [self._said(ballot.outcome()) for ballot in ballots]))
        if rows.target:
            columns.append((t("predict.actual"), decimals.cells(rows.target, most)))
        notes = [
            t(
                "forest.differ",
                row=rows.labels[k],
                majority=ballots[k].outcome("majority"),
                mean=ballots[k].outcome("mean"),
            )
            for k in differ
        ]
        tie = any(ballot.tied for ballot in ballots) and t("forest.tie")
        summary = score(view, vote) if vote.pairs else None
        return Flow(
            [
                t("forest.predict"),
                data_table(view, rows),
                by_row(view, rows, columns),
                t.paragraph(*notes, tie),
                summary,
            ]
        )
