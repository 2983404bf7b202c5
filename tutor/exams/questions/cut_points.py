"""The cut points that a numeric column offers at a node."""

from collections.abc import Sequence

from tutor.dataset import decimal_text
from tutor.exams.answers import Points
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.questions.kind import Ask, Asked, Kind, Work
from tutor.messages import Message


class CutPoints(Kind):
    keys = ("of", "at")

    def parts(self, request: Request, scene: Scene) -> list[Ask]:
        node, place = scene.node(request)
        numeric = [column.name for column in scene.working.dataset.features if column.numeric]
        names = numeric if request.of in ((), EVERY) else [scene.feature_name(request, "of", n) for n in request.of]
        if not names or not set(names) <= set(numeric):
            raise UnaskableError(request, "of", Message("asking.not_numeric"))
        asks = [Ask("cut-points", node, at=place, of=name) for name in names]
        if bare := next((ask for ask in asks if not _points(ask)), None):
            raise UnaskableError(request, "of", Message("asking.parts_nothing", name=bare.of))
        return asks

    def answer(self, ask: Ask, asked: Asked) -> Points:
        points = _points(ask)
        return Points(shown=", ".join(points), points=points, places=ask.node.sample.problem.settings.digits)

    def work(self, ask: Ask, paper: Sequence[Ask]) -> Work:
        return Work(2, 2)


def _points(ask: Ask) -> tuple[str, ...]:
    cuts = (c.threshold for c in ask.node.candidates if c.split.source.column.name == ask.of)
    return tuple(decimal_text(cut) for cut in cuts if cut is not None)
