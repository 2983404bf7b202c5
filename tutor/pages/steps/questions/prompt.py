"""The words of a section's questions: each kind's own, with the symbols and the teacher's text around them."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from tutor.calculator.tree.node import Node
from tutor.calculator.tree.splits import Split
from tutor.dataset import Rows
from tutor.document.maths.latex import inline
from tutor.document.maths.notation import RowSet, in_formula
from tutor.document.own_words import own_words
from tutor.document.widths import string_width
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, Lettered, TrueOrFalse
from tutor.exams.paper.blueprint import Place
from tutor.exams.paper.exercise import Exercise, Item
from tutor.exams.questions import Ask, TableAsk, WordAsk
from tutor.exams.questions.bare_tree import BareAsk
from tutor.messages import look_up
from tutor.pages.entropy import EntropyPages
from tutor.pages.steps.view import SolutionView

_EMPTY_BRACKETS = re.compile(r"[(（]\s+[)）]|（）")
_SPARE_SPACE = re.compile(r" (?= |。|\.$)")
"""Where a symbol was left out."""
_WIDEST_LINE = 38
"""Of options side by side, in em."""


class Prompts:
    """For questions in words or on a bare tree. `TablePrompts` adds those on a table."""

    def __init__(self, t: Wording, items: Sequence[Item], on_screen: bool = False) -> None:
        """`on_screen`, an answer is picked, typed or built, and no working is asked for."""
        self.t, self.items, self._on_screen = t, items, on_screen

    def _siblings(self, item: Item) -> list[Item]:
        """The parts that its request gave under its number."""
        return [other for other in self._under_its_number(item) if other.request is item.request]

    def _under_its_number(self, item: Item) -> list[Item]:
        return [other for other in self.items if other.question.whole_number == item.question.whole_number]

    def stem(self, item: Item) -> Markup | None:
        """The teacher's words for all the parts under its number."""
        text = _own_text(item) if self._shares_text(item) else item.stem
        return own_words(text) if text else None

    def _shares_text(self, item: Item) -> bool:
        return item.question.is_part and not item.stem and self._under_its_number(item) == self._siblings(item)

    def whole(self, item: Item, alone: bool = False) -> Markup:
        return self.t.paragraph(self.stem(item), self.prompt(item, alone))

    def prompt(self, item: Item, alone: bool = False, instructed: bool = False) -> Markup:
        """`alone`, it may be the only question in view, and so defines its own symbols. It has no room for reasons.

        `instructed`, the student has been told how to answer.
        """
        t, request, text = self.t, item.request, _own_text(item)
        is_written = not (alone or self._on_screen)
        is_picked = isinstance(item.question.answer, Lettered | TrueOrFalse)
        box = is_written and is_picked and not _EMPTY_BRACKETS.search(text or "") and t("paper.box")
        if not text:
            return t.paragraph(
                self._asking(item, alone), is_written and item.ask.wants_reason and not box and t("paper.reason"), box
            )
        is_one_of_several = self._siblings(item)[1:] or (item.question.row and request and request.row is None)
        return t.paragraph(
            not self._shares_text(item) and own_words(text),
            is_one_of_several and item.ask.which(item.question, t),
            isinstance(item.ask, WordAsk) and not instructed and item.ask.instruction(t),
            box,
        )

    def _asking(self, item: Item, alone: bool) -> Markup:
        assert isinstance(item.ask, BareAsk)
        return item.ask.prompt(self.t)

    def joint_symbol(self, ask: Ask) -> Markup | None:
        """H(Y|X) and the like, for a question on a joint distribution."""
        return None


class TablePrompts(Prompts):
    def __init__(
        self, view: SolutionView, exercise: Exercise, on_screen: bool = False, counts: EntropyPages | None = None
    ) -> None:
        """`counts` are what the student is given in place of the table."""
        super().__init__(view.t, exercise.items, on_screen)
        self.view, self.exercise, self.counts = view, exercise, counts
        self.minimises, self.shows_tree = view.minimises, exercise.shows_tree and not on_screen
        self._sets: dict[Place, tuple[RowSet, str]] = {}
        for place in dict.fromkeys(item.ask.at for item in exercise.items if item.ask.at):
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

    def say(self, key: str, ask: TableAsk, /, **slots: object) -> Markup:
        t, view, name = self.t, self.view, inline(self.rows(ask))
        if self._on_screen and look_up(t.sentences, own := key.replace("paper.", "practice.")):
            key = own
        common = {
            "name": name,
            "node": t("paper.node", name=name) if ask.at else t("paper.counted" if self.counts else "paper.root"),
            "target": view.dataset.target.name,
            "and_cut": t("paper.and_cut") if view.has_numbers or view.settings.splits != "multiway" else "",
        }
        return Markup(_SPARE_SPACE.sub("", t(key, **common | slots)))

    def symbol(self, ask: TableAsk, split: Split | None = None, known: bool = False) -> Markup:
        notation = self.view.notation
        tex = notation.symbol(ask.name, self.rows(ask, known), notation.test(split) if split else "")
        return Markup() if tex.startswith(r"\text{") else inline(tex)  # a symbol of words would say the name twice

    def joint_symbol(self, ask: Ask) -> Markup | None:
        tex = self.counts and self.counts.joint_symbols().get(ask.name)
        return inline(tex) if tex else None

    def branch(self, node: Node) -> Markup:
        conditions = self.view.conditions(node)
        return self.t("paper.the_node", path=self.t.join(conditions, "and")) if conditions else self.t("node.the_root")

    def labels(self, rows: Rows, indexes: Sequence[int]) -> str:
        return self.view.label_list(rows, indexes)

    def _asking(self, item: Item, alone: bool) -> Markup:
        t, ask, at = self.t, item.ask, item.ask.at
        assert isinstance(ask, TableAsk)
        if symbol := self.joint_symbol(ask):
            return t(f"paper.joint.{ask.name}", symbol=symbol)
        first = next(other for other in self.items if other.ask.at == at and not _own_text(other))
        if not at or not (alone or item is first):
            return ask.prompt(self)
        name, conditions = inline(self.rows(ask)), t.join(at.conditions, "and")
        let = t("paper.let.conditions" if conditions else "paper.let.row", name=name, conditions=conditions, row=at.row)
        return t.paragraph(let, ask.prompt(self))


def _own_text(item: Item) -> str | None:
    return item.question.text or (item.request.text if item.request else None)


def option_lines(answer: Answer) -> list[Markup]:
    """Side by side if they are short, and else each on its own line."""
    if not isinstance(answer, Lettered):
        return []
    options = [
        Markup(f"{letter}.\u00a0") + own_words(text, " ")
        for letter, text in zip(answer.choices, answer.options, strict=True)
    ]
    is_short = sum(string_width(text) + 3.5 for text in answer.options) <= _WIDEST_LINE
    return [Markup("\u2003\u2003").join(options)] if is_short else options
