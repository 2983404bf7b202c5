"""A node's candidates side by side. The list has the counts, so that each figure can be checked with a calculator."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from tutor.calculator.numbers.quantities import Quantity, SquaredError
from tutor.calculator.tree.candidates import Branch
from tutor.calculator.tree.splits import Split, SplitKind
from tutor.dataset import decimal_text
from tutor.document.blocks import Fold, Table
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.steps import Flow, Step
from tutor.document.text import Phrases
from tutor.pages.steps.tree.candidate import derivation, exact_forms
from tutor.pages.steps.tree.comparison import Comparison, Trial
from tutor.pages.steps.view import SolutionView

_CUTS_IN_A_ROW = 8
_MOST_LABELS = 20
Column = tuple[object, bool, Callable[[Trial], object]]
"""Its header, whether it is numeric, and each candidate's cell."""


def _scored(view: SolutionView, comparison: Comparison) -> tuple[Column, Column]:
    """The candidates' names, and what they are judged by."""
    t, trials = view.t, comparison.trials
    plain = all(trial.candidate.split.kind is SplitKind.MULTIWAY for trial in trials)

    def name(trial: Trial) -> Markup:
        split = trial.candidate.split
        symbol = view.notation.numbers_features and view.notation.feature_symbol(split.source.position)
        return (inline(symbol) + " " if symbol else Markup()) + bold(split, trial is comparison.best)

    def score(trial: Trial) -> Markup:
        return bold(_figure(comparison.judged(trial)), trial is comparison.best)

    first: Column = t.terms["Feature"] if plain else t("compare.candidate"), False, name
    judged: Column = t.terms["Remainder" if view.minimises else "Score"], True, score
    return first, judged


def score_table(view: SolutionView, comparison: Comparison) -> Table:
    """For a slide, which has the rows beside it in place of the branches' counts."""
    (first, judged), trials = _scored(view, comparison), comparison.trials
    header, numeric, cells = zip(first, *_more_scores(view, comparison), judged, strict=True)
    lit = [place for place, trial in enumerate(trials) if trial is comparison.best]
    return Table(header, numeric, [[cell(trial) for cell in cells] for trial in trials], lit=lit)


def listing(view: SolutionView, comparison: Comparison) -> Flow:
    (first, judged), trials = _scored(view, comparison), comparison.trials
    if by_labels := _by_labels(view, comparison):
        kind, columns, more = "candidates labelled", [first, *_label_columns(view, comparison), judged], []
    else:
        kind, columns, more = (
            "candidates",
            [first, judged, *_more_scores(view, comparison)],
            _branch_header(view, comparison),
        )
    header, numeric, cells = zip(*columns, strict=True)
    rows: list[list[object]] = []
    starts, folds = [], {}
    for trial in trials:
        if trial in view.folded(comparison):
            folds[len(rows)] = Fold(view.anchor(trial, comparison.node), partial(derivation, view, trial, exact=True))
        starts.append(len(rows))
        top, *others = [[]] if by_labels else _branch_rows(view, trial)
        rows += [[*(cell(trial) for cell in cells), *top], *([*[""] * len(cells), *row] for row in others)]
    sides = [*numeric, *(place > 0 for place in range(len(more)))]
    table = Table([*header, *more], sides, rows, kind, folds, starts=starts)
    return Flow([table, exact_forms(view, [trial.score for trial in trials]) if view.plan.exact else None])


def _figure(quantity: Quantity) -> str:
    whole = quantity.printed.denominator == 1 and quantity.number.equals(quantity.printed)
    return str(quantity.printed) if whole else quantity.shown


def _more_scores(view: SolutionView, comparison: Comparison) -> list[Column]:
    t, weight = view.t, comparison.node.weight
    columns: list[Column] = []
    if view.settings.by_ratio:
        columns.append((t.terms["Gain"], True, lambda x: _figure(x.candidate.gain)))
        if any(trial.candidate.cuts > 1 for trial in comparison.trials):
            columns.append((t("j48.net_gain"), True, lambda x: _figure(x.candidate.net_gain)))
        columns.append((t.terms["Split_info"], True, lambda x: _figure(x.scores["split_info"].quantity)))
    if comparison.has_missing:
        columns.append((inline(r"\rho"), True, lambda x: decimals.share(x.candidate.known.weight, weight)))
        columns.append((t("compare.known_impurity"), True, lambda x: _figure(x.candidate.known.impurity)))
    if view.notation.names_remainder and not view.minimises and not view.settings.by_ratio:
        columns.append((t.terms["Remainder"], True, lambda x: _figure(x.candidate.remainder)))
    return columns


