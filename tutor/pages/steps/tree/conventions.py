"""The conventions of the working. A hand-out states only its rounding, and any other where it decides something."""

from markupsafe import Markup

from tutor.dataset import decimal_text
from tutor.document.steps import ContentsEntry, Step, bullets
from tutor.pages.steps.view import SolutionView


def choosing_rule(view: SolutionView) -> Markup:
    t, settings = view.t, view.settings
    return t.paragraph(
        t("conventions.least" if view.minimises else "conventions.choose"),
        settings.by_ratio and t("conventions.leaders"),
        settings.average_gain and t("conventions.average"),
    )


def tie_rule(view: SolutionView) -> Markup:
    t, settings = view.t, view.settings
    prefer = settings.prefer and t("conventions.prefer", names=t.quoted(settings.prefer))
    return t.paragraph(prefer, t("conventions.ties"), not settings.regression and t("conventions.vote"))


def least_branch(view: SolutionView) -> Markup | None:
    least = view.settings.min_leaf
    return view.t("conventions.min_leaf", n=decimal_text(least)) if least else None


def empty_rule(view: SolutionView) -> Markup:
    rule = view.settings.empty_branches
    return view.t(f"conventions.empty.{'mean' if rule == 'keep' and view.settings.regression else rule}")


def growing_rules(view: SolutionView) -> list[Markup]:
    """What anyone needs in order to get the same tree. An exam paper states them too."""
    t, settings = view.t, view.settings
    rules = [
        choosing_rule(view),
        view.has_categories and t(f"conventions.splits.{settings.splits}"),
        (view.has_numbers or settings.splits == "onehot") and t(f"conventions.thresholds.{settings.thresholds}"),
        view.has_missing and t("conventions.missing"),
        tie_rule(view),
        t.paragraph(
            t("conventions.stop"),
            settings.max_depth is not None and t("conventions.max_depth", n=settings.max_depth),
            settings.min_rows and t("conventions.min_rows", n=settings.min_rows),
            least_branch(view),
            settings.min_impurity and t("conventions.min_impurity", least=decimal_text(settings.min_impurity)),
            settings.min_gain and t("conventions.min_gain", least=decimal_text(settings.min_gain)),
        ),
    ]
    return [rule for rule in rules if rule]


def rounding(view: SolutionView) -> Markup:
    t, settings = view.t, view.settings
    # Where only the remainder is compared, `totals` carries nothing.
    mode = "exact" if view.minimises and settings.rounding == "totals" else settings.rounding
    return t.paragraph(
        t("conventions.digits", n=settings.digits),
        t(f"conventions.rounding.{mode}"),
        view.has_long_weights and t("conventions.long_weights"),
    )


def conventions(view: SolutionView) -> Step:
    t, settings = view.t, view.settings
    empty = "empty" in view.stops() or settings.empty_branches == "drop"
    rules = [
        empty_rule(view) if empty else None,
        t(f"conventions.zero_gain.{settings.zero_gain}") if view.has_zero_gain else None,
        t(f"conventions.prune.{settings.prune}") if view.tree.pruning else None,
        t.paragraph(settings.measure == "entropy" and t("conventions.log", base=settings.log_base), rounding(view)),
    ]
    entry = ContentsEntry(0, t("conventions.heading"))
    return Step("conventions", "conventions", entry=entry, rules=bullets([*growing_rules(view), *rules]))
