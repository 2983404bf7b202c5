"""What J48 does at a node that the textbooks' C4.5 does not. Each rule is stated where it comes into play."""

from collections import defaultdict

from markupsafe import Markup

from tutor.calculator.tree.admissible import least_on_a_side
from tutor.calculator.tree.choice import choose
from tutor.calculator.tree.j48 import WekaChoice
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.scan import scans
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.pages.steps.tree.candidate import working
from tutor.pages.steps.tree.comparison import Comparison
from tutor.pages.steps.view import SolutionView


def passed_over(view: SolutionView, node: Node) -> Markup:
    """The splits that are not admissible."""
    t, most = view.t, view.plan.items
    admitted = {scan.split(0).source: len(scan.tallies) for scan in scans(node.sample)}
    lopsided, close, left = [], [], defaultdict(list)
    for scan in scans(node.sample, every=True):
        source, cuts = scan.split(0).source, len(scan.tallies)
        if (kept := admitted.get(source, 0)) == cuts:
            continue
        if not source.column.numeric:
            lopsided.append(source.column.name)
            continue
        least = least_on_a_side(node.sample, scan.known)
        heavy = sum(min(map(node.sample.weight_of, sides)) >= least for sides in scan.tallies)
        name = source.column.name
        if heavy < cuts:
            left[decimals.weight(least)].append(
                t("j48.left" if heavy else "j48.none_left", n=heavy, cuts=cuts, name=name)
            )
        if kept < heavy:
            close.append(t("j48.close", n=heavy - kept, name=name))
    return t.paragraph(
        lopsided and t("j48.lopsided", names=t.quoted(lopsided, most)),
        *(t("j48.cuts", least=least, left=t.join(columns, "clauses", most)) for least, columns in left.items()),
        *close[:most],
    )


def filters(view: SolutionView, comparison: Comparison) -> list[object]:
    """The charge for cuts, and the average."""
    t, choice, most = view.t, comparison.choice, view.plan.items
    assert isinstance(choice, WekaChoice)
    leaders = {tie[0].index for tie in choice.column_bests}
    derived = {trial.candidate.index for trial in view.derived(comparison)}
    charged = [x for x in comparison.trials if "net_gain" in x.scores and x.candidate.index in leaders]
    lines = [trial.scores["net_gain"] for trial in charged if trial.candidate.index not in derived]
    spent, many = (t.quoted((c.feature for c in group), most) for group in (choice.spent, choice.many_valued))
    parts: list[object] = [t("j48.charge"), working(view, lines)] if lines else []
    parts.append(t.paragraph(spent and t("j48.spent", names=spent), many and t("j48.many", names=many)))
    if not (average := choice.average):
        return parts
    competing = [tie[0] for tie in choice.competing]
    below = [tie[0].split for tie in choice.column_bests if tie[0] not in (*competing, *choice.spent)]
    spared = [c.split for c in competing if c.net_gain.number.compare(average.number) < 0]
    if below or spared:
        name = view.notation.symbol("gain").rpartition("(")[0]
        chain = Chain(rf"\overline{{{name}}}", average, tuple(Chain("gain", gain) for gain in average.parts))
        outcome = t.paragraph(
            spared and t("j48.spared", names=t.quoted(spared, most)),
            below and t("choice.below", names=t.quoted(below, most)),
        )
        parts += [t("choice.average"), working(view, [chain]), outcome]
    return parts


def textbook(view: SolutionView, comparison: Comparison) -> Markup | None:
    """What C4.5 would do instead."""
    theirs, ours = choose(comparison.node.sample), comparison.node.chosen
    if not theirs or theirs.gains_nothing:
        return view.t("j48.textbook_stops") if ours else None
    if ours and ours.split in (candidate.split for candidate in theirs.best):
        return None
    return view.t("j48.textbook", test=theirs.winner.split)
