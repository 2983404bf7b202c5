"""The words of a paper's questions: each kind's own, with the symbols and the teacher's text around them."""

from collections.abc import Sequence

from markupsafe import Markup

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import Split
from tutor.dataset import Rows
from tutor.document.maths.latex import inline
from tutor.document.maths.notation import RowSet, in_formula
from tutor.exams.paper.blueprint import Place
from tutor.exams.paper.paper import Item, Paper
from tutor.exams.questions import Ask
from tutor.messages import look_up
from tutor.pages.steps.questions.own_words import own_words
from tutor.pages.steps.view import SolutionView


class Prompts:
    def __init__(self, view: SolutionView, paper: Paper, on_screen: bool = False) -> None:
        """`on_screen`, an answer is picked, typed or built, and no working is asked for."""
        self.view, self.paper, self._items, self._on_screen = view, paper, paper.items, on_screen
        self.t, self.minimises = view.t, view.minimises
        self._sets: dict[Place, tuple[RowSet, str]] = {}
        for place in dict.fromkeys(item.ask.at for item in paper.items if item.ask.at):
            self._sets[place] = self._set_of(place)

    def _set_of(self, place: Place) -> tuple[RowSet, str]:
        """Rows with one value go by that value. Any others get primes, since the tree's own symbols would tell."""
        _, equals, value = place.conditions[0].partition(" = ") if len(place.conditions) == 1 else ("", "", "")
        named = RowSet((in_formula(value) or "",)), ""
        if equals and in_formula(value) and not value.isdigit() and named not in self._sets.values():
            return named
        return RowSet(), "'" * (1 + sum(bool(primes) for _, primes in self._sets.values()))

    def rows(self, ask: Ask, known: bool = False) -> str:
        """The symbol of the rows that it is about."""
        rows, primes = self._sets[ask.at] if ask.at else (RowSet(), "")
        return self.view.notation.set(RowSet(rows.marks, known)) + primes

    def say(self, key: str, ask: Ask, /, **slots: object) -> Markup:
        t, view, name = self.t, self.view, inline(self.rows(ask))
        if self._on_screen and look_up(t.sentences, own := key.replace("paper.", "practice.")):
            key = own
        common = {
            "name": name,
            "node": t("paper.node", name=name) if ask.at else t("paper.root"),
            "target": view.dataset.target.name,
            "and_cut": t("paper.and_cut") if view.has_numbers or view.settings.splits != "multiway" else "",
        }
        return t(key, **common | slots)

    def symbol(self, ask: Ask, split: Split | None = None, known: bool = False) -> Markup:
        notation, rows = self.view.notation, self.rows(ask, known)
        return inline(
            notation.symbol(ask.name, rows, notation.test(split)) if split else notation.symbol(ask.name, rows)
        )

    def branch(self, node: Node) -> Markup:
        return self.t.join(self.view.conditions(node)[-1:]) or self.t("node.the_root")

    def labels(self, rows: Rows, indexes: Sequence[int]) -> str:
        return self.view.label_list(rows, indexes)

    def siblings(self, item: Item) -> list[Item]:
        """The parts that its request gave."""
        return [other for other in self._items if item.request and other.request is item.request]

    def stem(self, item: Item) -> Markup | None:
        """The teacher's words for all the parts under its number."""
        text = item.request.text if item.request and self._shares_text(item) else item.stem
        return own_words(text) if text else None

    def _shares_text(self, item: Item) -> bool:
        number = item.question.number.partition("(")[0]
        under = [other for other in self._items if other.question.number.startswith(f"{number}(")]
        return not item.stem and under == self.siblings(item)

    def prompt(self, item: Item, alone: bool = False) -> Markup:
        """`alone`, it may be the only question in view, and so defines its own symbols. It has no room for reasons."""
        t, request = self.view.t, item.request
        if request and request.text:
            text = None if self._shares_text(item) else own_words(request.text)
            is_one_of_several = self.siblings(item)[1:] or (item.question.row and request.row is None)
            return t.paragraph(text, is_one_of_several and item.ask.which(item.question, t))
        first = next(other for other in self._items if other.ask.at == item.ask.at and not _is_reworded(other))
        definition = (alone or item is first) and self._definition(item)
        reason = item.ask.wants_reason and not (alone or self._on_screen) and t("paper.reason")
        return t.paragraph(definition, item.ask.prompt(self), reason)

    def _definition(self, item: Item) -> Markup | None:
        t, at, name = self.t, item.ask.at, inline(self.rows(item.ask))
        if at and at.conditions:
            return t("paper.let.conditions", name=name, conditions=t.join(at.conditions, "and"))
        return t("paper.let.row", name=name, row=at.row) if at else None


def _is_reworded(item: Item) -> bool:
    return bool(item.request and item.request.text)
