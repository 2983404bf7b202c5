"""What a question's reader must be told of the pruning rule or of boosting, so that there is one right answer."""

from markupsafe import Markup

from tutor.calculator.numbers.exact import fixed, round_half_up
from tutor.calculator.pruning.chi_square import ChiSquare, critical_value
from tutor.calculator.pruning.cost_complexity import Path
from tutor.calculator.pruning.rule import Pass
from tutor.dataset import decimal_text
from tutor.document.blocks import Table
from tutor.document.steps import Flow
from tutor.pages.steps import curve
from tutor.pages.steps.models import ensemble_steps
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.view import SolutionView

_MOST_FREEDOM = 10


def has_empty_leaves(view: SolutionView, drawn: bool) -> bool:
    """On a drawn table, whether it might, so that all variants read alike."""
    if drawn:
        return view.settings.splits == "multiway" and any(column.categories[2:] for column in view.dataset.features)
    return "empty" in view.stops()


def method(view: SolutionView, drawn: bool = False) -> Flow:
    """Empty for a plain tree, and for pruning on a validation table, which takes one sentence."""
    working = view.working
    if working.ensemble:
        return ensemble_steps(view, working.ensemble).stated()
    if working.curve:
        return Flow([curve.method(view, working.curve)])
    return Flow(_rule(view, made, drawn) for made in working.first_tree.passes)


def _rule(view: SolutionView, made: Pass, drawn: bool) -> Flow:
    t, settings = view.t, view.settings
    costs, ending = Costs(view, made.rule), None
    if isinstance(made, Path) and settings.alpha is not None:
        ending = t("paper.rule.given", alpha=decimal_text(settings.alpha))
    elif isinstance(made, Path) and made.chosen is not None:
        ending = t.paragraph(t("paper.rule.validated"), costs.say("tied"))
    empty = has_empty_leaves(view, drawn) and made.rule.costs_trees and t("paper.rule.empty")
    table = _critical_values(view) if isinstance(made.rule, ChiSquare) else None
    return Flow(
        [costs.say("about"), Markup(costs.tex("formula")), t.paragraph(costs.say("order"), ending, empty), table]
    )


def _critical_values(view: SolutionView) -> Flow:
    """For every number of degrees of freedom that the columns allow, so that the list hints at nothing."""
    t, settings, dataset = view.t, view.settings, view.dataset
    branches = max(2, *(len(column.categories) * (settings.splits == "multiway") for column in dataset.features))
    most = min((branches - 1) * (len(dataset.target.categories) - 1), _MOST_FREEDOM)
    used = (getattr(decision, "freedom", 0) for decision in view.tree.passes[-1].decisions)
    freedoms = sorted({*range(1, most + 1), *used} - {0})
    assert settings.significance
    values = (round_half_up(critical_value(n, settings.significance), settings.digits) for n in freedoms)
    row = [t("rule.chi-square.column.as_subtree"), *(fixed(value, settings.digits) for value in values)]
    table = Table([t("paper.rule.freedom"), *freedoms], [False] + [True] * len(freedoms), [row])
    return Flow([t("paper.rule.chi"), table])
