"""Which split is chosen at a node."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from tutor.calculator.tree.candidates import Candidate
from tutor.exams.answers import Answer, ChosenSplit, SplitOption, Wrong
from tutor.exams.paper.blueprint import Request
from tutor.exams.paper.candidates import as_option, best_of, tied_for_best
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.figure import asking_for
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Needs, Page, TableAsk
from tutor.exams.questions.score import Score, SplitInfoScore
from tutor.exams.variants.fairness import node_flaws
from tutor.messages import Message


class BestSplit(TableAsk):
    name = "split"
    keys = ("at",)
    needs = Needs.A_CHOICE

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        node, place = lookup.inner_node(request)
        return [cls(node=node, at=place)]

    def answer(self, paper: Asks) -> ChosenSplit:
        choice, candidates = self.node.choice, self.node.candidates
        assert choice
        best = {candidate.index for candidate in tied_for_best(choice)}
        competing = best | {tie[0].index for tie in choice.competing}

        def option(candidate: Candidate) -> SplitOption:
            question, by_gain = asking_for(candidate.score, paper), not (candidate.gain_ratio or candidate.has_missing)
            remainder = asking_for(candidate.remainder, paper) if by_gain and not question else None
            score = (
                candidate.score.number.fixed(12) if not candidate.gain_ratio or candidate.index in competing else None
            )
            return replace(as_option(candidate), score=score, question=question, remainder=remainder)

        options = tuple(map(option, candidates))
        first = (self.node.chosen if self.node.chosen and self.node.chosen.index in best else choice.winner).index
        accepted = tuple(options[index].text for index in dict.fromkeys([first, *sorted(best)]))
        losers = {str(c.split): c.score.value for c in candidates if c.index not in best}
        smallest = min(losers.values(), default=None)
        return ChosenSplit(
            shown=accepted[0],
            choices=tuple(option.text for option in options),
            accepted=accepted,
            mistakes=tuple(Wrong("smallest-gain", text) for text, score in losers.items() if score == smallest),
            options=options,
            impurity=self.node.impurity.number.fixed(12) if any(o.remainder for o in options) else None,
        )

    def effort(self, paper: Asks) -> Effort:
        """The choice itself, and the features that no other question has had scored."""
        scores = (o for o in paper.values() if isinstance(o, Score) and not isinstance(o, SplitInfoScore))
        scored = {other.candidate.split.source for other in scores if other.node is self.node}
        rest = len(self.node.sample.problem.features) - len(scored)
        return Effort(1 + min(rest, 3), 2 + min(2 * rest, 10))

    def facts(self) -> dict[str, Any]:
        return {"rows": self.node.rows}

    @property
    def chooses_root(self) -> bool:
        return not self.at

    @property
    def tells_growth(self) -> bool:
        return True

    def flaws(self, answer: Answer, id: str) -> Iterator[Message]:
        return node_flaws(self.node)

    def prompt(self, page: Page) -> Markup:
        return page.say("paper.ask.split" if self.at else "paper.ask_split.root", self)

    @property
    def wants_reason(self) -> bool:
        return True

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        """The features that no other question has had scored."""
        scores = []
        for column in self.node.sample.problem.dataset.features:
            for best in best_of(self.node, column.name)[:1]:
                score = best.remainder if page.minimises else best.score
                if not asking_for(score, paper) and not asking_for(best.score, paper):
                    scores.append(page.t("key.step.score", test=best.split, value=score.shown))
        return (
            [Credit(page.t("key.step.scores", scores=page.t.join(scores, "clauses", MOST_LISTED)), len(scores))]
            if scores
            else []
        )
