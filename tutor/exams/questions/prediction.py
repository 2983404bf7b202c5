"""The class of a new row, which should be the same under every tied tree."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

from markupsafe import Markup

from tutor.calculator.ensembles.boosting import Vote
from tutor.calculator.ensembles.forest import ForestVote
from tutor.calculator.ensembles.gradient import BoostedScores
from tutor.calculator.evaluation import Evaluation
from tutor.calculator.tree import splits
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.grow import decide
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import TreeEvaluation, Turn, walk
from tutor.calculator.tree.problem import Sample
from tutor.dataset import Column, Rows, Value
from tutor.document.maths import decimals
from tutor.document.maths.latex import inline
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, Class, Number, read_decimal
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.candidates import between, tied_for_best
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import ENSEMBLES, MOST_LISTED, Asks, Credit, Effort, Needs, Page, TableAsk
from tutor.exams.questions.models.boosting_round import BoostingRound, drift
from tutor.exams.questions.models.in_parts import AskInParts
from tutor.exams.questions.split import BestSplit
from tutor.exams.questions.tree import WholeTree
from tutor.exams.tolerance.replay import mean_by_hand, predicted_score, reach
from tutor.messages import Message

DRAWN = "\0drawn"
"""The name of test rows that were drawn for a variant. They are shown with their classes, so none is predicted."""
_TRIES = 40
_MOST_NODES = 500


@dataclass(frozen=True, eq=False, kw_only=True)
class Prediction(TableAsk):
    predicted: Evaluation
    """Of one row."""

    name = "prediction"
    keys = ("row",)
    needs = Needs.THE_TREE
    models = ENSEMBLES

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        working, given = lookup.working, lookup.working.predicted
        if request.row is not None:
            rows = [_typed_row(request, lookup)]
        elif given and given.rows.name != DRAWN:
            rows = [_one_row(given.rows, row) for row in range(len(given.rows))]
        else:
            rows = [new_row(working.first_tree.root, lookup.random)]
        return [cls(node=working.first_tree.root, predicted=working.model.predict(row)) for row in rows]

    @property
    def _is_combined(self) -> bool:
        return not isinstance(self.predicted, TreeEvaluation)

    def _figure(self, value: Fraction) -> Number:
        predicted, digits = self.predicted, self.node.sample.problem.settings.digits
        if isinstance(predicted, BoostedScores):
            within = reach(value, digits, lambda hand: [predicted_score(predicted.model, predicted.rows, hand)])
            unshrunk = predicted.model.start.number.rational_part + sum(tree[0] for tree in predicted.outputs)
            return Number.reaching(value, within, digits, {"no-rate": unshrunk})
        if isinstance(predicted, ForestVote):
            outputs = [end.votes[0] for end in predicted.ballots[0].ends.values()]
            return Number.reaching(value, reach(value, digits, lambda hand: [mean_by_hand(outputs, hand)]), digits, {})
        rounds = len(predicted.boosting.rounds) if isinstance(predicted, Vote) else 0
        return Number.within(value, Fraction(drift(rounds)), digits, {})

    def answer(self, paper: Asks) -> Answer:
        if isinstance(value := self.predicted.predictions[0], Fraction):
            return self._figure(value)
        target = self.predicted.training.target
        tied = [] if self._is_combined else possible_classes(self.node, self.predicted.rows)
        if isinstance(self.predicted, BoostedScores) and 0 in self._figure(self.predicted.scores[0]).range:
            tied = list(target.categories)
        accepted = tuple(dict.fromkeys([value, *tied]))
        return Class(shown=value, choices=target.categories, accepted=accepted, target=target.name)

    def effort(self, paper: Asks) -> Effort:
        grown = any(isinstance(other, WholeTree | BestSplit | BoostingRound | AskInParts) for other in paper.values())
        return Effort(1, 1) if grown else Effort(4, 16)

    def facts(self) -> dict[str, Any]:
        return {"row": {column.name: decimals.cell(column.values[0]) for column in self.predicted.rows.features}}

    @property
    def other_rows(self) -> Mapping[str, Rows]:
        return {"new": self.predicted.rows}

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        if isinstance(answer, Class) and len(answer.accepted) > 1:
            yield Message("fairness.ambiguous_row", question=id)

    def prompt(self, page: Page) -> Markup:
        regression = self.node.sample.problem.settings.regression
        which = "boosted" if self._is_combined else regression and "number"
        key = f"paper.ask_prediction.{which}" if which else "paper.ask.prediction"
        return page.say(key, self, row=_cells(self.facts()["row"], page.t))

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        if isinstance(vote := self.predicted, ForestVote):
            digits = self.node.sample.problem.settings.digits
            values = page.t.join(decimals.about(end.prediction, digits) for end in vote.ballots[0].ends.values())
            return [Credit(page.t("key.step.outputs_of_trees", values=values))]
        if isinstance(vote, Vote | BoostedScores):
            score = inline(f"f(x) {decimals.ending(vote.scores[0], self.node.sample.problem.settings.digits)}")
            return [Credit(page.t("key.step.vote", score=score))]
        turns = [step for step in walk(self.node, self.predicted.rows, 0).steps if step.branch is not None]
        path = (step.node.chosen.split.condition(step.branch or 0) for step in turns if step.node.chosen)
        return [Credit(page.t("key.step.path", path=page.t.join(path, "and", MOST_LISTED)))] if turns else []

    @classmethod
    def subject(cls, question: Question, t: Wording) -> str | None:
        return _cells(question.row, t)

    @classmethod
    def which(cls, question: Question, t: Wording) -> Markup | None:
        return t("paper.the_row", row=_cells(question.row, t))


def _cells(row: Mapping[str, str], t: Wording) -> str:
    return t.plain("join.clauses").join(f"{column} = {value}" for column, value in row.items())


def _one_row(rows: Rows, row: int) -> Rows:
    columns = tuple(replace(column, values=(column.values[row],)) for column in rows.features)
    return Rows(rows.name, (rows.labels[row],), rows.label_column, columns, None)


def _typed_row(request: Request, lookup: Lookup) -> Rows:
    cells = {lookup.feature_name(request, "row", name): text for name, text in (request.row or {}).items()}
    columns = []
    for column in lookup.working.dataset.features:
        text = cells.get(column.name, "")
        value: Value = read_decimal(text) if column.numeric else None
        if text not in ("", "?") and not column.numeric:
            value = lookup.category(request, "row", text, column.categories)
        if value is None and text != "?":
            raise UnaskableError(request, "row", Message("asking.no_cell", name=column.name))
        columns.append(replace(column, values=(value,)))
    return Rows("new", ("x",), None, tuple(columns), None)


def possible_classes(root: Node, row: Rows, any_cut: bool = True) -> list[str]:
    """What the first row could be predicted as, however ties are broken and, with `any_cut`, tests are written."""
    classes = root.sample.problem.dataset.target.categories
    found = {str(walk(root, row, 0).prediction)}
    if (
        not classes
        or root.sample.problem.settings.prune != "none"
        or root.given
        or any(c.has_missing for c in row.features)
    ):
        return list(found)  # the paper's conventions settle these
    seen: set[object] = set()
    pending = [(root.sample, 0)]

    def vote(sample: Sample) -> None:
        found.update(name for name, count in zip(classes, sample.tally, strict=True) if count == max(sample.tally))

    while pending:
        sample, depth = pending.pop()
        if len(seen) > _MOST_NODES:
            return list(classes)
        choice, stop = (root.choice, root.stop) if depth == 0 else decide(sample, depth)
        if stop or not choice:
            vote(sample)
            continue
        for candidate in tied_for_best(choice):
            value = row.features[candidate.split.source.position].values[0]
            assert value is not None
            free = any_cut and _goes_either_way(candidate, value)
            for side in (0, 1) if free else (candidate.split.branch_of(value),):
                child = None if side is None else candidate.divide()[side]
                if not child or not child.rows:
                    vote(sample)
                elif (child.rows, child.weights, depth) not in seen:
                    seen.add((child.rows, child.weights, depth))
                    pending.append((child, depth + 1))
    return [name for name in classes if name in found]


def _goes_either_way(candidate: Candidate, value: Fraction | str) -> bool:
    """Whether two tests that part the node's rows as this one does can disagree about the value."""
    if isinstance(value, Fraction):
        low, high = between(candidate)
        return low < value < high
    values = candidate.split.source.column.values
    return candidate.split.kind is splits.SplitKind.SUBSET and all(
        values[row] != value for row in candidate.sample.rows
    )


