"""The whole tree, drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from tutor.document.wording import Wording
from tutor.exams.answers import Answer, DrawnTree
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import Asks, Effort, Needs, Page, TableAsk
from tutor.exams.questions.prune import Prune
from tutor.exams.questions.split import BestSplit
from tutor.exams.variants.fairness import flaws
from tutor.messages import Message


@dataclass(frozen=True, eq=False, kw_only=True)
class OfATree(TableAsk):
    """A question about the finished tree, or about the one before pruning."""

    of: str | None = None
    """Its wording is `paper.which.NAME`."""

    keys = ("of",)
    needs = Needs.THE_TREE

    def facts(self) -> dict[str, Any]:
        return {"of": self.of}

    @property
    def starts_from_tree(self) -> bool:
        return self.of == "pruned"

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        if self.of == "unpruned" and self.node.sample.problem.settings.prune == "pre":  # it is not the one worked
            yield from flaws(self.node)

    @classmethod
    def subject(cls, question: Question, t: Wording) -> str | None:
        return question.of and t.plain(f"paper.which.{question.of}")

    @classmethod
    def which(cls, question: Question, t: Wording) -> Markup | None:
        return t(f"paper.which.{question.of}")


class WholeTree(OfATree):
    name = "tree"

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        if lookup.working.formula and not request.of:
            return [FormulaTree(node=lookup.root, formula=lookup.working.formula)]
        if not lookup.prunes and not request.of:
            return [cls(node=lookup.root)]
        trees = {"unpruned": lookup.root, "pruned": lookup.working.first_tree.root} if lookup.prunes else {}
        if not set(request.of) <= set(trees):
            raise UnaskableError(request, "of", Message("asking.which_tree"))
        return [cls(node=trees[name], of=name) for name in request.of or ["pruned"]]

    def answer(self, paper: Asks) -> DrawnTree:
        return DrawnTree(shown="")

    def effort(self, paper: Asks) -> Effort:
        return Effort(4, 9 if any(isinstance(other, BestSplit | Prune) for other in paper.values()) else 24)

    @property
    def tells_growth(self) -> bool:
        return self.of != "pruned"

    def prompt(self, page: Page) -> Markup:
        which = self.of or (self.node.sample.problem.settings.regression and "numbers")
        return page.say(f"paper.ask_tree.{which}" if which else "paper.ask.tree", self)


@dataclass(frozen=True, eq=False, kw_only=True)
class FormulaTree(WholeTree):
    """Any tree that computes the section's formula will do, so no method is needed."""

    formula: str

    needs = Needs.NOTHING

    def answer(self, paper: Asks) -> DrawnTree:
        return DrawnTree(shown="", formula=self.formula)

    def effort(self, paper: Asks) -> Effort:
        return Effort(4, 12)

    def prompt(self, page: Page) -> Markup:
        return page.t("logic.ask", formula=self.formula)
