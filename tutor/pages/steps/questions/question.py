"""What a student is given. Papers, online quizzes and practice pages all use it. No answer is in here."""

from math import ceil

from markupsafe import Markup

from tutor.calculator.numbers.exact import fixed
from tutor.calculator.numbers.quantities import Entropy, Quantity
from tutor.dataset import decimal_text
from tutor.document.blocks import Table, TreeFigure
from tutor.document.maths.latex import inline
from tutor.document.steps import Flow, Step, bullets
from tutor.exams.answers import ChosenSplit, Number
from tutor.exams.paper.exercise import Exercise
from tutor.exams.questions import Needs
from tutor.exams.tolerance.ranges import table_logarithm
from tutor.pages.steps.detail import ALL
from tutor.pages.steps.questions.stated import has_empty_leaves, method
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.tree.conventions import choosing_rule, empty_rule, least_branch
from tutor.pages.steps.tree.data import data_table, feature_symbols, roles
from tutor.pages.steps.view import SolutionView

_EVERY_LOGARITHM_TO = 36


def givens(view: SolutionView) -> Flow:
    return Flow(
        [view.t.paragraph(view.t("paper.training"), roles(view), feature_symbols(view)), data_table(view, view.dataset)]
    )


def other_tables(view: SolutionView, paper: Exercise) -> Flow:
    tables = paper.other_tables.items()
    return Flow(Step("text", text=view.t(f"paper.{name}"), more=data_table(view, rows)) for name, rows in tables)


def given_tree(view: SolutionView, paper: Exercise) -> Markup | TreeFigure | None:
    """What the teacher dictated, or the tree that is to be pruned. A branch that is left to grow ends in a ?."""
    t, root = view.t, view.tree.grown
    if not paper.shows_tree:
        return t("paper.given.root", test=root.chosen.split) if root.given and root.chosen else None
    boxes = outline(view, root, ALL)
    if root.given:
        boxes = [box for box in boxes if not box.parent or (box.parent.node and box.parent.node.given)]
    for box in boxes:
        box.lines, box.impurity, box.link = [], "", ""
        if root.given and box.node and not box.node.given:
            box.kind, box.title, box.children = "open", "?", []
    is_unfinished = any(box.kind == "open" for box in boxes)
    return TreeFigure(boxes, t(f"paper.given.{'unfinished' if is_unfinished else 'tree' if root.given else 'grown'}"))


def rounding(view: SolutionView, paper: Exercise) -> Markup:
    t, settings = view.t, view.settings
    figures = any(type(question.answer) is Number for question in paper.questions)
    figures |= any(question.marks > 1 and isinstance(question.answer, ChosenSplit) for question in paper.questions)
    figures |= bool(settings.regression or view.tree.passes or view.working.ensemble)
    return t.paragraph(
        _takes_logarithms(view, paper) and t("conventions.log", base=settings.log_base),
        figures and t("paper.digits", n=settings.digits),
    )


def _needs(paper: Exercise, on_screen: bool) -> Needs:
    """A tree that the paper shows whole need not be grown."""
    needs, is_whole = Needs.NOTHING, paper.shows_whole_tree and not on_screen
    for ask in paper.asks.values():
        needs |= Needs.NOTHING if is_whole and Needs.GROWING in ask.needs else ask.needs
        needs |= Needs.A_CHOICE if ask.at and ask.at.hangs_on_root and not is_whole else Needs.NOTHING
    return needs


