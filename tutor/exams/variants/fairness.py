"""What makes a table unfair to work by hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice
from tutor.calculator.tree.node import Node, Stop
from tutor.exams.paper.giveaways import shared_answers
from tutor.exams.paper.paper import Paper
from tutor.exams.questions.split import tied_for_best
from tutor.exams.tolerance.costs import close_calls
from tutor.exams.tolerance.ranges import honest
from tutor.messages import Message

_MOST_NAMED = 12


def flaws(root: Node, shortcuts: bool = True) -> Iterator[Message]:
    """The cheap checks come first, since a search stops at the first flaw."""
    nodes = list(root.walk())
    for node in nodes:
        if node.choice and node.choice.gains_nothing:
            yield Message("fairness.zero_gain", rows=_some(node.rows))
        if node.choice and (rivals := _differing(node.choice.winner, tied_for_best(node.choice))):
            yield Message("fairness.tie", rows=_some(node.rows), splits=_names(node.choice.winner, *rivals))
    yield from (Message("fairness.contradiction", rows=_some(rows)) for rows in _contradictions(root))
    for node in nodes:
        if not node.children and node.votes.count(max(node.votes)) > 1:
            voters = [root.rows[row] for row in node.voters.rows]
            yield Message("fairness.tied_vote" if node.rows else "fairness.empty_leaf", rows=_some(voters))
    for node in nodes:
        if node.choice and (rivals := _could_win(node, node.choice, shortcuts)):
            yield Message("fairness.close_call", rows=_some(node.rows), splits=_names(node.choice.winner, *rivals))
    settings = root.sample.problem.settings
    for node in nodes if settings.min_impurity or settings.min_gain else ():
        limits: list[tuple[Fraction | None, Quantity]]
        limits = [(settings.min_impurity, node.impurity)] if node.sample.rows else []
        limits += [(settings.min_gain, node.choice.winner.score)] if node.choice else []
        if any(least and x.number.rational != least and least in honest(x, shortcuts) for least, x in limits):
            yield Message("fairness.close_stop", rows=_some(node.rows))


def node_flaws(node: Node, shortcuts: bool = True) -> Iterator[Message]:
    """Of the choice at one node, which need not be the tree's."""
    if not (choice := node.choice):
        return
    if choice.gains_nothing:
        yield Message("fairness.zero_gain", rows=_some(node.rows))
    if rivals := _differing(choice.winner, tied_for_best(choice)):
        yield Message("fairness.tie", rows=_some(node.rows), splits=_names(choice.winner, *rivals))
    if rivals := _could_win(node, choice, shortcuts):
        yield Message("fairness.close_call", rows=_some(node.rows), splits=_names(choice.winner, *rivals))


def paper_flaws(paper: Paper, shortcuts: bool = True) -> Iterator[Message]:
    """Of what it asks, the tree as grown aside."""
    yield from paper.flaws()
    yield from shared_answers(paper)
    for item in paper.items:
        if item.ask.asks == "split":
            yield from node_flaws(item.ask.node, shortcuts)
        elif item.ask.of == "unpruned" and item.ask.node is not paper.working.first_tree.worked_root:
            yield from flaws(item.ask.node, shortcuts)
    for decision in paper.working.first_tree.pruning.decisions if paper.working.first_tree.pruning else ():
        if decision.node.votes.count(max(decision.node.votes)) > 1:
            yield Message("fairness.tied_vote", rows=_some(decision.node.rows))
    for made in paper.working.first_tree.passes:
        yield from (Message("fairness.close_cut", rows=_some(node.rows)) for node in close_calls(made))
        for leaf in made.after.walk():
            if leaf.stop is Stop.PRUNED and leaf.votes.count(max(leaf.votes)) > 1:
                yield Message("fairness.tied_vote", rows=_some(leaf.rows))
    if model := paper.working.ensemble:
        last = max((item.ask.round or len(model.roots) for item in paper.items if item.ask.asks != "text"), default=0)
        for number, root in enumerate(model.roots[1:last], start=2):
            yield from (Message("fairness.in_round", n=number, flaw=flaw) for flaw in flaws(root, shortcuts))


def harmless_ties(root: Node) -> Iterator[Message]:
    """The tied splits part the rows alike. Variants may have these."""
    for node in root.walk():
        if node.chosen and node.tied and not _differing(node.chosen, list(node.tied)):
            yield Message("fairness.harmless_tie", rows=_some(node.rows), splits=_names(node.chosen, *node.tied))


def _some(names: Sequence[str]) -> list[str]:
    return [*names[:_MOST_NAMED], *["…"] * bool(names[_MOST_NAMED:])]


def _names(*candidates: Candidate) -> list[str]:
    return _some([Message("fairness.split", test=str(candidate.split)) for candidate in candidates])


def _differing(winner: Candidate, others: list[Candidate]) -> list[Candidate]:
    return [other for other in others if other is not winner and other.partition() != winner.partition()]


def _contradictions(root: Node) -> list[tuple[str, ...]]:
    problem = root.sample.problem
    if problem.settings.regression:  # a leaf just averages such rows
        return []
    alike: dict[tuple[int, ...], list[int]] = {}
    for row, codes in enumerate(zip(*(feature.codes for feature in problem.features), strict=True)):
        alike.setdefault(codes, []).append(row)
    dataset = problem.dataset
    mixed = (rows for rows in alike.values() if len({dataset.target.values[row] for row in rows}) > 1)
    return [tuple(dataset.labels[row] for row in rows) for rows in mixed]


def _may_reach(challenger: Quantity, holder: Quantity, shortcuts: bool) -> bool:
    """Whether honest rounding can make the challenger look as large as the holder."""
    # No range is this wide, so most pairs need none worked out.
    slack = (12 + 4 * len(challenger.operands)) * 4 * 10.0**-holder.settings.digits
    hopeless = not holder.settings.by_ratio and challenger.value + slack < holder.value
    return not hopeless and honest(challenger, shortcuts).high >= honest(holder, shortcuts).low


def _could_win(node: Node, choice: SplitChoice, shortcuts: bool) -> list[Candidate]:
    """The candidates, tied ones aside, that honest rounding could put first."""
    winner, may_reach = choice.winner, partial(_may_reach, shortcuts=shortcuts)
    tied = {candidate.index for candidate in tied_for_best(choice)}
    rivals = [candidate for candidate in node.candidates if candidate.index not in tied]
    if not winner.gain_ratio:
        return _differing(winner, [rival for rival in rivals if may_reach(rival.gain, winner.gain)])

    leaders = {(tie[0].split.source, tie[0].feature): tie[0] for tie in choice.column_bests}
    unsure = choice.average and len(choice.best) < len(leaders) and may_reach(choice.average, winner.gain)

    def could_win(rival: Candidate) -> bool:
        leader = leaders[rival.split.source, rival.feature]
        if not may_reach(rival.gain, leader.gain):
            return False
        if leader.index in tied or unsure:
            return True
        passes = not choice.average or may_reach(rival.gain, choice.average)
        return passes and may_reach(rival.score, winner.score)

    return _differing(winner, list(filter(could_win, rivals)))
