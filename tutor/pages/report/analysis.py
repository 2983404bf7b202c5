"""The test analysis, as tables that a page and a worksheet both set out. It names no student."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from tutor.document.blocks import AnswerBox, Block, Chart, Heading, Note, Paragraph, Section, Table
from tutor.document.pictures.plot import histogram
from tutor.document.text import text
from tutor.document.wording import Wording
from tutor.exams.marking.analysis import BANDS, TENTHS, Analysis, ItemFigures
from tutor.pages.report.feedback import numbers
from tutor.pages.report.labels import figure, general, label, rounded, section_name
from tutor.writers.workbook import SheetCell

_SHOWN = {"0.00": ("{:.2f}", 2), "0.0%": ("{:.1%}", 3)}
"""A page's spelling of each of the worksheet's number formats, and its decimal places."""


class Exhibit(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[SheetCell]]
    note: str = ""
    chart: Chart | None = None

    @property
    def numeric(self) -> list[bool]:
        return [not isinstance(cell.value, str) for cell in self.rows[0]]


class AnalysisPages:
    def __init__(self, analysis: Analysis, t: Wording) -> None:
        self._analysis, self._results, self._t = analysis, analysis.results, t
        self.title = t.plain("report.analysis.title", title=analysis.results.key.title)

    def summary(self) -> list[str]:
        whole, t, pending = self._analysis, self._t, self._results.pending
        said = []
        if whole.totals:
            figures = {"mean": whole.mean, "median": whole.median, "low": whole.lowest, "high": whole.highest}
            slots = {name: figure(value or 0) for name, value in figures.items()}
            said += [t.plain("report.class.summary", n=len(whole.totals), out_of=figure(self._results.out_of), **slots)]
        if whole.absent:
            said.append(t.plain("report.class.absent", n=whole.absent))
        if deferred := sum(entry.deferred for entry in self._results.entries):
            said.append(t.plain("report.class.deferred", n=deferred))
        if pending:
            said.append(t.plain("report.class.pending", numbers=numbers(pending, t), n=len(pending)))
        if waiting := sum(bool(self._results.unmarked(entry)) for entry in self._results.entries):
            said.append(t.plain("report.class.waiting", n=waiting))
        return said

    @cached_property
    def parts(self) -> list[tuple[str, list[Exhibit]]]:
        """Those for everyone, under no name, and then each class's."""
        whole, t = self._analysis, self._t
        if not whole.totals:
            return []
        classes = {name or t.plain("report.analysis.no_class"): own for name, own in whole.classes.items()}
        rows = {t.plain("report.analysis.everyone"): whole}, classes
        first = [self._overall([pair for each in rows for pair in each.items()]), *self._exhibits(whole, True)]
        others = [(name, list(self._exhibits(own, False))) for name, own in classes.items() if own.totals]
        return [("", first), *others]

    def blocks(self) -> Iterator[Block]:
        for name, exhibits in self.parts:
            if name:
                yield Heading(2, text(self._t("report.analysis.of_class", name=name)))
            for exhibit in exhibits:
                yield Heading(3 if name else 2, text(exhibit.title))
                if exhibit.rows:
                    yield Table(exhibit.header, exhibit.numeric, (map(_shown, row) for row in exhibit.rows), "results")
                if exhibit.note:
                    yield Note(exhibit.note) if exhibit.rows else Paragraph(text(exhibit.note))
                if exhibit.chart:
                    yield exhibit.chart

    def conclusions(self) -> Iterator[Block]:
        """Room for the teacher's own, on the copy that she hands in."""
        heading, signed = (text(self._t(f"report.analysis.{name}")) for name in ("conclusions", "signed"))
        yield Section("conclusions", "question", [Heading(2, heading), AnswerBox(8), Paragraph(signed)])

    def _exhibit(self, name: str, headings: str, rows: list[list[SheetCell]], note: str = "") -> Exhibit:
        header = [self._t.plain(f"report.heading.{heading}") for heading in headings.split()]
        return Exhibit(self._t.plain(f"report.analysis.{name}"), header, rows, note)

    def _exhibits(self, own: Analysis, is_whole: bool) -> Iterator[Exhibit]:
        t, results = self._t, self._results
        yield self._bands(own)
        if results.sections:
            rows = [[SheetCell(section_name(results, n, t)), *_item(item)] for n, item in own.sections.items()]
            yield self._exhibit("sections", "section marks mean facility discrimination", rows)
        rows = [
            [SheetCell(q.label), SheetCell(self._labels[q.id]), *_item(own.questions[q.id])]
            + [SheetCell(own.blanks[q.id])] * results.has_answers
            for q in results.questions
        ]
        headings = "question asks marks mean facility discrimination" + " blank" * results.has_answers
        yield self._exhibit("questions", headings, rows, self._about_questions() if is_whole else "")
        if results.has_answers:
            shares = ((t.plain(f"mistake.{name}"), n, n / len(own.totals)) for name, n in own.causes)
            rows = [
                [SheetCell(x[:1].upper() + x[1:]), SheetCell(n), SheetCell(share, "0.0%")] for x, n, share in shares
            ]
            yield self._exhibit(
                "causes", "cause students share", rows, "" if rows else t.plain("report.class.no_mistakes")
            )
        if is_whole and len(own.variants) > 1:
            rows = [[SheetCell(id), SheetCell(len(each.totals)), *_spread(each)] for id, each in own.variants.items()]
            yield self._exhibit("variants", "variant students mean deviation lowest highest", rows)

    def _about_questions(self) -> str:
        t, texts = self._t, [{q.id: q.text for q in each.all_questions} for each in self._results.key.variants]
        notes = [t.plain("report.analysis.about_questions")]
        if pooled := [q for q in self._results.questions if len({own.get(q.id) for own in texts}) > 1]:
            notes.append(t.plain("report.analysis.pooled", numbers=numbers(pooled, t), n=len(pooled)))
        return t.plain("join.space").join(notes)

    def _overall(self, groups: Sequence[tuple[str, Analysis]]) -> Exhibit:
        rows = [
            [
                SheetCell(name),
                *map(SheetCell, (own.present, own.absent)),
                *_spread(own),
                SheetCell(own.pass_rate, "0.0%"),
                SheetCell(own.alpha, "0.00"),
            ]
            for name, own in groups
        ]
        slots = {"mark": figure(self._analysis.pass_mark), "out_of": figure(self._results.out_of)}
        headings = "class present absent mean deviation lowest highest pass_rate alpha"
        return self._exhibit("overall", headings, rows, self._t.plain("report.analysis.about_overall", **slots))

    def _bands(self, own: Analysis) -> Exhibit:
        t, out_of, rows = self._t, self._results.out_of, []
        for (low, high), count in reversed(list(zip(pairwise(BANDS), own.bands(), strict=True))):
            key = "report.analysis.band." + ("bottom" if not low else "top" if high == BANDS[-1] else "middle")
            percent = t.plain(key, low=f"{low}%", high=f"{high}%")
            marks = t.plain(key, low=figure(low * out_of / 100), high=figure(high * out_of / 100))
            names = [marks] if out_of == 100 else [percent, marks]
            rows.append([*map(SheetCell, names), SheetCell(count), SheetCell(count / len(own.totals), "0.0%")])
        counts = own.bands(TENTHS)
        bars = [(f"{low}–{high}%", count) for (low, high), count in zip(pairwise(TENTHS), counts, strict=True)]
        axes = t.plain("report.heading.band"), t.plain("report.heading.students")
        description = t.plain("join.semicolon").join(f"{name}: {count}" for name, count in bars)
        chart = Chart(
            histogram(f"{axes[0]} (%)", axes[1], TENTHS, counts, description), t("report.class.bands"), *axes, bars
        )
        return self._exhibit("bands", "band " * (out_of != 100) + "mark students share", rows)._replace(chart=chart)

    @cached_property
    def _labels(self) -> dict[str, str]:
        """Where the variants differ in what a question is about, only its kind."""
        each = [{q.id: label(q, self._t) for q in variant.all_questions} for variant in self._results.key.variants]
        return {
            q.id: each[0][q.id] if all(other.get(q.id) == each[0][q.id] for other in each) else general(q, self._t)
            for q in self._results.questions
        }


