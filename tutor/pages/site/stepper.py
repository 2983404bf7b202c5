"""What the script needs in order to grow a tree on the page: when each box appears, and which rows it holds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from markupsafe import Markup

from tutor.calculator.ensembles.boosting import Boosted
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Ensemble
from tutor.document.blocks import Table, TreeFigure
from tutor.document.document import Document
from tutor.document.maths.decimals import counted
from tutor.document.maths.latex import display, inline
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Flow, Step
from tutor.pages.site.charts import Charts
from tutor.pages.solution import Pages
from tutor.pages.steps.ensembles.trees import tree_view
from tutor.pages.steps.models import ensemble_steps
from tutor.pages.steps.pruning.validation import check_before
from tutor.pages.steps.tree import tree
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.choice import choice, leaf, outcome
from tutor.pages.steps.tree.counts import by_rows
from tutor.pages.steps.tree.data import data_table
from tutor.pages.steps.tree.node import contents
from tutor.pages.steps.view import SolutionView
from tutor.writers import html
from tutor.writers.html.text import phrase
from tutor.writers.html.writer import HtmlWriter

_MOST_ROWS = 200
_MOST_TREES = 6

Stage = tuple[Markup, list[Any], Node | None]
"""A heading, a body, and the node whose rows light up."""


def stepper_html(solution: Pages) -> Markup:
    """The step-through, and then the whole solution, to which it links."""
    document, templates = solution.document, solution.templates
    charts = Charts(solution.view, templates)
    ensemble = solution.working.ensemble
    parts = _tree_by_tree(charts, ensemble) if ensemble else Stepper(solution.view).parts(charts)
    steps = Document(templates, "site/steps.md.j2", document.title, document.wording, parts, on_paper=False)
    whole = {"body": HtmlWriter(document).write(html.title_and_rest(document)[1]), "toc": html.contents(document)}
    return templates.markup(
        "site/stepper.html.j2", t=document.wording, steps=HtmlWriter(steps).write(steps.blocks), **whole
    )


def decided(view: SolutionView, node: Node) -> Markup:
    """A heading: the node by its path, and what becomes of it."""
    t = view.t
    place = t.join(view.conditions(node), "and", view.plan.items) or t("node.the_root")
    key = "step.split" if node.children else "step.leaf"
    return t(key, place=place, name=inline(view.name(node)), test=view.comparison(node).winner.candidate.split)


def _parts(charts: Charts, facts: dict[str, Any], picture: TreeFigure, stages: list[Stage]) -> dict[str, object]:
    """Those of site/steps.md.j2."""
    return {
        "controls": charts.draw("controls.html", facts=facts),
        "tree": picture,
        "rows": _rows(charts),
        "steps": Flow(
            Step("stage", number=number, heading=heading, body=Flow(body), node=node)
            for number, (heading, body, node) in enumerate(stages)
        ),
    }


def _rows(charts: Charts) -> Markup:
    """The table whose rows light up."""
    parts = data_table(charts.view, by_rows(charts.view.dataset), most_rows=_MOST_ROWS).parts
    table = parts["table"]
    assert isinstance(table, Table)
    header, *rows = (list(map(phrase, row)) for row in (table.header, *table.rows))
    cells = {"header": header, "numeric": table.numeric, "rows": rows}
    return charts.draw("rows.html", table=cells, cut=phrase(parts["cut"] or ""))


def _tree_by_tree(charts: Charts, model: Ensemble) -> dict[str, object]:
    """A step adds a tree to the model. Bars show how its splits were chosen, where a book's measure chooses them."""
    view, t, steps = charts.view, charts.view.t, ensemble_steps(charts.view, model)

    def about(rows: Iterable[int], label: str, derivation: str, mark: str = "●") -> dict[str, Any]:
        return {
            "rows": [row for row in rows if row < _MOST_ROWS],
            "label": label,
            "derivation": derivation,
            "mark": mark,
        }

    parts, boxes = steps.stages(_MOST_TREES), steps.key_picture(_MOST_TREES).boxes
    listing = SolutionView(view.working, replace(view.plan, every_cut=True), view.wording)
    views = [tree_view(listing, root) for root in model.roots[:_MOST_TREES]]
    for part, own in zip(parts[1:], views if isinstance(model, Boosted) else (), strict=False):
        part.body[:0] = [
            x for node in own.nodes for x in (charts.of(own).scores(node), choice(own, own.comparison(node)))
        ]
    if rest := len(model.roots[_MOST_TREES:]):
        parts[-1].body.insert(0, t("step.more_rounds", n=rest))
    facts, number = [], 0
    for box in boxes:
        number += box.parent is boxes[0]
        facts.append({"appears": number, "decided": number})
        if box.node:
            conditions = t.plain("join.and").join(views[number - 1].conditions(box.node))
            label = t.plain("step.in_round", n=number, conditions=conditions or t.plain("node.the_root"))
            facts[-1] |= about(box.node.sample.rows, label, parts[number].section)
    lit = [about(part.rows, part.label, part.section, part.mark) for part in parts]
    stages: list[Stage] = [(part.heading, part.body, None) for part in parts]
    return _parts(charts, {"boxes": facts, "candidates": {}, "lit": lit}, TreeFigure(boxes, t("step.forest")), stages)


