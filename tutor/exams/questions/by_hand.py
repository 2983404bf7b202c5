"""What a person marks: the drawn tree, and the teacher's own question."""

from collections.abc import Sequence

from tutor.exams.answers import ByHand
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.questions.kind import Ask, Asked, Kind, Work
from tutor.messages import Message


class WholeTree(Kind):
    keys = ("of",)
    of_node = False

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        if not scene.prunes and not request.of:
            return [Ask("tree", scene.root)]
        trees = {"unpruned": scene.root, "pruned": scene.working.first_tree.root} if scene.prunes else {}
        if not set(request.of) <= set(trees):
            raise UnaskableError(request, "of", Message("asking.which_tree"))
        return [Ask("tree", trees[name], of=name) for name in request.of or ["pruned"]]

    def answer(self, ask: Ask, asked: Asked) -> ByHand:
        return ByHand(shown="")

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        return Work(4, 9 if any(other.asks in ("split", "prune") for other in paper) else 24)


class FreeText(Kind):
    keys = ("answer",)
    boosted = True

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        if not request.text:
            raise UnaskableError(request, "text", Message("asking.no_text"))
        return [Ask("text", scene.root, answers=(request.answer or "",))]

    def answer(self, ask: Ask, asked: Asked) -> ByHand:
        return ByHand(shown=ask.answers[0])

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        return Work(2, 4)
