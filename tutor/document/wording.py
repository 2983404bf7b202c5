"""The sentences of one language, from its file in templates/lang."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from markupsafe import Markup

from tutor import books
from tutor.dataset import Dataset
from tutor.document import escape
from tutor.messages import look_up, parted, refusal


def language_of(dataset: Dataset) -> str:
    """Chinese if the table is."""
    columns = (*dataset.features, dataset.target)
    texts = (text for column in columns for text in (column.name, *column.categories))
    return "zh" if any("\u3400" <= char <= "\u9fff" for text in texts for char in text) else "en"


@dataclass(frozen=True)
class Wording:
    lang: str
    sentences: Mapping[str, Any]
    terms: Mapping[str, str] = field(default_factory=dict)
    """Slots that every sentence may use: the names of the criterion's quantities."""
    book: books.Book = field(default_factory=books.default)

    def within(self, book: books.Book) -> "Wording":
        return replace(self, book=book)

    def about(self, criterion: str, /, **more: str) -> "Wording":
        """`more` are further slots for every sentence."""
        terms = self.find("terms.common") | self.find(f"terms.{criterion}") | self.book.terms_for(self.lang, criterion)
        capitals = {name.capitalize(): term[:1].upper() + term[1:] for name, term in terms.items()}
        return replace(self, terms=terms | capitals | more)

    def find(self, key: str) -> Any:
        if key not in self._found:
            if (entry := look_up(self.sentences, key)) is None:
                raise refusal("render.no_entry", lang=self.lang, key=repr(key))
            self._found[key] = entry
        return self._found[key]

    @cached_property
    def _found(self) -> dict[str, Any]:
        return {}

    @cached_property
    def _said(self) -> dict[str, Markup]:
        return {}

    def __call__(self, key: str, /, **slots: object) -> Markup:
        """The sentence as Markdown."""
        if slots:
            return Markup(self._fill(key, slots, escape.markdown))
        if key not in self._said:
            self._said[key] = Markup(self._fill(key, slots, escape.markdown))
        return self._said[key]

    def plain(self, key: str, /, **slots: object) -> str:
        """The sentence as bare text, for pictures, spreadsheets and the terminal."""
        return self._fill(key, slots, str)

    def _fill(self, key: str, slots: Mapping[str, object], show: Callable[[object], str]) -> str:
        sentence = self.find(key)
        if isinstance(sentence, list):  # singular and plural
            sentence = sentence[slots.get("n") != 1]

        pieces = list(parted(sentence))
        for place in range(1, len(pieces), 2):
            if (name := pieces[place]) not in slots and name not in self.terms:
                raise refusal("render.no_slot", lang=self.lang, key=key, slot=f"{{{{{name}}}}}")
            pieces[place] = show(slots[name] if name in slots else self.terms[name])
        return "".join(pieces)

    def join(
        self, items: Iterable[object], separator: str = "comma", limit: int | None = None, total: int = 0
    ) -> Markup:
        """A list in running text. Past the limit, or up to the total, the rest is only counted."""
        items = list(items)
        shown, total = items[:limit], max(total, len(items))
        text = escape.joined(self(f"join.{separator}"), shown)
        return self("join.cut", items=text, n=total) if len(shown) < total else text

    def quoted(self, names: Iterable[object], limit: int | None = None) -> Markup:
        quotes = [self("join.quote", name=name) for name in names]
        if len(quotes) < 2 or quotes[limit or len(quotes) :]:
            return self.join(quotes, "quoted", limit)
        return self.join([self.join(quotes[:-1], "quoted"), quotes[-1]], "last_quoted")

    def paragraph(self, *sentences: object) -> Markup:
        """Sentences run together as the language does it; a condition that failed leaves none."""
        return self.join([said.strip() for said in sentences if said and isinstance(said, str)], "space")
