"""Pruning, on a validation table or by a rule: a node's costs, the decision there, or the leaves that are left."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cmp_to_key

from tutor.calculator.numbers.formula import Formula
from tutor.calculator.pruning.cost_complexity import Path
from tutor.calculator.pruning.rule import leaves
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Working
from tutor.exams.answers import Answer, Number, Operand, Wrong, YesOrNo
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.questions.kind import Ask, Asked, Kind, Work
from tutor.exams.tolerance.costs import cost_answer
from tutor.exams.tolerance.mistakes import Mistake
from tutor.messages import Message, translated

_AT_A_NODE = {
    "pre": ("decision",),
    "post": ("decision",),
    "chi-square": ("statistic", "decision"),
    "cost-complexity": ("alpha",),
}
_COSTS = ("subtree", "leaf", "decision")


class Prune(Kind):
    keys = ("of", "at")
    of_node = False

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        working = scene.working
        if working.settings.prune == "none":
            raise UnaskableError(request, "asks", Message("asking.needs", flag="--prune"))
        own, whole = _AT_A_NODE.get(working.settings.prune, _COSTS), ("leaves",) * (scene.prunes and not request.at)
        names = (*own, *whole) if request.of == EVERY else request.of or whole or own
        if not set(names) <= {*own, *whole}:
            raise UnaskableError(request, "of", Message("asking.one_of", names=[*own, *whole]))
        return [_count(scene) if name == "leaves" else _at_a_node(request, scene, name) for name in names]

    def answer(self, ask: Ask, asked: Asked) -> Answer:
        assert ask.worked
        return ask.worked

    def linked(self, ask: Ask, answer: Answer, paper: Mapping[str, Ask]) -> Answer:
        """A decision follows from the student's own costs."""
        if not isinstance(answer, YesOrNo):
            return answer
        ids = {other.of: id for id, other in paper.items() if other.asks == "prune" and other.node is ask.node}
        questions = ids.get("leaf") or ids.get("statistic"), ids.get("subtree")
        costs = (replace(cost, question=id) for cost, id in zip(answer.operands, questions, strict=False))
        return replace(answer, operands=tuple(costs) if any(questions) else ())

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        if ask.of == "decision":
            costed = any(other.node is ask.node and other.formula for other in paper)
            return Work(1, 1) if costed else Work(2, 4)
        return Work(2, 4) if ask.of and (ask.at or ask.of != "alpha") else Work(4, 10)


def _count(scene: Scene) -> Ask:
    ends = leaves(scene.working.first_tree.root)
    wrong = {Mistake.NOT_PRUNED: len(leaves(scene.root)), Mistake.EMPTY_LEAVES: sum(bool(end.rows) for end in ends)}
    mistakes, count = tuple(Wrong(name, str(n)) for name, n in wrong.items() if n != len(ends)), str(len(ends))
    answer = Number(shown=count, low=count, high=count, places=scene.working.settings.digits, mistakes=mistakes)
    return Ask("prune", scene.working.first_tree.root, worked=answer)


def _at_a_node(request: Request, scene: Scene, name: str) -> Ask:
    (node, place), working = scene.node(request), scene.working
    made, formula = working.first_tree.passes[-1] if working.first_tree.passes else None, None
    if isinstance(made, Path):
        formula = _weakest(made, node, alone=bool(place))
    elif made and name != "decision":
        decision = next((d for d in made.decisions if d.node.number == node.number), None)
        formula = (decision.as_subtree if name == "subtree" else decision.as_leaf) if decision else None
    answer = cost_answer(made.rule, formula) if made and formula else _decision(working, node, scene.lang)
    if not answer:
        raise UnaskableError(request, "at" if place else "of", Message("asking.no_decision"))
    return Ask("prune", node, at=place, of=name, worked=answer, formula=formula)


def _weakest(path: Path, node: Node, alone: bool) -> Formula | None:
    """Its own strength in the grown tree, or the least at or below it."""
    links = [path.rule.strength(link) for link in ([node] if alone else node.walk()) if link.children]
    return min(links, key=cmp_to_key(_compare), default=None)


def _compare(first: Formula, second: Formula) -> int:
    return first.number.compare(second.number)


def _decision(working: Working, node: Node, lang: str) -> YesOrNo | None:
    words = tuple(str(translated(Message(f"asking.{word}"), lang)) for word in ("yes", "no"))

    def answer(cut: bool, tied: bool, *costs: Operand) -> YesOrNo:
        right, mistakes = words[not cut], (Wrong(Mistake.OTHER_TIE, words[cut]),) * tied
        return YesOrNo(shown=right, accepted=(right,), choices=words, mistakes=mistakes, operands=costs)

    for checked in working.first_tree.pruning.decisions if working.first_tree.pruning else ():
        if checked.node.number == node.number:
            return answer(checked.cut, checked.as_leaf == checked.as_split)
    for decision in (decision for made in working.first_tree.passes for decision in made.decisions):
        if decision.node.number == node.number:
            leaf, tree = decision.as_leaf, decision.as_subtree
            costs = (Operand(None, cost.shown, cost.shown) for cost in (leaf, tree))
            return answer(decision.cut, decision.cut and tree.is_at_most(leaf), *costs)
    return None