def rules(view: SolutionView, paper: Exercise, on_screen: bool = False) -> Flow:
    """The conventions that decide something on this paper or, if it is one of several variants, that could.

    Otherwise a variant's conventions would hint at its answers. `on_screen`, a split is picked from a list.
    """
    t, settings, working = view.t, view.settings, view.working
    needs, prunes = _needs(paper, on_screen), paper.needs_the_tree and settings.prunes
    grows, chooses, splits = Needs.GROWING in needs, Needs.CHOOSING in needs, Needs.SPLITTING in needs
    cuts = Needs.CUTTING in needs and (view.has_numbers or settings.splits == "onehot")
    nodes = [*working.first_tree.worked_root.walk(), *working.first_tree.root.walk()] if paper.needs_the_tree else []
    nodes += [node for root in (working.ensemble.roots if working.ensemble else ()) for node in root.walk()]
    voters = [node for node in nodes if not node.children or settings.prunes]
    tied = grows if paper.drawn else grows and any(node.tied for node in nodes)
    votes = prunes and not settings.regression if paper.drawn else any(view.tied_classes(node.votes) for node in voters)
    ties = tied and (
        settings.prefer and t("conventions.prefer", names=t.quoted(settings.prefer)),
        t("conventions.ties"),
    )
    stops = (
        settings.max_depth is not None and t("conventions.max_depth", n=settings.max_depth),
        settings.min_rows and not settings.weka and t("conventions.min_rows", n=settings.min_rows),
        least_branch(view),
        settings.min_impurity and t("conventions.min_impurity", least=decimal_text(settings.min_impurity)),
        settings.min_gain and t("conventions.min_gain", least=decimal_text(settings.min_gain)),
    )
    empty = has_empty_leaves(view, paper.drawn) or settings.empty_branches == "drop"
    names_splits = not on_screen and any(isinstance(question.answer, ChosenSplit) for question in paper.questions)
    spellings = (
        view.has_categories and settings.splits != "multiway" and t(f"paper.write.{settings.splits}"),
        view.has_numbers and t("paper.write.numeric"),
    )
    found = [
        chooses and choosing_rule(view),
        splits and view.has_categories and t(f"conventions.splits.{settings.splits}"),
        cuts and t(f"conventions.thresholds.{settings.thresholds}"),
        splits and view.has_missing and t("conventions.missing"),
        t.paragraph(*ties or (), votes and t("conventions.vote")),
        grows
        and t.paragraph(
            t("conventions.stop" if settings.weka else f"paper.stop.{'numbers' if settings.regression else 'classes'}"),
            *stops,
        ),
        grows and empty and empty_rule(view),
        grows and view.has_zero_gain and t(f"conventions.zero_gain.{settings.zero_gain}"),
        prunes and working.first_tree.pruning and t(f"conventions.prune.{settings.prune}"),
        rounding(view, paper),
        names_splits and any(spellings) and t.paragraph(t("paper.write.lead"), *spellings),
    ]
    stated = [rule for rule in found if isinstance(rule, Markup) and rule]
    return Flow([bullets(stated), *(method(view, paper.drawn) if paper.needs_the_tree else ())] if stated else [])


def _takes_logarithms(view: SolutionView, paper: Exercise) -> bool:
    measures = Needs.MEASURING in _needs(paper, False) or (paper.needs_the_tree and view.tree.passes)
    return view.settings.measure == "entropy" and bool(measures)


def logarithms_needed(view: SolutionView, paper: Exercise) -> set[int]:
    """Every count that the table can give, so that the list hints at nothing, and any others that are asked for."""
    if not _takes_logarithms(view, paper):
        return set()
    needed = set(range(2, min(int(view.dataset.total), _EVERY_LOGARITHM_TO) + 1))
    pending: list[Quantity] = [ask.quantity for ask in paper.asks.values() if ask.quantity]
    while pending:
        quantity = pending.pop()
        pending += quantity.operands
        if isinstance(quantity, Entropy):
            needed |= {*quantity.counts, sum(quantity.counts)} - {0, 1}
    return needed


def logarithms(view: SolutionView, needed: set[int], columns: int) -> Flow:
    if not needed:
        return Flow()
    settings, log = view.settings, view.notation.log
    flow = Flow([view.t("paper.logarithms", rule=inline(rf"{log} \frac{{m}}{{n}} = {log} m - {log} n"))])
    columns = ceil(len(needed) / ceil(len(needed) / columns))
    for start in range(0, len(needed), columns):
        numbers = sorted(needed)[start : start + columns]
        values = (fixed(table_logarithm(n, settings.log_base, settings.digits), settings.digits + 1) for n in numbers)
        flow.append(Table([inline("n"), *numbers], [False, *[True] * len(numbers)], [[inline(f"{log} n"), *values]]))
    return flow
