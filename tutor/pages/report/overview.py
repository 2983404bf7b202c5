"""The class's page, for the teacher alone: the analysis, what needs a look, and a link to each student's page."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from tutor.document.blocks import Block, Heading, Items, Note, Paragraph, Section, Table
from tutor.document.text import Styled, Text, text
from tutor.document.wording import Wording
from tutor.pages.report.analysis import AnalysisPages
from tutor.pages.report.feedback import Feedback
from tutor.pages.report.labels import figure


def overview(
    analysis: AnalysisPages, feedback: Sequence[Feedback], pages: Sequence[str], t: Wording
) -> Iterator[Block]:
    """`pages` has the file of each entry."""
    space, links = t.plain("join.space"), []
    for said, page in zip(feedback, pages, strict=True):
        name = said.entry.student.in_full or t.plain("report.class.row", row=said.entry.student.line)
        links.append(Styled("a", (name,), quote(page)))
    doubtful = [
        Text.of(
            link, t.plain("report.class.in_row", row=said.entry.student.line), space.join(r.text for r in said.reviews)
        )
        for said, link in zip(feedback, links, strict=True)
        if said.reviews
    ]
    pointer = Styled("a", (t.plain("report.class.doubtful", n=len(doubtful)),), "#review")
    yield Paragraph(Text.of(*(line + space for line in analysis.summary()), *[pointer] * bool(doubtful)))
    yield Note(t("report.class.private"))
    yield from analysis.blocks()
    listed = (
        Items(None, [[Paragraph(line)] for line in doubtful]) if doubtful else Paragraph(text(t("report.class.none")))
    )
    yield Section("review", "", [Heading(2, text(t("report.class.review"))), listed])
    yield Heading(2, text(t("report.class.students")))
    has_classes, rows = any(said.entry.student.group for said in feedback), []
    for link, entry in zip(links, (said.entry for said in feedback), strict=True):
        mark = figure(entry.total) if entry.is_marked else t.plain("feedback.absent") if entry.absent else "–"
        rows.append([Text.of(link), *[entry.student.group] * has_classes, entry.variant_name, mark])
    header = [t(f"report.heading.{name}") for name in ("student", *["class"] * has_classes, "variant", "total")]
    yield Table(header, [name is header[-1] for name in header], rows, "results")
