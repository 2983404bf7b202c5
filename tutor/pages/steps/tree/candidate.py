"""One candidate, worked."""

from collections.abc import Iterable

from markupsafe import Markup

from tutor.calculator.numbers.quantities import SquaredError
from tutor.calculator.tree.splits import Split
from tutor.document.blocks import Table
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import display, inline
from tutor.document.steps import Flow, Step
from tutor.pages.steps.tree.comparison import Side, Trial
from tutor.pages.steps.view import SolutionView


def working(view: SolutionView, chains: Iterable[Chain], exact: Iterable[Chain] | None = None) -> Flow:
    """The lines, and then exact forms: of those in `exact`, or of all if the page prints every one."""
    chains = list(chains)
    return Flow([display([chain.row for chain in chains]), exact_forms(view, chains if view.plan.exact else exact)])


def exact_forms(view: SolutionView, chains: Iterable[Chain] | None) -> Flow | None:
    rows = [row for chain in chains or () if (row := chain.exact_row)]
    return Flow([view.t("candidate.exact"), display(rows)]) if rows else None


def stand_in(view: SolutionView, split: Split) -> Markup | None:
    """What a test's symbol means, unless the table's step has said so."""
    notation, pair = view.notation, view.notation.stand_in(split)
    if not pair or (notation.numbers_features and pair[0] == notation.feature_symbol(split.source.position)):
        return None
    return view.t("candidate.stands_for", symbol=inline(pair[0]), name=pair[1])


def branch_table(view: SolutionView, trial: Trial) -> Step:
    t, sample, most = view.t, trial.candidate.sample, view.plan.items
    classes = view.classes_at(sample)

    def cells(side: Side) -> list[str]:
        branch, error = side.branch, side.branch.impurity
        if not isinstance(error, SquaredError):
            return [view.weight(branch.counts[name]) for name in classes]
        mean = error.mean.shown if branch.weight else "—"
        return [view.weight(branch.weight), decimals.amount(error.sum_y), decimals.amount(error.sum_squares), mean]

    def name(side: Side) -> object:
        """A symbol that holds the category's name needs no explaining."""
        spelt = rf"\text{{{side.branch.label}}}" in side.name or side.name not in formulas
        return side.branch.label if spelt else t("candidate.side", name=inline(side.name), label=side.branch.label)

    formulas = " ".join(chain.name for chain in trial.impurities)
    y = t.plain("candidate.y")
    sums = [inline(tex) for tex in ("n", rf"\sum {y}", rf"\sum {y}^2", rf"\bar {y}")]
    columns = [*map(view.class_name, classes)] or sums
    rows = [[name(side), view.row_list(sample, side.places), *cells(side)] for side in trial.sides[:most]]
    table = Table(
        [trial.candidate.feature, t("candidate.rows"), *columns], [False, False] + [True] * len(columns), rows
    )
    rest = len(trial.sides[most:])
    return Step("rows", table=table, cut=t("candidate.more_branches", n=rest) if rest else None)


def about_candidate(view: SolutionView, trial: Trial) -> Markup:
    """What its working needs said first, if anything."""
    t, candidate, sample = view.t, trial.candidate, trial.candidate.sample
    known, whole = candidate.known.weight, sample.weight_of(sample.tally)
    missing = candidate.has_missing and t(
        "candidate.missing",
        rows=view.row_list(sample, trial.unknown),
        known=inline(trial.scored_on),
        weight=view.weight(known),  # a teacher's wording file may have these two in place of rho
        total=view.weight(whole),
        rho=inline(rf"\rho {decimals.share_ending(known, whole)}"),
    )
    charged = "net_gain" in trial.scores and not view.plan.thorough and t("j48.charged", n=candidate.cuts)
    return t.paragraph(stand_in(view, candidate.split), missing, charged)


def derivation(view: SolutionView, trial: Trial, lead: Markup | None = None, id: str = "", exact: bool = False) -> Step:
    """`exact` adds the exact form of the score."""
    return Step(
        "candidate",
        id,
        "candidate",
        lead=view.t.paragraph(lead, about_candidate(view, trial)),
        branches=branch_table(view, trial),
        working=working(view, trial.working(view.plan.items), [trial.score] * exact),
    )
