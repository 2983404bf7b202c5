"""What a page says where the user's tree, and not the method, has decided."""

from dataclasses import replace

from markupsafe import Markup

from tutor.calculator.tree.choice import compare_scores
from tutor.calculator.tree.node import Node
from tutor.document.maths import decimals
from tutor.pages.steps.tree.comparison import Comparison
from tutor.pages.steps.view import SolutionView


def lead_key(view: SolutionView) -> str:
    root = view.tree.worked_root
    if not root.given:
        return "solution.lead"
    return "given.lead_root" if root.children and not any(child.given for child in root.children) else "given.lead"


def verdict(view: SolutionView, comparison: Comparison) -> Markup:
    """What would have won."""
    t, best, own = view.t, comparison.choice.best, comparison.winner
    facts = {"names": t.quoted((candidate.split for candidate in best), view.plan.items), "n": len(best)}
    if not comparison.node.dictated:
        return t("given.would_win", **facts)
    test = t("given.test", test=t.quoted([own.candidate.split]))
    if own.candidate.index in (candidate.index for candidate in best):
        return t.paragraph(test, t("given.tied" if best[1:] else "given.best"))
    winner = comparison.trial(comparison.choice.winner)
    mine, theirs = comparison.judged(own), comparison.judged(winner)
    if (
        compare_scores(own.candidate, winner.candidate) >= 0
    ):  # it is of another kind than the method's, or the average gain keeps it out
        return t.paragraph(test, t("given.barred", **facts))
    figures = [mine.shown, theirs.shown]
    if mine.printed == theirs.printed or (mine.printed > theirs.printed) != view.minimises:
        digits = view.settings.digits + comparison.places_to_part([winner])
        figures = [decimals.rounded(score.number, digits)[1] for score in (mine, theirs)]
    return t.paragraph(test, t("given.rival", own=figures[0], best=figures[1], **facts))


def ending(view: SolutionView, node: Node) -> Markup:
    """For a test that does not part its rows, or a leaf that goes against them."""
    t = view.t
    if node.chosen:
        return t("given.idle", test=node.chosen.split)
    natural = replace(node, outcome=None)
    against = node.sample.rows and not view.tied_classes(natural.votes)
    return t.paragraph(
        t("given.outcome", outcome=view.outcome(node.prediction)),
        against and t("given.against", outcome=view.outcome(natural.prediction)),
    )