@dataclass(frozen=True)
class Stepper:
    view: SolutionView

    @cached_property
    def boxes(self) -> list[Box]:
        return outline(self.view, self.view.tree.worked_root, self.view.plan.leaves)

    @cached_property
    def decisions(self) -> list[Node]:
        """One for each step after step 0: the nodes that are both in the picture and in the solution."""
        drawn = {box.node for box in self.boxes if box.kind != "more"}
        return [node for node in self.view.nodes if node in drawn]

    def parts(self, charts: Charts) -> dict[str, object]:
        view, t, root = self.view, self.view.t, self.view.tree.worked_root
        folded = any(box.kind == "more" for box in self.boxes) and t("step.folded")
        lead = t.paragraph(t("step.all_rows", n=counted(view.dataset.total)), contents(view, root))
        start = [lead, display([view.impurity(root).row]), t("step.ask") if root.choice else leaf(view, root)]
        stages: list[Stage] = [(t("step.start"), start, root)]
        for node in self.decisions:
            here = view.comparison(node)
            body: list[object] = [charts.scores(node, link=True), choice(view, here), check_before(view, node)]
            body += [
                node.chosen and charts.mix(node.chosen),
                outcome(view, here, every_branch=True),
                charts.thresholds(node),
            ]
            stages.append((decided(view, node), body, node))
        if (record := view.tree.pruning) and root is not view.tree.root:
            before, after, n = map(counted, (record.correct_before, record.correct_after, record.validation.total))
            score = t("step.pruned", before=before, after=after, n=n)
            picture = tree.tree_picture(view, view.tree.root, tree.size(view))
            link = Markup("[{}](#pruning)").format(t("step.derivation"))
            stages.append(
                (t("pruning.heading"), [t.paragraph(t("conventions.prune.post"), score), picture, link], None)
            )
        elif root is not view.tree.root and view.tree.passes:
            picture = tree.tree_picture(view, view.tree.root, tree.size(view))
            link = Markup("[{}](#pruning)").format(t("step.derivation"))
            stages.append((t("pruning.heading"), [picture, link], None))
        boxes = [replace(box, link="") for box in self.boxes]
        return _parts(charts, self.facts(), TreeFigure(boxes, t.paragraph(tree.legend(view), folded)), stages)

    def facts(self) -> dict[str, Any]:
        steps = {node: step for step, node in enumerate(self.decisions, start=1)}
        decided: dict[Box | None, int] = {None: 0}
        boxes = []
        for box in self.boxes:
            appears = decided[box.parent]
            decided[box] = steps.get(box.node, appears) if box.node else appears
            boxes.append({"appears": appears, "decided": decided[box]} | self._about(box))
        return {"boxes": boxes, "candidates": {id: sides for node in steps for id, sides in self._sides(node).items()}}

    def _about(self, box: Box) -> dict[str, Any]:
        if not box.node:
            return {}
        t, node = self.view.t, box.node
        conditions = t.plain("join.and").join(self.view.conditions(node))
        # A leaf is explained where its parent is split.
        owner = box
        while owner.parent and owner.node not in self.view.nodes:
            owner = owner.parent
        assert owner.node
        return {
            "rows": [row for row in node.sample.rows if row < _MOST_ROWS],
            "label": t.plain("step.node", conditions=conditions, n=counted(self.view.dataset.count(node.sample.rows)))
            if conditions
            else t.plain("step.root"),
            "derivation": f"node-{owner.node.number}",
        }

    def _sides(self, node: Node) -> dict[str, Any]:
        """For each listed candidate, the branch of each row. A row without the value has none."""
        return {
            f"{node.number}-{trial.candidate.index}": {
                "label": self.view.t.plain("step.candidate", test=trial.candidate.split),
                "branches": trial.candidate.split.labels[:_MOST_ROWS],
                "sides": {
                    row: side
                    for row, side in zip(node.sample.rows, trial.candidate.sides(), strict=True)
                    if row < _MOST_ROWS
                },
            }
            for trial in self.view.comparison(node).trials
        }