def _spread(own: Analysis) -> list[SheetCell]:
    return [
        SheetCell(own.mean, "0.00"),
        SheetCell(own.deviation, "0.00"),
        SheetCell(own.lowest),
        SheetCell(own.highest),
    ]


def _item(item: ItemFigures) -> list[SheetCell]:
    return [SheetCell(item.marks), *(SheetCell(value, "0.00") for value in item[1:])]


def _shown(cell: SheetCell) -> str:
    if cell.value is None or isinstance(cell.value, str):
        return cell.value or "–"
    if cell.look:
        spelling, places = _SHOWN[cell.look]
        shown = spelling.format(rounded(cell.value, places))
    else:
        shown = figure(cell.value)
    return shown.replace("-", "−" if float(shown.rstrip("%")) else "")


def analysis_json(analysis: Analysis) -> bytes:
    head = {"format": "tree-tutor/analysis", "version": 1, "out_of": analysis.results.out_of}
    classes = {name: _record(own) for name, own in analysis.classes.items()}
    record = head | {"pass_mark": analysis.pass_mark} | _record(analysis) | {"classes": classes}
    return (json.dumps(record, ensure_ascii=False, indent=1) + "\n").encode()


def _record(own: Analysis) -> dict[str, Any]:
    names = "present", "absent", "mean", "deviation", "median", "lowest", "highest", "pass_rate", "alpha"
    bands = zip(pairwise(BANDS), own.bands(), strict=True)
    return {name: getattr(own, name) for name in names} | {
        "bands": [{"from": low, "to": high, "students": count} for (low, high), count in bands],
        "sections": {number: item._asdict() for number, item in own.sections.items()},
        "questions": {id: item._asdict() for id, item in own.questions.items()},
        "causes": dict(own.causes),
    }