def new_row(root: Node, random: Random) -> Rows:
    """By preference one that the table does not have, and that passes two tests on its way to a leaf with rows."""
    dataset = root.sample.problem.dataset
    old = set(zip(*(column.values for column in dataset.features), strict=True))
    drawn = dict.fromkeys(tuple(random.choice(column.distinct) for column in dataset.features) for _ in range(_TRIES))

    if old.issuperset(drawn):  # as with one numeric column, all of whose values are in the table
        drawn = dict.fromkeys(tuple(map(_beside, dataset.features, values)) for values in drawn)

    def as_rows(values: tuple[Value, ...]) -> Rows:
        columns = (column.with_values((value,)) for column, value in zip(dataset.features, values, strict=True))
        return Rows("new", ("x",), None, tuple(columns), None)

    def dullness(values: tuple[Value, ...]) -> tuple[bool, bool, bool]:
        *_, end = walk(root, as_rows(values), 0).steps
        return values in old, end.turn is not Turn.LEAF or not end.node.sample.rows, end.node.depth < 2

    def ranked() -> Iterator[Rows]:
        """Usually one of the first will do, and the rest need not be walked."""
        yield from (as_rows(values) for values in drawn if not any(dullness(values)))
        yield from map(as_rows, sorted(drawn, key=dullness))

    return next((row for row in ranked() if len(possible_classes(root, row)) == 1), None) or next(ranked())


def _beside(column: Column, value: Fraction | str) -> Fraction | str:
    """A number a little above this one, and below the next cut point."""
    numbers = sorted(x for x in column.distinct if isinstance(x, Fraction))
    return (
        value + min(b - a for a, b in pairwise(numbers)) / 5 if isinstance(value, Fraction) and numbers[1:] else value
    )
