"""A node's working as slides. Each makes one point, with the node's rows in view and the tree growing beside them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from markupsafe import Markup

from tutor.calculator.tree.candidates import Branch
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.dataset import Column
from tutor.document.blocks import SpeakerNotes, Table, TreeFigure
from tutor.document.maths import decimals
from tutor.document.pictures.boxes import MOST_CLASSES, Box
from tutor.document.steps import Flow, Step
from tutor.pages.steps.pruning.validation import check_before
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.candidate import about_candidate, working
from tutor.pages.steps.tree.choice import choice, outcome
from tutor.pages.steps.tree.comparison import Comparison, Trial
from tutor.pages.steps.tree.data import indicator
from tutor.pages.steps.tree.listing import score_table
from tutor.pages.steps.tree.node import NodeSteps, about_the_list, contents
from tutor.pages.steps.view import SolutionView

_MOST_ROWS, _MOST_FEATURES = 20, 8
_MOST_BRANCHES = 4
"""Of a candidate whose branches get a slide each."""
_MOST_LEAVES, _MOST_BOXES = 40, 14


def node_slides(view: SolutionView, node: Node) -> Flow:
    return Flow(_NodeSlides(view, node).all())


@dataclass(frozen=True)
class _NodeSlides:
    view: SolutionView
    node: Node

    @cached_property
    def _steps(self) -> NodeSteps:
        return NodeSteps.of(self.view, self.node)

    @property
    def _comparison(self) -> Comparison:
        return self.view.comparison(self.node)

    def all(self) -> Iterator[Step]:
        yield self._opening()
        for trial in self.view.derived(self._comparison):
            yield from self._candidate(trial)
        yield from (self._cuts(step) for step in self._steps.cuts if "tables" in step.parts)
        yield self._choice()
        yield self._outcome()

    def _slide(self, title: Markup, body: Sequence[object], *notes: object) -> Step:
        return Step("section", heading=title, body=Flow([*body, SpeakerNotes(self.view.t.paragraph(*notes))]))

    def _within(self, title: Markup) -> Markup:
        """Below the root, a title names its node's last test."""
        last = self.view.conditions(self.node)[-1:]
        return self.view.t("slides.within", place=last[0], title=title) if last else title

    def _opening(self) -> Step:
        view, t = self.view, self.view.t
        rows, impurity = self._rows(self._candidate_columns), view.impurity(self.node)
        body = [rows, t("slides.impurity") if rows else self._steps.remarks, working(view, [impurity]), self._tree()]
        figure = t("slides.say.impurity", value=impurity.quantity.shown)
        return self._slide(self._steps.heading, body, self._steps.remarks, contents(view, self.node), figure)

    def _candidate(self, trial: Trial) -> Iterator[Step]:
        view, t, split = self.view, self.view.t, trial.candidate.split
        column, chains = self._tested(split), trial.working(view.plan.items)
        about = about_candidate(view, trial) or None
        if not view.plan.thorough and len(trial.sides) <= _MOST_BRANCHES:
            filled = [(place, side) for place, side in enumerate(trial.sides) if side.places]
            for (place, side), chain in zip(filled, trial.impurities, strict=True):
                counts = t(
                    "slides.branch", rows=view.row_list(self.node.sample, side.places), counts=self._mix(side.branch)
                )
                title = t("slides.try", test=split, branch=side.branch.label)
                rows = self._rows(column, side.places)
                lead = t("slides.lit", counts=self._mix(side.branch)) if rows else counts
                body = [rows, lead, working(view, [chain]), self._stump(trial, place)]
                say = t("slides.say.branch", branch=split.condition(place), value=chain.quantity.shown)
                yield self._slide(self._within(title), body, counts, say)
            chains = [chain for chain in chains if chain not in trial.impurities]
        weighing = t("slides.sum" if view.settings.regression else "slides.weigh")
        body = [self._rows(column, trial.unknown), about or weighing, working(view, chains), self._stump(trial)]
        say = t("slides.say.score", test=split, value=trial.score.quantity.shown)
        yield self._slide(self._within(t("slides.score", test=split)), body, about, weighing, say)

    def _cuts(self, step: Step) -> Step:
        """The rows are in order of the column, and those up to its best cut are lit."""
        view, t, name = self.view, self.view.t, step.parts["name"]
        leaders = (x for x in self._comparison.choice.leaders if x.split.source.column.name == name)
        best = next(map(self._comparison.trial, leaders), None)
        rows = best and self._rows([best.candidate.split.source.column], best.sides[0].places, in_order=True)
        how = t(f"compare.cuts.{view.settings.thresholds}")
        found = best and t("slides.best_cut", test=best.candidate.split)
        body = [rows, how if rows else step.parts["lead"], step.parts["tables"], found]
        return self._slide(self._within(t("slides.cuts", name=name)), body, how, t("slides.say.cuts"), found)

    def _choice(self) -> Step:
        view, t, comparison = self.view, self.view.t, self._comparison
        about = about_the_list(view, comparison, len(view.derived(comparison)))
        table = score_table(view, comparison)
        is_small = len(table.header) + (len(self.node.sample.rows) > 10) <= 3 and len(table.rows) <= 8
        rows = self._rows(self._candidate_columns) if is_small else None
        has_room = len(table.rows) + len(self.node.sample.rows) * bool(rows) <= 11 and len(table.header) <= 3
        body = [rows, table, choice(view, comparison), self._tree() if has_room else None]
        say = t("slides.say.least" if view.minimises else "slides.say.largest")
        return self._slide(self._within(t("slides.choose")), body, about, say)

    def _outcome(self) -> Step:
        view, t, node, winner = self.view, self.view.t, self.node, self._comparison.winner
        fates, tree = Flow([check_before(view, node), outcome(view, self._comparison)]), self._tree(decided=True)
        if not node.chosen:
            return self._slide(self._within(t("slides.stop")), [fates, tree], t("slides.say.stop"))
        ends = [not child.choice for child in node.children]
        settled = [place for side, is_leaf in zip(winner.sides, ends, strict=False) if is_leaf for place in side.places]
        rows = self._rows(self._tested(node.chosen.split), settled)
        goes_on = not all(ends) and t("slides.open", n=ends.count(False))
        title = self._within(t("slides.split", test=node.chosen.split))
        body = [rows, fates, goes_on or None, tree]
        return self._slide(title, body, t("slides.say.split"), rows and settled and t("slides.say.settled"), goes_on)

    @property
    def _candidate_columns(self) -> list[Column]:
        columns = (trial.candidate.split.source.column for trial in self._comparison.trials)
        return list({column.name: column for column in columns}.values())

    def _tested(self, split: Split) -> list[Column]:
        column = split.source.column
        if split.kind is SplitKind.ONEHOT:
            return [column, indicator(column, split.categories[0], len(column.values))]
        return [column]

    def _rows(self, features: Sequence[Column], lit: Collection[int] = (), in_order: bool = False) -> Table | None:
        """The node's rows in these columns, if a slide has room for them all. `lit` are places among those rows."""
        t, dataset, sample = self.view.t, self.view.dataset, self.node.sample
        if len(sample.rows) > _MOST_ROWS or len(features) > _MOST_FEATURES:
            return None
        labels = dataset.weights.lines if dataset.weights else dataset.labels
        shown = [
            Column(x.name, x.numeric, tuple(x.values[n] for n in sample.rows)) for x in (*features, dataset.target)
        ]
        columns = [(dataset.label_column or t("table.row"), False, [labels[row] for row in sample.rows])]
        columns += [(column.name, column.numeric, decimals.cells(column)) for column in shown]
        if any(weight != sample.scale for weight in sample.weights):
            weights = [self.view.weight(Fraction(weight, sample.scale)) for weight in sample.weights]
            columns.append((t("slides.weight"), True, weights))
        header, numeric, cells = zip(*columns, strict=True)
        order, values = list(range(len(sample.rows))), shown[0].values
        if in_order:
            order.sort(key=lambda place: (values[place] is None, values[place] or 0))
        rows = [[column[place] for column in cells] for place in order]
        return Table(header, numeric, rows, "data", lit=list(map(order.index, lit)))

    def _counts(self, branch: Branch | Node) -> list[str]:
        t, counts = self.view.t, [(name, n) for name, n in branch.counts.items() if n]
        lines = [t.plain("picture.count", name=self.view.class_name(x), n=self.view.weight(n)) for x, n in counts]
        size = t.plain("picture.size", n=decimals.counted(branch.weight))
        return lines if 0 < len(lines) <= MOST_CLASSES else [size]

    def _mix(self, branch: Branch) -> Markup:
        return self.view.t.join((count.replace(" ", "\u00a0") for count in self._counts(branch)), "clauses")

    def _stump(self, trial: Trial, current: int | None = None) -> TreeFigure | None:
        """The split on trial. Each branch shows its impurity once that is worked."""
        if len(trial.sides) > 2 * _MOST_BRANCHES:
            return None
        view, root = self.view, Box("test", "", trial.candidate.feature, self._counts(self.node))
        for place, side in enumerate(trial.sides):
            is_worked = side.places and (current is None or place <= current)
            figure = decimals.equation(view.notation.plain, side.branch.impurity.number, view.settings.digits)
            title = figure if is_worked else "?" if side.places else "—"
            box = Box("open", side.branch.label, title, self._counts(side.branch), parent=root, id=place + 1)
            root.children.append(replace(box, lit=place == current))
        return TreeFigure([root, *root.children], "")

    def _tree(self, decided: bool = False) -> TreeFigure | None:
        """The tree so far, with this node lit. Only that node and its children keep their figures."""
        view, node = self.view, self.node
        if not node.depth and not decided:
            return None
        boxes = outline(view, view.tree.worked_root, _MOST_LEAVES, node, decided)
        for box in boxes:
            box.lit, box.link, box.impurity = box.node is node, "", ""
            if not box.lit and box.node not in node.children:
                box.lines = []
        return TreeFigure(_folded(boxes) if boxes[_MOST_BOXES:] else boxes, "")


def _folded(boxes: list[Box]) -> list[Box]:
    """Without what lies below the finished branches, so that the way to the lit box stays large."""
    way, box = set(), next((box for box in boxes if box.lit), None)
    while box:
        way.add(box)
        box = box.parent
    kept = [box for box in boxes if not way or not box.parent or box.parent in way]
    for place, box in enumerate(kept):
        box.id = place
        if way and box.children and box not in way:
            box.kind, box.title, box.children = "more", f"{box.title} …", []
    return kept
