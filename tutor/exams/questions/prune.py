"""Pruning, on a validation table or by a rule: a node's costs, the decision there, or the leaves that are left."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, cmp_to_key
from typing import Any

from markupsafe import Markup

from tutor.calculator.numbers.formula import Formula
from tutor.calculator.pruning.cost_complexity import Path
from tutor.calculator.pruning.rule import Pass, leaves
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Working
from tutor.dataset import Dataset
from tutor.document.maths import decimals
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, Count, Operand, Wrong, YesOrNo
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import EVERY, Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions.kind import MOST_LISTED, Asks, Credit, Effort, Needs, Page, TableAsk, Wishes
from tutor.exams.questions.pruning_costs import cost_answer
from tutor.messages import Message, flag, translated

_AT_A_NODE = {
    "pre": ("decision",),
    "post": ("decision",),
    "weka": (),
    "chi-square": ("statistic", "decision"),
    "cost-complexity": ("alpha",),
}
_COSTS = ("subtree", "leaf", "decision")


@dataclass(frozen=True, eq=False, kw_only=True)
class Prune(TableAsk):
    """Itself it asks for the number of leaves that are left. Its subclasses ask about one node."""

    working: Working
    of: str | None = None

    name = "prune"
    keys = ("of", "at")
    needs = Needs.THE_TREE

    @classmethod
    def parts(cls, request: Request, lookup: Lookup) -> list[TableAsk]:
        working = lookup.working
        if working.settings.prune == "none":
            raise UnaskableError(request, "asks", Message("asking.needs", flag=flag("prune")))
        own, whole = _AT_A_NODE.get(working.settings.prune, _COSTS), ("leaves",) * (lookup.prunes and not request.at)
        names = (*own, *whole) if request.of == EVERY else request.of or whole or own
        if not names or not set(names) <= {*own, *whole}:
            raise UnaskableError(request, "of", Message("asking.one_of", names=[*own, *whole]))
        count = Prune(node=working.first_tree.root, working=working)
        return [count if name == "leaves" else _at_a_node(request, lookup, name) for name in names]

    @classmethod
    def wishes(cls, request: Request, like: Dataset) -> Wishes:
        return Wishes(one_decision=bool(request.at))

    def answer(self, paper: Asks) -> Answer:
        ends = leaves(self.node)
        wrong = {
            "not-pruned": len(leaves(self.working.first_tree.grown)),
            "empty-leaves": sum(bool(end.rows) for end in ends),
        }
        mistakes, count = tuple(Wrong(name, str(n)) for name, n in wrong.items() if n != len(ends)), str(len(ends))
        return Count(shown=count, low=count, high=count, places=self.working.settings.digits, mistakes=mistakes)

    def effort(self, paper: Asks) -> Effort:
        return Effort(4, 10)

    def facts(self) -> dict[str, Any]:
        return {"rows": self.node.rows if self.at else (), "of": self.of}

    @property
    def starts_from_tree(self) -> bool:
        return True

    @property
    def wording(self) -> str:
        """Its name under `paper.ask_prune`."""
        return self.working.settings.prune if self.working.first_tree.pruning else "leaves"

    def prompt(self, page: Page) -> Markup:
        node = {} if self.at else {"node": page.t("paper.the_root")}
        return page.say(f"paper.ask_prune.{self.wording}", self, **node)

    @cached_property
    def decisions(self) -> Sequence[Any]:
        """Those that the answer rests on."""
        made = self.working.first_tree.pruning or self.working.first_tree.passes[-1]
        return [decision for decision in made.decisions if not self.of or decision.node.number == self.node.number]

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, said = page.t, []
        for decision in self.decisions:
            if self.working.first_tree.pruning:
                tree, leaf = decimals.weight(decision.as_split), decimals.weight(decision.as_leaf)
            else:
                tree, leaf = decision.as_subtree.shown, decision.as_leaf.shown
            key = "key.step.cut" if decision.cut else "key.step.kept"
            said.append(t(key, node=page.branch(decision.node), as_split=tree, as_leaf=leaf))
        key = (
            "decisions"
            if self.working.first_tree.pruning
            else "costs"
            if self.working.first_tree.passes[-1].rule.costs_trees
            else "tests"
        )
        return [Credit(t(f"key.step.{key}", decisions=t.join(said, "clauses", MOST_LISTED)), len(said))] if said else []

    @classmethod
    def title(cls, question: Question) -> str:
        return f"key.prune.{question.of}" if question.of else super().title(question)

    @classmethod
    def subject(cls, question: Question, t: Wording) -> str | None:
        return None

    @classmethod
    def which(cls, question: Question, t: Wording) -> Markup | None:
        return t(f"key.prune.{question.of or 'leaves'}")


@dataclass(frozen=True, eq=False, kw_only=True)
class PruningCost(Prune):
    """A rule's figure: a cost, χ², or a link's strength."""

    formula: Formula

    def answer(self, paper: Asks) -> Answer:
        return cost_answer(self.working.first_tree.passes[-1].rule, self.formula)

    def effort(self, paper: Asks) -> Effort:
        return Effort(4, 10) if self.wording == "weakest" else Effort(2, 4)

    @property
    def may_repeat(self) -> bool:
        """A node's two costs may well be equal, and some rules prune a drawn tree at no other time."""
        return self.of == "leaf"

    @property
    def wording(self) -> str:
        return "weakest" if self.of == "alpha" and not self.at else str(self.of)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        t, node = page.t, self.formula.about
        assert isinstance(node, Node)
        if self.of == "alpha":
            leaf, tree = (part.shown for part in self.formula.parts)
            return [Credit(t("key.step.link", node=page.branch(node), leaf=leaf, tree=tree))]
        if self.working.settings.regression:
            errors = (end.impurity.shown for end in leaves(node) if end.rows)
            return [Credit(t("key.step.branches", values=t.join(errors, limit=MOST_LISTED)))]
        counts = (" : ".join(map(decimals.weight, end.counts.values())) for end in leaves(node))
        return [Credit(t("key.step.leaves", counts=t.join(counts, limit=MOST_LISTED)))]


