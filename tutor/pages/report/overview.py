"""The class's page, for the teacher alone."""

from collections.abc import Sequence
from urllib.parse import quote

from markupsafe import Markup

from tutor.document.pictures.plot import histogram
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.exams.marking.results import Results
from tutor.pages.report.feedback import reviews
from tutor.pages.report.labels import figure, general, label


def overview(results: Results, pages: Sequence[str], title: str, templates: Templates, t: Wording) -> Markup:
    """`pages` has the file of each entry."""
    spread, (width, counts) = results.spread, results.bands()
    edges = [*(band * width for band in range(len(counts))), results.out_of]
    bands = [
        t.plain("report.class.band", low=figure(low), high=figure(high), n=count)
        for low, high, count in zip(edges, edges[1:], counts, strict=False)
    ]
    axes = t.plain("report.class.mark"), t.plain("report.class.sheets")
    students = [
        {"entry": entry, "link": quote(page), "reviews": reviews(entry, t)}
        for entry, page in zip(results.entries, pages, strict=True)
    ]
    return templates.markup(
        "report/class.html.j2",
        t=t,
        title=title,
        results=results,
        spread=spread,
        histogram=spread and histogram(*axes, edges, counts, t.plain("join.semicolon").join(bands)),
        labels=_common_labels(results, t),
        variants=results.variants(),
        mistakes=[(_sentence_case(t.plain(f"mistake.{mistake}")), n) for mistake, n in results.mistakes()],
        students=students,
        left_out=t.plain("join.comma").join(question.number for question in results.left_out),
        figure=figure,
    )


def _common_labels(results: Results, t: Wording) -> dict[str, str]:
    """Where the variants differ in what a question is about, only its kind."""
    each = [{q.id: label(q, t) for q in (*v.questions, *v.by_hand)} for v in results.key.variants]
    return {
        q.id: each[0][q.id] if all(other.get(q.id) == each[0][q.id] for other in each) else general(q, t)
        for q in results.questions
    }


def _sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
