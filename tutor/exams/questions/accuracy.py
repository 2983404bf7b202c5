"""The share of some rows that a tree gets right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from tutor.calculator.evaluation import Evaluation
from tutor.calculator.single_tree import SingleTree
from tutor.exams.answers import Answer, Number
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.questions.kind import Ask, Asked, Kind, Work
from tutor.exams.tolerance.mistakes import Mistake
from tutor.messages import Message


class Accuracy(Kind):
    keys = ("of",)
    of_node = False
    boosted = True

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        working = scene.working
        if working.settings.regression:
            raise UnaskableError(request, "asks", Message("asking.needs_classes"))
        known = {"training": Ask("accuracy", working.first_tree.root, row=working.dataset, of="training")}
        if working.first_tree.validation:
            trees = {"unpruned": scene.root, "pruned": working.first_tree.root}
            known |= {of: Ask("accuracy", root, row=working.first_tree.validation, of=of) for of, root in trees.items()}
        if working.predicted and working.predicted.pairs:
            known["test"] = Ask("accuracy", working.first_tree.root, row=working.predicted.rows, of="test")
        if not set(request.of) <= set(known):
            raise UnaskableError(request, "of", Message("asking.one_of", names=list(known)))
        return [replace(known[name], model=working.ensemble) for name in request.of or list(known)[-1:]]

    def answer(self, ask: Ask, asked: Asked) -> Number:
        scored = evaluation(ask)
        problem, mistakes = ask.node.sample.problem, {}
        if ask.of in ("unpruned", "pruned"):
            mistakes[Mistake.TRAINING_TABLE] = _share(SingleTree(ask.node).predict(problem.dataset))
        return Number.within(_share(scored), Fraction(), problem.settings.digits, mistakes)

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        return Work(2, 3)

    def flaws(self, ask: Ask, answer: Answer, id: str) -> Iterator[Message]:
        if Fraction(answer.shown) in (0, 1):
            yield Message("fairness.all_or_none", question=id)


def evaluation(ask: Ask) -> Evaluation:
    assert ask.row
    return (ask.model or SingleTree(ask.node)).predict(ask.row)


def _share(scored: Evaluation) -> Fraction:
    return Fraction(scored.correct) / scored.total