@dataclass(frozen=True, eq=False, kw_only=True)
class PruningDecision(Prune):
    lang: str

    def costs_asked(self, paper: Asks) -> dict[str | None, str]:
        """The ids of the questions on this node's costs."""
        return {ask.of: id for id, ask in paper.items() if isinstance(ask, PruningCost) and ask.node is self.node}

    def answer(self, paper: Asks) -> Answer:
        decision = self.decisions[0]
        words = tuple(str(translated(Message(f"asking.{word}"), self.lang)) for word in ("yes", "no"))
        right, other = words[not decision.cut], words[decision.cut]
        answer = YesOrNo(shown=right, accepted=(right,), choices=words)
        if self.working.first_tree.pruning:
            tied = decision.as_leaf == decision.as_split
        else:
            leaf, tree, ids = decision.as_leaf, decision.as_subtree, self.costs_asked(paper)
            tied = decision.cut and tree.is_at_most(leaf)
            costs = (ids.get("leaf") or ids.get("statistic"), leaf.shown), (ids.get("subtree"), tree.shown)
            answer = replace(answer, operands=tuple(Operand(id, cost, cost) for id, cost in costs) if ids else ())
        return replace(answer, mistakes=(Wrong("other-tie", other),) * tied)

    def effort(self, paper: Asks) -> Effort:
        return Effort(1, 1) if self.costs_asked(paper) else Effort(2, 4)

    @property
    def wording(self) -> str:
        return "node" if self.working.first_tree.pruning else "decision"

    @property
    def wants_reason(self) -> bool:
        return bool(self.working.first_tree.passes)

    def scheme(self, page: Page, paper: Asks) -> list[Credit]:
        return [] if self.costs_asked(paper) else super().scheme(page, paper)


def _at_a_node(request: Request, lookup: Lookup, of: str) -> TableAsk:
    (node, place), working = lookup.node(request), lookup.working
    if of == "decision":
        if (ask := PruningDecision(node=node, at=place, working=working, of=of, lang=lookup.lang)).decisions:
            return ask
    elif formula := _figure(working.first_tree.passes[-1], node, of, alone=bool(place)):
        return PruningCost(node=node, at=place, working=working, of=of, formula=formula)
    raise UnaskableError(request, "at" if place else "of", Message("asking.no_decision"))


def _figure(made: Pass, node: Node, of: str, alone: bool) -> Formula | None:
    """A link's strength is its own in the grown tree or, unless it is asked for `alone`, the least at or below it."""
    if isinstance(made, Path):
        links = [made.rule.strength(link) for link in ([node] if alone else node.walk()) if link.children]
        return min(links, key=cmp_to_key(_compare), default=None)
    decision = next((d for d in made.decisions if d.node.number == node.number), None)
    return (decision.as_subtree if of == "subtree" else decision.as_leaf) if decision else None


def _compare(first: Formula, second: Formula) -> int:
    return first.number.compare(second.number)
