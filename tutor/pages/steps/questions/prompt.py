"""The words of each question. They come from what is asked, and never from its answer."""

from markupsafe import Markup

from tutor.calculator.tree.splits import Split, SplitKind
from tutor.document.maths.latex import inline
from tutor.document.maths.notation import RowSet, in_formula
from tutor.exams.paper.blueprint import Place
from tutor.exams.paper.paper import Item, Paper
from tutor.exams.questions import Ask
from tutor.exams.questions.quantity import has_rivals, names_all
from tutor.messages import look_up
from tutor.pages.steps.questions.own_words import own_words
from tutor.pages.steps.view import SolutionView


class Prompts:
    def __init__(self, view: SolutionView, paper: Paper, on_screen: bool = False) -> None:
        """`on_screen`, an answer is picked, typed or built, and no working is asked for."""
        self.view, self._items, self._on_screen = view, paper.items, on_screen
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

    def rows(self, item: Item, known: bool = False) -> str:
        """The symbol of the rows that it is about."""
        rows, primes = self._sets[item.ask.at] if item.ask.at else (RowSet(), "'" * bool(item.ask.node.depth))
        return self.view.notation.set(RowSet(rows.marks, known)) + primes

    def subject(self, item: Item) -> str | None:
        """The feature or the split, as the paper names it."""
        return item.ask.of or item.question.candidate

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
            which = self.siblings(item)[1:] and item.ask.asks != "prediction" and self._which(item)
            row = item.question.row and request.row is None and t("paper.the_row", row=self._cells(item))
            return t.paragraph(text, which, row)
        first = next(other for other in self._items if other.ask.at == item.ask.at and not _is_reworded(other))
        definition = (alone or item is first) and self._definition(item)
        chooses = item.ask.asks == "split" or (item.ask.of == "decision" and self.view.tree.passes)
        reason = chooses and not (alone or self._on_screen) and t("paper.reason")
        return t.paragraph(definition, self._asking(item), reason, self._caution(item))

    def _which(self, item: Item) -> Markup:
        t = self.view.t
        if item.ask.asks in ("prune", "round"):
            return t(f"key.{item.ask.asks}.{item.ask.of or 'leaves'}", n=item.ask.round)
        is_named = item.ask.asks in ("tree", "accuracy")
        return t(f"paper.which.{item.ask.of}") if is_named else t("paper.which.feature", test=self.subject(item))

    def _cells(self, item: Item) -> Markup:
        return self.view.t.join((f"{column} = {value}" for column, value in item.question.row.items()), "clauses")

    def _definition(self, item: Item) -> Markup | None:
        t, at, name = self.view.t, item.ask.at, inline(self.rows(item))
        if at and at.conditions:
            return t("paper.let.conditions", name=name, conditions=t.join(at.conditions, "and"))
        return t("paper.let.row", name=name, row=at.row) if at else None

    def _asking(self, item: Item) -> Markup:
        t, ask, name = self.view.t, item.ask, inline(self.rows(item))
        node = t("paper.node", name=name) if ask.at else t("paper.root")
        if ask.node.depth and not ask.at:
            node = t("paper.below", name=name, rows=self.view.row_list(ask.node.sample))
        if ask.asks == "prune" and not ask.at:
            node = t("paper.the_root")
        key = f"paper.ask.{ask.asks}"
        if has_rivals(ask):
            key = "paper.best_by_gain" if self.view.settings.by_ratio else "paper.best"
        elif variety := self._variety(item):
            key = f"paper.ask_{ask.asks}.{variety}"
        if self._on_screen and look_up(t.sentences, own := key.replace("paper.", "practice.")):
            key = own
        return t(
            key,
            test=self.subject(item),
            target=self.view.dataset.target.name,
            row=self._cells(item),
            symbol=self._symbol(item),
            quantity=t.terms.get("score" if ask.asks == "gain_ratio" else ask.asks),
            and_cut=t("paper.and_cut") if self.view.has_numbers or self.view.settings.splits != "multiway" else "",
            node=node,
            name=name,
            n=ask.round,
            first=self.view.dataset.labels[0],
        )

    def _variety(self, item: Item) -> str | None:
        """Where a kind is worded in several ways."""
        ask, settings = item.ask, self.view.settings
        return {
            "impurity": "named" if ask.at else None,
            "split": None if ask.node.depth or ask.at else "root",
            "prediction": "boosted" if ask.model else "number" if settings.regression else None,
            "accuracy": f"boosted_{ask.of}" if ask.model else ask.of,
            "prune": _of_pruning(ask, settings.prune),
            "round": f"{ask.of}_of_residuals" if settings.regression and ask.of in ("split", "tree") else ask.of,
            "tree": ask.of or ("numbers" if settings.regression else None),
        }.get(ask.asks)

    def _symbol(self, item: Item) -> Markup | None:
        ask, notation = item.ask, self.view.notation
        if not item.quantity or ask.asks in ("mean", "average_gain"):
            return None
        if not (candidate := ask.candidate):
            return inline(notation.symbol(ask.asks, self.rows(item)))
        split = Split(candidate.split.source, SplitKind.MULTIWAY) if ask.of else candidate.split
        return inline(notation.symbol(ask.asks, self.rows(item, self._is_of_known(item)), notation.test(split)))

    def _is_of_known(self, item: Item) -> bool:
        candidate = item.ask.candidate
        return bool(item.ask.asks == "remainder" and candidate and candidate.split.source.column.has_missing)

    def _caution(self, item: Item) -> Markup:
        t, ask, request = self.view.t, item.ask, item.request
        hidden = ask.candidate and ask.at and ask.at.hangs_on_root and request
        may_idle = hidden and request and names_all(request, self.view.dataset) and item is self.siblings(item)[0]
        return t.paragraph(
            self._is_of_known(item) and t("paper.known_only"), may_idle and ask.asks != "remainder" and t("paper.idle")
        )


def _of_pruning(ask: Ask, rule: str) -> str:
    validates = rule in ("pre", "post")
    if ask.of == "decision" and validates:
        return "node"
    return "weakest" if ask.of == "alpha" and not ask.at else ask.of or (rule if validates else "leaves")


def _is_reworded(item: Item) -> bool:
    return bool(item.request and item.request.text)
