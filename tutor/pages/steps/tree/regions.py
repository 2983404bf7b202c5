"""A model on one or two numeric columns, seen in the space of those columns."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf

from markupsafe import Markup

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.regions import Line, tested_columns, value_at
from tutor.dataset import Column, decimal_text
from tutor.document.blocks import Chart, Table
from tutor.document.maths import decimals
from tutor.document.maths.latex import display
from tutor.document.pictures import regions as draw
from tutor.document.steps import Flow
from tutor.pages.steps.view import SolutionView

_MOST_POINTS = 300
_MOST_CUTS = 60
_MOST_NUMBERED = 12
_MOST_STEPS = 150
_MOST_CASES = 16
_MOST_BANDS = 8
"""Across or down the table that Markdown has for the regions."""


def _dots(view: SolutionView, x: Column, y: Column) -> tuple[list[draw.Dot], Markup | None]:
    """Evenly spaced rows of a large table, and a sentence if any row is left out."""
    target = view.dataset.target
    kinds = {name: place for place, name in enumerate(target.categories)}
    rows = range(0, len(x.values), -(-len(x.values) // _MOST_POINTS))
    dots = [
        draw.Dot((float(a), float(b)), kinds.get(str(target.values[row]), 0))
        for row in rows
        if (a := x.values[row]) is not None and (b := y.values[row]) is not None
    ]
    return dots, view.t("regions.some", n=len(dots), all=len(x.values)) if len(dots) < len(x.values) else None


def _interval(line: Line, piece: int, name: str, at_most: str) -> str:
    low, high = line.ends(piece)
    right = f" {at_most if high.closed else '<'} {decimal_text(high.at)}" if high else ""
    if low and not high:
        at_least = {"≤": "≥", r"\le": r"\ge"}[at_most]
        return f"{name} {'>' if low.closed else at_least} {decimal_text(low.at)}"
    return (f"{decimal_text(low.at)} {'<' if low.closed else at_most} " if low else "") + name + right


def _cases(view: SolutionView, line: Line) -> Markup:
    figures = [decimals.rounded(line.height(piece), view.settings.digits) for piece in line.pieces]
    spans = (_interval(line, piece, "x", r"\le") for piece in line.pieces)
    rows = r" \\ ".join(f"{text}, & {span}" for (_, text), span in zip(figures, spans, strict=True))
    sign = "=" if all(exact for exact, _ in figures) else r"\approx"
    return display(rf"f(x) {sign} \begin{{cases}} {rows} \end{{cases}}")


def step_function(view: SolutionView, roots: Sequence[Node]) -> tuple[Flow | None, Chart | None]:
    """f(x) by cases, if they are few, and its graph. Only for a regression that tests one column."""
    if not view.settings.regression or len(tested := tested_columns(roots)) != 1:
        return None, None
    t, line, target = view.t, Line(roots, tested[0]), view.dataset.target
    column = view.dataset.features[line.column]
    dots, some = _dots(view, column, target)
    stride = -(-len(line.pieces) // _MOST_STEPS)
    heights = {piece: line.height(piece) for piece in line.pieces[::stride]}
    cuts = [float(line.cuts[piece - 1].at) for piece in heights if piece]
    names = {"x": column.name, "y": target.name}
    picture = draw.steps(
        [*names.values()], dots, cuts, [*map(float, heights.values())], t.plain("regions.steps", **names)
    )
    fewer = stride > 1 and t("regions.some_steps", n=len(heights), all=len(line.pieces))
    bars = [
        (_interval(line, piece, "x", "≤"), float(decimals.rounded(heights[piece], view.settings.digits)[1]))
        for piece in list(heights)[:: -(-len(heights) // _MOST_CASES)]
    ]
    chart = Chart(picture, t("regions.steps", **names), column.name, target.name, bars, None, t.paragraph(some, fewer))
    if len(line.pieces) > _MOST_CASES:
        return None, chart
    return Flow(
        [t("regions.cases_of_x" if column.name == "x" else "regions.cases", **names), _cases(view, line)]
    ), chart


def _heaviest(root: Node, most: int) -> set[int]:
    """The numbers of the tests with the most rows. A parent always comes before its children."""
    found: set[int] = set()
    pending = [(-root.weight, root.number, root)]
    while pending and len(found) < most:
        *_, node = heapq.heappop(pending)
        found.add(node.number)
        for child in node.children:
            if child.children:
                heapq.heappush(pending, (-child.weight, child.number, child))
    return found


def _boxes(node: Node, across: int, drawn: set[int], box: draw.Area) -> Iterator[tuple[Node, draw.Area]]:
    """In the order of the working: each test with its cut, and each leaf with its region."""
    if not node.chosen:
        yield node, box
    elif node.number in drawn:
        split = node.chosen.split
        is_across = split.source.position == across
        low, high = box[not is_across]
        at = min(max(float(split.threshold or 0), low), high)  # a given test may miss its node's region
        cut, *sides = ((span, box[1]) if is_across else (box[0], span) for span in ((at, at), (low, at), (at, high)))
        yield node, cut
        for child, side in zip(node.children, sides, strict=True):
            yield from _boxes(child, across, drawn, side)


def _regions(view: SolutionView, leaves: Sequence[tuple[Node, draw.Area]]) -> list[draw.Region]:
    if not view.settings.regression:
        return [draw.Region(box, view.dataset.target.categories.index(str(leaf.prediction))) for leaf, box in leaves]
    means = [Fraction(leaf.prediction) for leaf, _ in leaves]
    low, high, digits = min(means, default=0), max(means, default=0), view.settings.digits
    return [
        draw.Region(box, 1, 0.08 + 0.5 * float((mean - low) / (high - low or 1)), decimals.rounded(mean, digits)[1])
        for mean, (_, box) in zip(means, leaves, strict=True)
    ]


def _map(view: SolutionView, root: Node, across: int, up: int) -> Table | None:
    """The plane as a table, with every cut carried right across it."""
    x, y, features = Line([root], across), Line([root], up), view.dataset.features
    if max(len(x.pieces), len(y.pieces)) > _MOST_BANDS:
        return None
    rows = [
        [
            _interval(y, row, features[up].name, "≤"),
            *(
                decimals.about(value_at(root, {across: x.within(k), up: y.within(row)}), view.settings.digits)
                for k in x.pieces
            ),
        ]
        for row in y.pieces[::-1]
    ]
    header = [view.dataset.target.name, *(_interval(x, k, features[across].name, "≤") for k in x.pieces)]
    return Table(header, [False] * len(header), rows)


def plane(view: SolutionView, root: Node, has_rows: bool = True) -> Chart | None:
    """For a tree that tests two numeric columns and no other, or one of the only two that its table has."""
    t, features, target, tested = view.t, view.dataset.features, view.dataset.target, tested_columns([root])
    if tested and not target.numeric and [column.numeric for column in features] == [True, True]:
        tested = [0, 1]
    if len(tested) != 2 or (has_rows and len(target.categories) > draw.MOST_CLASSES):
        return None
    x, y = (features[place] for place in tested)
    dots, some = _dots(view, x, y) if has_rows else ([], None)
    if has_rows and not dots:
        return None
    parts = list(_boxes(root, tested[0], _heaviest(root, _MOST_CUTS), ((-inf, inf), (-inf, inf))))
    count, named = sum(bool(node.children) for node in root.walk()), _heaviest(root, _MOST_NUMBERED)
    tests = {node.number: node.chosen.split for node, _ in parts if node.chosen and node.number in named}
    numbers = {number: place for place, number in enumerate(tests, 1)}
    borders = [draw.Border(box, numbers.get(node.number)) for node, box in parts if node.children]
    regions = _regions(view, [(node, box) for node, box in parts if not node.children])
    if not has_rows and not target.numeric:  # then no points show each region's class
        regions = [replace(region, text=target.categories[region.kind]) for region in regions]
    key, names = f"regions.{'means' if target.numeric else 'classes'}", {"x": x.name, "y": y.name}
    picture = draw.plane([x.name, y.name], dots, regions, borders, target.categories * has_rows, t.plain(key, **names))
    cuts = t.join((t("regions.cut", n=numbers[number], test=test) for number, test in tests.items()), "semicolon")
    caption = t.paragraph(
        t(key, **names),
        t("regions.first_cuts" if count > len(tests) else "regions.cuts", n=len(tests), all=count, cuts=cuts),
    )
    left_out = t.paragraph(some, count > len(borders) and t("regions.blank"))
    return Chart(picture, caption, x.name, y.name, (), _map(view, root, *tested), left_out)
