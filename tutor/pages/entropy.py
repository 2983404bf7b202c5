"""The impurity of a distribution, splits side by side, or the entropies of a joint table, each as a hand-out."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from markupsafe import Markup

from tutor.books import Style
from tutor.calculator.information import Counted, Division, Joint, best, divisions, names_of
from tutor.calculator.numbers.quantities import ClassImpurity
from tutor.dataset import decimal_text
from tutor.document.blocks import Table
from tutor.document.document import Document
from tutor.document.escape import bold
from tutor.document.maths import decimals
from tutor.document.maths.chains import Chain
from tutor.document.maths.latex import display, inline
from tutor.document.maths.notation import Notation, RowSet, in_formula
from tutor.document.maths.plain import worked_impurity
from tutor.document.pictures.boxes import Box
from tutor.document.pictures.layout import layout
from tutor.document.pictures.shapes import Picture
from tutor.document.steps import Flow, Step
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.pages.formats import FORMATS, Output, Saving, output
from tutor.pages.solution import wording_for
from tutor.stored.entropy import entropy_json
from tutor.writers.terminal import as_terminal_text

Part = tuple[Markup, list[object]]
"""A heading and its body."""


@dataclass(frozen=True)
class EntropyPages:
    counted: Counted
    from_values: bool
    templates: Templates
    style: Style
    lang: str = "auto"
    title: str | None = None

    @property
    def _divisions(self) -> Sequence[Division]:
        return divisions(self.counted)

    @cached_property
    def t(self) -> Wording:
        return wording_for(
            names_of(self.counted), self._divisions[0].settings, self.templates, self.lang, self.style.book
        )

    @cached_property
    def _notation(self) -> Notation:
        return Notation(self._divisions[0].settings, self.style.book, names_of(self.counted))

    def _document(self, template: str = "short.md.j2", on_paper: bool = True) -> Document:
        t, counted, settings = self.t, self.counted, self._divisions[0].settings
        kind = "joint" if isinstance(counted, Joint) else "distribution" if isinstance(counted, Division) else "splits"
        lead = t.paragraph(
            settings.measure == "entropy" and t("conventions.log", base=settings.log_base),
            t("conventions.digits", n=settings.digits),
            kind != "distribution" and t(f"conventions.rounding.{settings.rounding}"),
        )
        title = self.title or t.plain(f"entropy.title.{kind}")
        return Document(self.templates, template, title, t, {"lead": lead, "steps": self.steps()}, on_paper=on_paper)

    def steps(self) -> Flow:
        if isinstance(counted := self.counted, Joint):
            sections = self._joint(counted)
        elif isinstance(counted, Division):
            sections = [self._distribution(counted, self.t("entropy.working"))]
        else:
            sections = self._splits(counted)
        return Flow(
            Step("section", f"part-{number}", "node", heading=heading, body=Flow(filter(None, body)))
            for number, (heading, body) in enumerate(sections)
        )

    def givens(self) -> Flow:
        """The counts alone, for a paper."""
        t, counted, name = self.t, self.counted, inline(self._notation.set(RowSet()))
        if isinstance(counted, Joint):
            rows, (x, y) = counted.by_row, _variables(counted.by_row.name, counted.other)
            return Flow(
                [t("paper.joint.table", x=inline(x), y=inline(y)), _table(rows, rows.name or inline(x), rows.branches)]
            )
        if isinstance(counted, Division):
            return Flow([t("paper.given.counts", name=name), self._totals(counted)])
        flow = Flow([t("paper.given.splits", name=name)])
        for position, split in enumerate(counted):
            symbol = self._notation.feature_symbol(position)
            flow.append(symbol and t("candidate.stands_for", symbol=inline(symbol), name=split.name))
            flow.append(_table(split, split.name, [t("paper.given.branch", n=label) for label in split.branches]))
        return flow

    def joint_symbols(self) -> dict[str, str]:
        """By the kinds of question that ask for them."""
        if not isinstance(self.counted, Joint):
            return {}
        x, y = _variables(self.counted.by_row.name, self.counted.other)
        symbols = {"impurity": f"H({y})", "split_info": f"H({x})", "remainder": rf"H({y} \mid {x})"}
        return symbols | {"gain": f"I({x}; {y})", "joint-entropy": f"H({x}, {y})"}

    def _lines(self, *chains: Chain) -> Flow:
        exact = [row for chain in chains if self.style.exact and (row := chain.exact_row)]
        more = [self.t("candidate.exact"), display(exact)] if exact else []
        return Flow([display([chain.row for chain in chains]), *more])

    def _impurity(self, impurity: ClassImpurity, *marks: str) -> Chain:
        name = self._notation.symbol("impurity", self._notation.set(RowSet(marks)), counts=[_weights(impurity)])
        return Chain(name, impurity)

    def _totals(self, division: Division) -> Table:
        t, before = self.t, division.before
        row = t("entropy.probability" if sum(before.counts) == division.scale > 1 else "entropy.count")
        counts = [row, *_cells(division, before.counts)]
        return Table([t("entropy.class"), *division.classes], [False] + [True] * len(before.counts), [counts])

    def _distribution(self, division: Division, heading: Markup) -> Part:
        definition = display(self._notation.definition("impurity"))
        return heading, [definition, self._totals(division), self._lines(self._impurity(division.before))]

    def _splits(self, splits: Sequence[Division]) -> list[Part]:
        t, notation = self.t, self._notation
        sections, rows, winners = [self._distribution(splits[0], t("entropy.before"))], [], best(splits)
        for position, split in enumerate(splits):
            test, before = notation.feature(position), self._impurity(split.before)
            parts = [self._impurity(part, split.branches[side]) for side, part in split.parts.items()]
            counts = [_weights(part) for part in split.parts.values()]
            name = {q: notation.symbol(q, "", test, counts) for q in ("remainder", "gain", "split_info", "gain_ratio")}
            if not notation.names_remainder:  # the book has no symbol for it, and another book's would be foreign
                name["remainder"] = notation.over_branches(RowSet())
            remainder = Chain(name["remainder"], split.remainder, tuple(parts))
            gain = Chain(name["gain"], split.gain, (before, remainder)).in_symbols()
            scores = {"Remainder": remainder, "Gain": gain}
            if split.settings.by_ratio:
                scores["Split_info"] = info = Chain(name["split_info"], split.split_info)
                scores["Score"] = Chain(name["gain_ratio"], split.gain_ratio, (gain, info)).in_symbols()
            sides = [inline(notation.set(RowSet((label,)))) for label in split.branches]
            symbol = notation.feature_symbol(position) and t(
                "candidate.stands_for", symbol=inline(test), name=split.name
            )
            body: list[object] = [
                symbol,
                _table(split, t("candidate.branch"), sides),
                self._lines(*parts, *scores.values()),
            ]
            sections.append((t("entropy.split", name=split.name), body))
            rows.append(
                [bold(cell, split in winners) for cell in (split.name, *(x.quantity.shown for x in scores.values()))]
            )
        if splits[1:]:
            header = [t("compare.candidate"), *(t.terms[name] for name in scores)]
            key = "entropy.best" if split.settings.measure == "entropy" or self.style.book.decrease else "entropy.least"
            verdict = t(key, names=t.quoted(split.name for split in winners), n=len(winners))
            sections.append((t("entropy.comparison"), [Table(header, [False] + [True] * len(scores), rows), verdict]))
        return sections

    def _joint(self, joint: Joint) -> list[Part]:
        t, rows, columns = self.t, joint.by_row, joint.by_column
        x, y = _variables(rows.name, columns.name)
        hx, hy = Chain(f"H({x})", columns.before), Chain(f"H({y})", rows.before)

        def conditional(division: Division, known: str, asked: str) -> list[Chain]:
            named = [in_formula(value) for value in division.branches]
            values = named if all(named) else [rf"v_{{{number}}}" for number in range(1, len(named) + 1)]
            parts = [Chain(rf"H({asked} \mid {known} = {values[side]})", part) for side, part in division.parts.items()]
            return [*parts, Chain(rf"H({asked} \mid {known})", division.remainder, tuple(parts))]

        def given(division: Division, known: str, asked: str) -> Part:
            numbered = not all(map(in_formula, division.branches)) and t("entropy.numbered", variable=inline(known))
            text = t.paragraph(t("entropy.conditional", known=inline(known), asked=inline(asked)), numbered)
            heading = t("entropy.given", known=division.name or known)
            return heading, [text, self._lines(*conditional(division, known, asked))]

        mutual = Chain(f"I({x}; {y})", rows.gain, (hy, conditional(rows, x, y)[-1])).in_symbols()
        table = _table(rows, rows.name or inline(x), rows.branches, t("entropy.total"))
        about = t("entropy.table", x=inline(x), y=inline(y))
        moral = t("entropy.independent" if rows.gain.number.sign == 0 else "entropy.gain", x=inline(x), y=inline(y))
        return [
            (t("entropy.marginal"), [about, table, self._lines(hx, hy)]),
            (t("entropy.joint"), [t("entropy.cells"), self._lines(Chain(f"H({x}, {y})", joint.entropy))]),
            given(rows, x, y),
            given(columns, y, x),
            (t("entropy.mutual"), [self._lines(mutual), moral]),
        ]

    def _picture(self) -> Picture:
        """The node, with the branches of the best split or of the joint table's rows."""
        division = best(self._divisions)[0]

        def box(kind: str, edge: str, title: str, impurity: ClassImpurity) -> Box:
            pairs = zip(division.classes, _cells(division, impurity.counts), strict=True)
            figure = decimals.equation(self._notation.plain, impurity.number, division.settings.digits)
            return Box(kind, edge, title, [self.t.plain("picture.count", name=c, n=n) for c, n in pairs], figure)

        root = box("test", "", division.name or "X", division.before)
        for side, part in division.parts.items() if division.counts[1:] else ():
            child = box("leaf", division.branches[side], division.classes[part.counts.index(max(part.counts))], part)
            child.parent, child.id = root, len(root.children) + 1
            root.children.append(child)
        return layout([root, *root.children])

    def output(self, name: str, saving: Saving) -> Output:
        """In any of SOLUTION_FORMATS."""
        format, label = FORMATS[name], self.t.plain("picture.label")
        if name == "json":
            return Output(entropy_json(self.counted).encode())
        if name == "svg":
            return Output(f"{self.templates.markup('html/tree.svg.j2', tree=self._picture(), label=label)}\n".encode())
        if format.takes == "picture":
            return Output(format.write(self._picture(), self._document(), saving.font))
        document = self._document("slides/deck.md.j2", on_paper=False) if format.takes == "deck" else self._document()
        return output(name, document, saving)

    def text(self) -> str:
        counted = self.counted
        if not isinstance(counted, Division):
            return as_terminal_text(self._document().blocks)
        tally = ", ".join(f"{name}: {n}" for name, n in zip(counted.classes, counted.before.counts, strict=True))
        return f"{tally}\n" * self.from_values + worked_impurity(self._notation.plain, counted.before)


def _weights(impurity: ClassImpurity) -> list[Fraction]:
    return [Fraction(count, impurity.scale) for count in impurity.counts]


def _cells(division: Division, counts: Sequence[int]) -> list[str]:
    write = str if division.settings.weights == "fraction" else decimal_text
    return [write(Fraction(count, division.scale)) for count in counts]


def _table(division: Division, corner: object, labels: Sequence[object], total: object = None) -> Table:
    """With `total`, it has margins under that name."""
    lines = [*zip(labels, division.counts, strict=True), *([(total, division.before.counts)] if total else [])]
    rows = [[label, *_cells(division, [*counts, sum(counts)] if total else counts)] for label, counts in lines]
    header = [corner, *division.classes, *([total] if total else [])]
    return Table(header, [False] + [True] * (len(header) - 1), rows)


def _variables(first: str, second: str) -> tuple[str, str]:
    """Their names where formulas can have them, and else X and Y."""
    x, y = (
        name if len(name) == 1 and name.isascii() and name.isalpha() else in_formula(name) for name in (first, second)
    )
    x = x or ("Y" if y == "X" else "X")
    return x, y if y and y != x else "X" if x == "Y" else "Y"
