"""The tree that a student builds on a practice page, as the facts that its script compares her moves with."""

from fractions import Fraction
from typing import Any

from markupsafe import Markup

from tutor.calculator.tree.node import Stop
from tutor.calculator.tree.splits import SplitKind
from tutor.course.building import Building, Move, Spot
from tutor.document.maths import decimals
from tutor.exams.answers import Number
from tutor.exams.key import Question
from tutor.exams.paper.exercise import Item
from tutor.exams.questions.models.boosting_round import drift
from tutor.pages.site.charts import Charts
from tutor.pages.steps.view import SolutionView


def builder_html(charts: Charts, item: Item, id: str, place: str) -> Markup:
    view, t = charts.view, charts.view.t
    building, classes = Building(item.node, item.question.of == "pruned"), view.dataset.target.categories
    tests = [
        (t.plain("build.cut", name=test.feature), "cut") if test.kind is SplitKind.NUMERIC else (str(test), "")
        for test in building.tests
    ]
    leaves = [(name, "") for name in classes] or [(t.plain("build.mean"), "mean")]
    spots = [_spot(view, spot, len(tests), item.question) for spot in building.spots]
    key = {"tests": len(tests), "spots": spots}
    return charts.draw("builder.html", id=id, place=place, key=key, tests=tests, leaves=leaves)


def _spot(view: SolutionView, spot: Spot, tests: int, question: Question) -> dict[str, Any]:
    """The leaves follow the tests in the list of moves."""
    t, node, classes = view.t, spot.node, view.dataset.target.categories
    moves: list[dict[str, Any]] = [_move(view, move) for move in spot.moves]
    if not moves and isinstance(node.prediction, Fraction):
        reach = Number.within(node.prediction, Fraction(drift(question.round or 0)), view.settings.digits, {}).range
        moves = [{"move": tests, "within": [float(reach.low), float(reach.high)]}]
    labels = view.dataset.weights.lines if view.dataset.weights else view.dataset.labels
    sample = node.sample
    named = (
        labels[row]
        if sample.is_whole(place)
        else t.plain("rows.weighted", row=labels[row], weight=decimals.weight(Fraction(weight, sample.scale)))
        for place, (row, weight) in enumerate(zip(sample.rows, sample.weights, strict=True))
    )
    rows = t.plain("join.comma").join(dict.fromkeys(named))
    reason = "pruned" if node.stop is Stop.PRUNED else "empty" if node.stop is Stop.EMPTY else "stop"
    return {
        "rows": t.plain("build.root" if not node.depth else "build.rows" if rows else "build.no_rows", rows=rows),
        "moves": moves or [{"move": tests + classes.index(name)} for name in spot.classes],
        "notTest": t.plain("build.not_best" if spot.moves else f"build.needless.{reason}"),
        "notLeaf": t.plain(
            ("build.kept" if question.of == "pruned" else "build.early")
            if spot.moves
            else "build.class"
            if classes
            else "build.not_mean"
        ),
    }


def _move(view: SolutionView, move: Move) -> dict[str, Any]:
    split = move.instead or move.split
    conditions = map(split.condition, range(len(move.branches)))
    facts: dict[str, Any] = {"move": move.test, "branches": list(zip(conditions, move.branches, strict=True))}
    if move.between:
        facts["between"] = list(map(float, move.between))
    if move.instead:
        facts["remark"] = view.t.plain("build.instead", test=move.instead)
    return facts
