"""The cut points that a numeric column offers at a node."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

from markupsafe import Markup

from tutor.dataset import decimal_text
from tutor.exams.answers import Answer, Points
from tutor.exams.answers.distractors import WRONG_OPTIONS
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Needs, Page, TableAsk
from tutor.messages import Message


@dataclass(frozen=True, eq=False, kw_only=True)
class CutPoints(TableAsk):
    column: str

    name = "cut-points"
    keys = ("of", "at")
    needs = Needs.CUTTING

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list["CutPoints"]:
        node, place = lookup.node(request)
        numeric = [column.name for column in lookup.working.dataset.features if column.numeric]
        names = numeric if request.of in ((), EVERY) else [lookup.feature_name(request, "of", n) for n in request.of]
        if not names or not set(names) <= set(numeric):
            raise UnaskableError(request, "of", Message("asking.not_numeric"))
        asks = [cls(node=node, at=place, column=name) for name in names]
        if bare := next((ask for ask in asks if not ask.points), None):
            raise UnaskableError(request, "of", Message("asking.parts_nothing", name=bare.column))
        return asks

    @property
    def points(self) -> tuple[str, ...]:
        cuts = (c.threshold for c in self.node.candidates if c.split.source.column.name == self.column)
        return tuple(decimal_text(cut) for cut in cuts if cut is not None)

    @property
    def values(self) -> list[Fraction]:
        sample = self.node.sample
        column = next(column for column in sample.problem.dataset.features if column.name == self.column)
        return sorted({value for row in sample.rows if isinstance(value := column.values[row], Fraction)})

    def answer(self, paper: Asks) -> Points:
        return Points(shown=", ".join(self.points), points=self.points, places=self.node.sample.problem.settings.digits)

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 2)

    def facts(self) -> dict[str, Any]:
        return {"rows": self.node.rows, "of": self.column}

    def prompt(self, page: Page) -> Markup:
        return page.say("paper.ask.cut-points", self, test=self.column)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        values = page.t.join(map(decimal_text, self.values), limit=2 * MOST_LISTED)
        return [Credit(page.t("key.step.sorted", values=values))]

    def wrong_options(self, answer: Answer, draw: Random) -> list[str]:
        """What other ways to cut would give."""
        values = self.values
        middles = [(a + b) / 2 for a, b in pairwise(values)]
        lists = middles, values[:-1], values[1:], values, [values[0], *middles, values[-1]]
        wrong = [text for text in dict.fromkeys(", ".join(map(decimal_text, x)) for x in lists) if text != answer.shown]
        return draw.sample(wrong, min(len(wrong), WRONG_OPTIONS))
