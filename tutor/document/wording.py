"""The sentences of one language, from its file in templates/lang."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from markupsafe import Markup

from tutor import books
from tutor.dataset import Dataset
from tutor.document import escape
from tutor.messages import Catalogue


def language_of(*datasets: Dataset, words: Iterable[str] = (), otherwise: str = "en") -> str:
    """Chinese if a table is, or these words are. `otherwise` is for tables of only numbers, whatever their headings."""
    columns = [column for dataset in datasets for column in (*dataset.features, dataset.target)]
    said = "".join([*words, *(text for column in columns for text in column.categories)])
    if any("\u3400" <= char <= "\u9fff" for char in said + "".join(column.name for column in columns)):
        return "zh"
    return "en" if any(map(str.isalpha, said)) else otherwise


@dataclass(frozen=True)
class Wording(Catalogue):
    """A catalogue for pages, which gives Markdown and knows the book's terms."""

    terms: Mapping[str, str] = field(default_factory=dict)
    """Slots that every sentence may use: the names of the criterion's quantities."""
    book: books.Book = field(default_factory=books.default)
    sections: Mapping[int, "Wording"] = field(default_factory=dict)

    def of_section(self, number: int) -> "Wording":
        """In the terms of a section of an exam, whose criterion and book may be its own."""
        return self.sections.get(number, self)

    def within(self, book: books.Book) -> "Wording":
        return replace(self, book=book)

    def about(self, criterion: str, /, **more: str) -> "Wording":
        """`more` are further slots for every sentence."""
        terms = self.find("terms.common") | self.find(f"terms.{criterion}") | self.book.terms_for(self.lang, criterion)
        capitals = {name.capitalize(): term[:1].upper() + term[1:] for name, term in terms.items()}
        return replace(self, terms=terms | capitals | more)

    @cached_property
    def _said(self) -> dict[str, Markup]:
        return {}

    def __call__(self, key: str, /, **slots: object) -> Markup:
        """The sentence as Markdown."""
        if slots:
            return Markup(self.fill(key, slots, escape.markdown))
        if key not in self._said:
            self._said[key] = Markup(self.fill(key, slots, escape.markdown))
        return self._said[key]

    def plain(self, key: str, /, **slots: object) -> str:
        """The sentence as bare text, for pictures, spreadsheets and the terminal."""
        return self.fill(key, slots, str)

    def _default(self, key: str, slot: str) -> str:
        return self.terms[slot] if slot in self.terms else super()._default(key, slot)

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
