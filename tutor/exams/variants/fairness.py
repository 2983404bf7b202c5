"""What makes a table unfair to work by hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.choice import SplitChoice
from tutor.calculator.tree.node import Node
from tutor.exams.paper.candidates import tied_for_best
from tutor.exams.tolerance.ranges import honest
from tutor.messages import Message

_MOST_NAMED = 12


def flaws(root: Node, depth: int | None = None) -> Iterator[Message]:
    """Of the tree, or of its nodes above this depth. The cheap checks come first, since a search stops at one."""
    nodes = [node for node in root.walk() if not node.given and (depth is None or node.depth < depth)]
    for node in nodes:
        if node.choice and node.choice.gains_nothing and node.choice.winner.gain.number.sign < 0:
            continue  # XGBoost's λ makes a leaf of it, plainly and whichever split is best
        if node.choice and node.choice.gains_nothing:
            yield Message("fairness.zero_gain", rows=some(node.rows))
        if node.choice and (rivals := _differing(node.choice.winner, tied_for_best(node.choice))):
            yield Message("fairness.tie", rows=some(node.rows), splits=_names(node.choice.winner, *rivals))
    yield from (Message("fairness.contradiction", rows=some(rows)) for rows in _contradictions(root) if nodes)
    for node in nodes:
        if not node.children and node.votes.count(max(node.votes)) > 1:
            voters = [root.sample.problem.dataset.labels[row] for row in node.voters.rows]
            yield Message("fairness.tied_vote" if node.rows else "fairness.empty_leaf", rows=some(voters))
    for node in nodes:
        if node.choice and (rivals := _could_win(node, node.choice)):
            yield Message("fairness.close_call", rows=some(node.rows), splits=_names(node.choice.winner, *rivals))
    settings = root.sample.problem.settings
    for node in nodes if settings.min_impurity or settings.min_gain else ():
        limits: list[tuple[Fraction | None, Quantity]]
        limits = [(settings.min_impurity, node.impurity)] if node.sample.rows else []
        limits += [(settings.min_gain, node.choice.winner.score)] if node.choice else []
        if any(least and x.number.rational != least and least in honest(x) for least, x in limits):
            yield Message("fairness.close_stop", rows=some(node.rows))


def node_flaws(node: Node) -> Iterator[Message]:
    """Of the choice at one node, which need not be the tree's."""
    if not (choice := node.choice):
        return
    if choice.gains_nothing:
        yield Message("fairness.zero_gain", rows=some(node.rows))
    if rivals := _differing(choice.winner, tied_for_best(choice)):
        yield Message("fairness.tie", rows=some(node.rows), splits=_names(choice.winner, *rivals))
    if rivals := _could_win(node, choice):
        yield Message("fairness.close_call", rows=some(node.rows), splits=_names(choice.winner, *rivals))


def harmless_ties(root: Node) -> Iterator[Message]:
    """The tied splits part the rows alike. Variants may have these."""
    for node in root.walk():
        if node.chosen and node.tied and not node.given and not _differing(node.chosen, list(node.tied)):
            yield Message("fairness.harmless_tie", rows=some(node.rows), splits=_names(node.chosen, *node.tied))


def some(names: Sequence[str]) -> list[str]:
    return [*names[:_MOST_NAMED], *["…"] * bool(names[_MOST_NAMED:])]


def _names(*candidates: Candidate) -> list[str]:
    return some([Message("fairness.split", test=str(candidate.split)) for candidate in candidates])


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


def _may_reach(challenger: Quantity, holder: Quantity) -> bool:
    """Whether honest rounding can make the challenger look as large as the holder."""
    # No range is this wide, so most pairs need none worked out.
    slack = (12 + 4 * len(challenger.operands)) * 4 * 10.0**-holder.settings.digits
    hopeless = not holder.settings.by_ratio and challenger.value + slack < holder.value
    return not hopeless and honest(challenger).high >= honest(holder).low


def _could_win(node: Node, choice: SplitChoice) -> list[Candidate]:
    """The candidates, tied ones aside, that honest rounding could put first."""
    winner = choice.winner
    tied = {candidate.index for candidate in tied_for_best(choice)}
    rivals = [candidate for candidate in node.candidates if candidate.index not in tied]
    if not winner.gain_ratio:
        return _differing(winner, [rival for rival in rivals if _may_reach(rival.gain, winner.gain)])

    leaders = {(tie[0].split.source, tie[0].feature): tie[0] for tie in choice.column_bests}
    unsure = choice.average and len(choice.best) < len(leaders) and _may_reach(choice.average, winner.gain)

    def could_win(rival: Candidate) -> bool:
        leader = leaders[rival.split.source, rival.feature]
        if not _may_reach(rival.gain, leader.gain):
            return False
        if leader.index in tied or unsure:
            return True
        passes = not choice.average or _may_reach(rival.gain, choice.average)
        return passes and _may_reach(rival.score, winner.score)

    return _differing(winner, list(filter(could_win, rivals)))
