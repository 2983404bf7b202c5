"""Questions on a tree that comes with no table: classify a row, and sketch the regions."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from markupsafe import Markup

from tutor.calculator.bare_tree import BareTree, Route
from tutor.calculator.tree.regions import Line, tested_columns
from tutor.dataset import Column, Rows, Value, decimal_text
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, ByHand, Class, Number
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Blueprint, Request, UnaskableError
from tutor.exams.questions.kind import Ask, Asks, Effort, Needs
from tutor.messages import Message, TutorError
from tutor.table import read_rows

_DRAWN_ROWS = 3
_TRIES = 50


@dataclass(frozen=True, eq=False, kw_only=True)
class BareAsk(Ask):
    tree: BareTree

    needs = Needs.NOTHING

    @classmethod
    @abstractmethod
    def parts(cls, request: Request, tree: BareTree) -> Sequence["BareAsk"]:
        """Raises UnaskableError."""

    @abstractmethod
    def prompt(self, t: Wording) -> Markup: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Classify(BareAsk):
    row: dict[str, str]
    route: Route

    name = "prediction"

    @classmethod
    def parts(cls, request: Request, tree: BareTree) -> list[BareAsk]:
        try:
            typed = request.row and read_rows([dict(request.row)], tree.columns, need_target=False)
        except TutorError as error:
            raise UnaskableError(request, "row", error.args[0]) from None
        rows, found = typed or tree.rows or _drawn_rows(tree), list[BareAsk]()
        for place in range(len(rows)):
            if chosen := (route := tree.route(rows, place)).end.chosen:
                raise UnaskableError(
                    request, "row", Message("logic.stranded", row=rows.labels[place], column=chosen.feature)
                )
            cells = {column.name: _text(column.values[place]) for column in rows.features}
            found.append(cls(tree=tree, row=cells, route=route))
        return found

    def answer(self, paper: Asks) -> Answer:
        value, target = self.route.end.prediction, self.tree.columns.target
        if isinstance(value, Fraction):
            return Number.within(value, Fraction(), self.tree.settings.digits, {})
        return Class(shown=value, choices=target.categories, accepted=(value,), target=target.name)

    def effort(self, paper: Asks) -> Effort:
        return Effort(1, 1)

    def facts(self) -> dict[str, Any]:
        return {"row": self.row}

    def prompt(self, t: Wording) -> Markup:
        return t("drawing.ask.prediction", row=_listed(self.row, t))

    @classmethod
    def which(cls, question: Question, t: Wording) -> Markup:
        return t("drawing.ask.row", row=_listed(question.row, t))


class Regions(BareAsk):
    name = "regions"

    @classmethod
    def parts(cls, request: Request, tree: BareTree) -> list[BareAsk]:
        if not tree.has_regions:
            raise UnaskableError(request, "asks", Message("logic.no_regions"))
        return [cls(tree=tree)]

    def answer(self, paper: Asks) -> ByHand:
        """In words, for a quiz that cannot show the key's picture."""
        regions, pending = [], [(self.tree.root, list[str]())]
        while pending:
            node, path = pending.pop()
            if node.chosen:
                pending += [(node.children[side], [*path, node.chosen.split.condition(side)]) for side in (1, 0)]
            else:
                regions.append(f"{', '.join(path)}: {_text(node.prediction)}")
        return ByHand(shown="; ".join(regions).replace("$", r"\$"))

    def effort(self, paper: Asks) -> Effort:
        return Effort(4, 12)

    def prompt(self, t: Wording) -> Markup:
        x, y = (self.tree.columns.features[place].name for place in tested_columns([self.tree.root]))
        return t("drawing.ask.regions", x=x, y=y)


BARE_KINDS: dict[str, type[BareAsk]] = {kind.name: kind for kind in (Classify, Regions)}


def default_tree_questions(tree: BareTree) -> Blueprint:
    return Blueprint.of(Request(Classify.name), *[Request(Regions.name)] * tree.has_regions)


def _text(value: Value) -> str:
    return decimal_text(value) if isinstance(value, Fraction) else value or "?"


def _listed(row: Mapping[str, str], t: Wording) -> Markup:
    return t.join((f"{name} = {value}" for name, value in row.items()), "clauses")


def _drawn_rows(tree: BareTree) -> Rows:
    """A few that end in different leaves. No number lies on a cut."""
    draw = Random(0)

    def column(place: int, like: Column) -> Column:
        line = Line([tree.root], place)
        values: Sequence[Value] = like.categories or list(map(line.within, line.pieces))
        return like.with_values(tuple(draw.choice(values) for _ in range(_TRIES)))

    features = tuple(column(place, like) for place, like in enumerate(tree.columns.features))
    tries = Rows("new", tuple(map(str, range(_TRIES))), None, features, None)
    ends = {route.end: row for row in range(_TRIES) if not (route := tree.route(tries, row)).end.children}
    kept = list(ends.values())[:_DRAWN_ROWS]
    features = tuple(own.with_values(tuple(own.values[row] for row in kept)) for own in features)
    return Rows("new", tries.labels[1 : len(kept) + 1], None, features, None)
