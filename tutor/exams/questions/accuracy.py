"""The share of some rows that a model gets right."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from markupsafe import Markup

from tutor.calculator.evaluation import Evaluation
from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import TreeEvaluation
from tutor.dataset import Dataset, Rows
from tutor.document.maths import decimals
from tutor.exams.answers import Answer, Number
from tutor.exams.answers.distractors import WRONG_OPTIONS, wrong_figures
from tutor.exams.paper.blueprint import Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import ENSEMBLES, MOST_LISTED, Asks, Credit, Effort, Page, TableAsk, Wishes
from tutor.exams.questions.tree import OfATree
from tutor.messages import Message


@dataclass(frozen=True, eq=False, kw_only=True)
class Accuracy(OfATree):
    scored: Evaluation
    grown: Node
    """The tree before any pruning."""

    name = "accuracy"
    models = ENSEMBLES

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        working = lookup.working
        if working.settings.regression:
            raise UnaskableError(request, "asks", Message("asking.needs_classes"))
        known = {"training": working.fit}
        if rows := working.first_tree.validation:
            known |= {
                "unpruned": SingleTree(lookup.root).predict(rows),
                "pruned": SingleTree(working.first_tree.root).predict(rows),
            }
        if working.predicted and working.predicted.pairs:
            known["test"] = working.predicted
        if not set(request.of) <= set(known):
            raise UnaskableError(request, "of", Message("asking.one_of", names=list(known)))
        names = request.of or list(known)[-1:]
        roots = (lookup.root if name == "unpruned" else working.first_tree.root for name in names)
        return [
            cls(node=root, of=name, scored=known[name], grown=lookup.root)
            for name, root in zip(names, roots, strict=True)
        ]

    @classmethod
    def wishes(cls, request: Request, like: Dataset) -> Wishes:
        return Wishes(test_rows=request.of != ("training",))

    def answer(self, paper: Asks) -> Number:
        problem, mistakes = self.node.sample.problem, {}
        if self.of in ("unpruned", "pruned"):
            mistakes["training-table"] = _share(SingleTree(self.node).predict(problem.dataset))
        if self.node is not self.grown and isinstance(self.scored, TreeEvaluation):
            mistakes["not-pruned"] = _share(SingleTree(self.grown).predict(self.scored.rows))
        return Number.within(_share(self.scored), Fraction(), problem.settings.digits, mistakes)

    def effort(self, paper: Asks) -> Effort:
        return Effort(2, 3)

    @property
    def other_rows(self) -> Mapping[str, Rows]:
        return {"test": self.scored.rows} if self.of == "test" else {}

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        if _share(self.scored) in (0, 1):
            yield Message("fairness.all_or_none", question=id)
        yield from super().flaws(answer, id)

    def prompt(self, page: Page) -> Markup:
        which = "shown" if self.of == "unpruned" and page.shows_tree else self.of
        return page.say(f"paper.ask_accuracy.{'boosted_' * (not isinstance(self.scored, TreeEvaluation))}{which}", self)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, scored = page.t, self.scored
        wrong = t.join((scored.rows.labels[row] for row in scored.wrong), limit=MOST_LISTED) or t("rows.none")
        share = f"{decimals.weight(scored.correct)}/{decimals.weight(scored.total)}"
        return [Credit(t("key.step.wrong", rows=wrong, share=share))]

    def wrong_options(self, answer: Answer, draw: Random) -> list[str]:
        """Other shares of the rows, or else only the key's would be one."""
        assert isinstance(answer, Number)
        rows = self.scored.total
        return wrong_figures(answer, draw, Fraction(1, rows) if rows >= WRONG_OPTIONS else None)


def _share(scored: Evaluation) -> Fraction:
    return Fraction(scored.correct) / scored.total
