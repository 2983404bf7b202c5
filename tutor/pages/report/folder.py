"""The files of a report, by their names within its folder."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup, escape

from tutor.calculator.tree.grow import Progress
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.exams.marking.by_hand import Workings
from tutor.exams.marking.results import Results
from tutor.exams.marking.sheet import Entry
from tutor.messages import Message
from tutor.pages.report.labels import figure
from tutor.pages.report.overview import overview
from tutor.pages.report.student import VariantPages
from tutor.writers.html import page

_TITLE, _BODY = "\x01", "\x02"
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_LONGEST_NAME = 50


class ReportFiles(Mapping[str, bytes]):
    """A page is kept as its pieces, so that all share one stylesheet, and a variant's students one working."""

    def __init__(self, results: Results, workings: Workings, templates: Templates, t: Wording, progress: Progress):
        self._results, self._templates, self._t = results, templates, t
        shell = page(templates.with_style("report/style.css"), t, _TITLE, Markup(_BODY))
        self._shell = [piece.encode() for piece in re.split(f"([{_TITLE}{_BODY}])", shell)]
        names, title = page_names(results.entries), t.plain("report.class.title", title=results.key.title)
        self._pages = {"index.html": self._pieces(title, overview(results, names, title, templates, t))}
        by_variant = defaultdict(list)
        for name, entry in zip(names, results.entries, strict=True):
            by_variant[entry.script and entry.variant and entry.variant.id].append((name, entry))
        for done, sheets in enumerate(by_variant.values()):
            progress(Message("report.writing"), done / len(by_variant))
            variant = sheets[0][1].script and sheets[0][1].variant  # an absentee may yet sit it, so she gets no key
            shared = VariantPages(variant, workings, templates, t) if variant else None
            solution = shared.solution().encode() if shared else b""
            self._pages |= {name: self._student(entry, shared, solution) for name, entry in sheets}

    def _student(self, entry: Entry, shared: VariantPages | None, solution: bytes) -> list[bytes]:
        t, script, exam = self._t, entry.script, self._results.key.title
        title = t.plain("report.student.title", title=exam, student=entry.student) if entry.student else exam
        body = self._templates.markup(
            "report/student.html.j2",
            t=t,
            title=title,
            variant=entry.variant.id if entry.variant else entry.typed_variant,
            absent=entry.absent,
            mark=script and figure(script.overall),
            out_of=figure(self._results.out_of),
            rows=shared and script and list(shared.rows(script)),
            remarks=shared and script and list(shared.remarks(script)),
            worked=bool(solution),
        )
        return self._pieces(title, body, solution)

    def _pieces(self, title: str, body: Markup, solution: bytes = b"") -> list[bytes]:
        slots = {_TITLE.encode(): [escape(title).encode()], _BODY.encode(): [body.encode(), solution]}
        return [part for piece in self._shell for part in slots.get(piece, [piece])]

    def __getitem__(self, name: str) -> bytes:
        return b"".join(self._pages[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._pages)

    def __len__(self) -> int:
        return len(self._pages)


def page_names(entries: Sequence[Entry]) -> list[str]:
    """Of letters and digits, fit for any system, and different even where case does not count."""
    names: dict[str, str] = {}
    for entry in entries:
        stem = re.sub(r"[\W_]+", "-", entry.student)[:_LONGEST_NAME].strip("-")
        while not stem or _DEVICE.fullmatch(stem) or stem.casefold() in names:
            stem = f"{stem}-row-{entry.line}".lstrip("-")
        names[stem.casefold()] = f"students/{stem}.html"
    return list(names.values())