def _branch_header(view: SolutionView, comparison: Comparison) -> list[object]:
    t, classes = view.t, view.classes_at(comparison.node.sample)
    counts = [*map(view.class_name, classes)] or [t("compare.size"), t("compare.mean")]
    return [t("candidate.branch"), *counts, t.terms["Impurity"]]


def _branch_rows(view: SolutionView, trial: Trial) -> list[list[object]]:
    """Of the branches that have rows."""
    classes, most = view.classes_at(trial.candidate.sample), view.plan.items

    def row(side: Branch) -> list[object]:
        error = side.impurity
        if isinstance(error, SquaredError):
            return [side.label, view.weight(side.weight), error.mean.shown, _figure(error)]
        return [side.label, *(view.weight(side.counts[name]) for name in classes), _figure(error)]

    filled = [side for side in trial.candidate.branches if side.weight]
    rows = list(map(row, filled[:most]))
    blank: list[object] = ["…", *[""] * ((len(classes) or 2) + 1)]
    return rows + [blank] * bool(filled[most:] or not filled)


def _by_labels(view: SolutionView, comparison: Comparison) -> bool:
    """The article's table has two branches to a candidate, and a class beside each row."""
    sample, settings = comparison.node.sample, view.settings
    small = len(sample.rows) <= min(_MOST_LABELS, view.plan.rows) and not comparison.has_missing and sample.scale == 1
    small = small and not view.dataset.weights and set(sample.weights) == {1}
    cuts = all(
        trial.candidate.threshold is not None and not trial.candidate.split.strict for trial in comparison.trials
    )
    return view.book.every_cut and small and cuts and not settings.by_ratio and not settings.regression


def _label_columns(view: SolutionView, comparison: Comparison) -> list[Column]:
    t, dataset, rows = view.t, view.dataset, comparison.node.sample.rows

    def labels(side: int, trial: Trial) -> Phrases:
        members = (rows[place] for place in trial.sides[side].places)
        pairs = [t("compare.labelled", row=dataset.labels[row], name=dataset.target.values[row]) for row in members]
        return Phrases(pairs, t("join.comma"))

    def impurity(side: int, trial: Trial) -> str:
        return _figure(trial.candidate.branches[side].impurity)

    columns: list[Column] = []
    for side, sign in enumerate("≤>"):
        columns.append((t("compare.side", sign=sign), False, partial(labels, side)))
        columns.append((t.terms["Impurity"], True, partial(impurity, side)))
    remainder: Column = t.terms["Remainder"], True, lambda trial: _figure(trial.candidate.remainder)
    return columns + [remainder] * (not view.minimises)


def _point(split: Split) -> str:
    return split.labels[0] if split.strict or split.missing is not None else decimals.cell(split.threshold)


def cut_points(view: SolutionView, comparison: Comparison) -> list[Step]:
    """For each numeric column that its best cut stands for: the sorted values, and the score of every cut."""
    t, steps = view.t, []
    for column in comparison.columns:
        split = column[0].candidate.split
        if split.kind is not SplitKind.NUMERIC or not comparison.stands_by_its_best(column):
            continue
        values = {split.source.column.values[row] for row in comparison.node.sample.rows}
        ordered = [decimal_text(number) for number in split.source.numbers if number in values]
        term = t.terms["Remainder" if view.minimises else "Gain"]
        size = -(-len(column) // -(-len(column) // _CUTS_IN_A_ROW))  # in rows of like length
        tables = Flow()
        for part in (column[start : start + size] for start in range(0, len(column), size)):
            scores = (trial.candidate.remainder if view.minimises else trial.candidate.gain for trial in part)
            cells = [
                bold(_figure(score), trial in comparison.trials) for trial, score in zip(part, scores, strict=True)
            ]
            header = [t.terms["Cut_point"], *(_point(trial.candidate.split) for trial in part)]
            tables.append(Table(header, [False] + [True] * len(part), [[term, *cells]], "cuts"))
        steps.append(
            Step(
                "column",
                lead=t("compare.sorted", name=split.feature, values=t.join(ordered)),
                tables=tables,
                name=split.feature,
            )
        )
    return steps
