"""What a student is given. Papers, online quizzes and practice pages all use it. No answer is in here."""

from math import ceil

from markupsafe import Markup

from tutor.calculator.numbers.exact import fixed
from tutor.calculator.numbers.quantities import Entropy, Quantity
from tutor.dataset import decimal_text
from tutor.document.blocks import Table
from tutor.document.maths.latex import inline
from tutor.document.steps import Flow, Step, bullets
from tutor.exams.answers import ChosenSplit, Number
from tutor.exams.paper.paper import Paper
from tutor.exams.questions import Needs
from tutor.exams.tolerance.ranges import table_logarithm
from tutor.pages.steps.questions.stated import has_empty_leaves, method
from tutor.pages.steps.tree.conventions import choosing_rule
from tutor.pages.steps.tree.data import data_table, roles
from tutor.pages.steps.view import SolutionView

_EVERY_LOGARITHM_TO = 36


def givens(view: SolutionView) -> Flow:
    return Flow([roles(view), data_table(view, view.dataset)])


def other_tables(view: SolutionView, paper: Paper) -> Flow:
    tables = paper.other_tables.items()
    return Flow(Step("text", text=view.t(f"paper.{name}"), more=data_table(view, rows)) for name, rows in tables)


def rules(view: SolutionView, paper: Paper, on_screen: bool = False) -> Flow:
    """The conventions that decide something on this paper or, if it is one of several variants, that could.

    Otherwise a variant's conventions would hint at its answers. `on_screen`, a split is picked from a list.
    """
    t, settings, working = view.t, view.settings, view.working
    needs = paper.needs | (
        Needs.A_CHOICE if any(a.at and a.at.hangs_on_root for a in paper.asks.values()) else Needs.NOTHING
    )
    grows, chooses, splits = Needs.GROWING in needs, Needs.CHOOSING in needs, Needs.SPLITTING in needs
    cuts = Needs.CUTTING in needs and (view.has_numbers or settings.splits == "onehot")
    nodes = [*working.first_tree.worked_root.walk(), *working.first_tree.root.walk()] if grows else []
    nodes += [node for root in (working.ensemble.roots if working.ensemble else ()) for node in root.walk()]
    voters = [node for node in nodes if not node.children or settings.prunes]
    tied = grows if paper.drawn else any(node.tied for node in nodes)
    votes = (
        grows and settings.prunes and not settings.regression
        if paper.drawn
        else any(view.tied_classes(node.votes) for node in voters)
    )
    ties = tied and (
        settings.prefer and t("conventions.prefer", names=t.quoted(settings.prefer)),
        t("conventions.ties"),
    )
    stops = (
        settings.max_depth is not None and t("conventions.max_depth", n=settings.max_depth),
        settings.min_rows and t("conventions.min_rows", n=settings.min_rows),
        settings.min_impurity and t("conventions.min_impurity", least=decimal_text(settings.min_impurity)),
        settings.min_gain and t("conventions.min_gain", least=decimal_text(settings.min_gain)),
    )
    empty = has_empty_leaves(view, paper.drawn) or settings.empty_branches == "drop"
    figures = any(type(question.answer) is Number for question in paper.questions)
    figures |= bool(settings.regression or working.first_tree.passes or working.ensemble)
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
        grows and t.paragraph(t(f"paper.stop.{'numbers' if settings.regression else 'classes'}"), *stops),
        grows and empty and t(f"conventions.empty.{settings.empty_branches}"),
        grows and view.has_zero_gain and t(f"conventions.zero_gain.{settings.zero_gain}"),
        grows and working.first_tree.pruning and t(f"conventions.prune.{settings.prune}"),
        t.paragraph(
            _takes_logarithms(view, paper) and t("conventions.log", base=settings.log_base),
            figures and t("paper.digits", n=settings.digits),
        ),
        names_splits and any(spellings) and t.paragraph(t("paper.write.lead"), *spellings),
    ]
    stated = [rule for rule in found if isinstance(rule, Markup) and rule]
    return Flow([bullets(stated), *(method(view, paper.drawn) if grows else ())] if stated else [])


def _takes_logarithms(view: SolutionView, paper: Paper) -> bool:
    return view.settings.measure == "entropy" and Needs.MEASURING in paper.needs


def logarithms(view: SolutionView, paper: Paper, columns: int) -> Flow:
    """Every count that the table can give, so that the list hints at nothing, and any others that are asked for."""
    settings, log = view.settings, view.notation.log
    if not _takes_logarithms(view, paper):
        return Flow()
    needed = set(range(2, min(int(view.dataset.total), _EVERY_LOGARITHM_TO) + 1))
    pending: list[Quantity] = [ask.quantity for ask in paper.asks.values() if ask.quantity]
    while pending:
        quantity = pending.pop()
        pending += quantity.operands
        if isinstance(quantity, Entropy):
            needed |= {*quantity.counts, sum(quantity.counts)} - {0, 1}
    flow = Flow([view.t("paper.logarithms", rule=inline(rf"{log} \frac{{m}}{{n}} = {log} m - {log} n"))])
    columns = ceil(len(needed) / ceil(len(needed) / columns)) if needed else 1
    for start in range(0, len(needed), columns):
        numbers = sorted(needed)[start : start + columns]
        values = (fixed(table_logarithm(n, settings.log_base, settings.digits), settings.digits + 1) for n in numbers)
        flow.append(Table([inline("n"), *numbers], [False, *[True] * len(numbers)], [[inline(f"{log} n"), *values]]))
    return flow
