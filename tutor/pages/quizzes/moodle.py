"""Moodle XML: one cloze question a variant, all in one category."""

import re
from collections.abc import Sequence
from fractions import Fraction
from html import escape
from itertools import groupby, zip_longest
from operator import attrgetter

from markupsafe import Markup

from tutor.dataset import decimal_text
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, Choice, Filled, Lettered, Number, Points
from tutor.exams.key import Question
from tutor.exams.marking.sheets.moodle_responses import exportable
from tutor.exams.paper.dealer import offered
from tutor.exams.tolerance.interval import Range
from tutor.exams.variants.names import variant_tag
from tutor.pages.papers.variant import ExamPages
from tutor.pages.quizzes.online import Quiz, bare, choices, diagnosis, quiz, standalone

_LARGEST_FILE = 1_950_000
"""PHP takes an upload of 2 MB unless it is told otherwise."""


def to_moodle(variants: Sequence[ExamPages]) -> dict[str, bytes]:
    """In as many files as that takes, which all fill one category."""
    templates = variants[0].templates
    category = variants[0].title.replace("/", "//")  # one slash would start a subcategory

    def file(questions: list[dict[str, str]]) -> bytes:
        return f"{templates.markup('quiz/moodle.xml.j2', category=category, questions=questions)}\n".encode()

    groups: list[list[dict[str, str]]] = []
    room = 0
    for pages in variants:
        online, worked = quiz(pages), [block for own in pages.tables if own for block in own.whole_solution]
        solution = standalone(pages.online, worked)
        question = {"name": online.name, "text": _cdata(_text(online, pages)), "solution": _cdata(solution)}
        if (size := len(file([question]))) > room:
            groups.append([])
            room = _LARGEST_FILE
        groups[-1].append(question)
        room -= size
    return {f"moodle{f'-{n}' if n > 1 else ''}.xml": file(group) for n, group in enumerate(groups, 1)}


def _cdata(html: str) -> Markup:
    """A third shorter than with each bracket escaped."""
    return Markup(f"<![CDATA[{html.replace(']]>', ']]&gt;')}]]>")


def _text(online: Quiz, pages: ExamPages) -> str:
    t, questions = pages.wording, online.paper.questions
    # A field's weight is a whole number.
    scale = 1 if all(question.marks == int(question.marks) for question in questions) else 2

    def field(question: Question) -> str:
        how = f"<p>{escape(t.plain('online.points'))}</p>" if isinstance(question.answer, Points) else ""
        options = _field(offered(question), pages, pages.prompts[question.section - 1].t)
        return f"{how}<p>{{{round(question.marks * scale)}:{options}}}</p>"

    fields = []
    for section, own in groupby(questions, attrgetter("section")):
        fields += [online.settings[section - 1]] * (section > 1)
        fields += [f"{online.prompts[question.id]}\n{field(question)}" for question in own]
    label = escape(t.plain("report.online_variant", tag=variant_tag(online.paper.id)))
    # An English Moodle takes a comma for a separator of thousands, and no question can change that.
    point = f"<p>{escape(t.plain('online.decimal_point'))}</p>"
    has_figures = any(isinstance(question.answer, Number) for question in questions)
    return "\n".join([f"<p>{label}</p>", online.setting, *[point] * has_figures, *fields])


def _field(answer: Answer, pages: ExamPages, t: Wording) -> str:
    named: dict[str, list[str]] = {}
    for wrong in answer.mistakes:
        text = _tolerance(answer.range_of(wrong)) if isinstance(answer, Number) else wrong.answer
        named.setdefault(text, []).append(wrong.mistake)
    feedback = {text: "#" + _literal(diagnosis(mistakes, t)) for text, mistakes in named.items()}
    if isinstance(answer, Number):
        # The first option is shown as the right answer, and the first that matches is the one that counts.
        rights = f"={answer.shown}:0" + f"~={_tolerance(answer.range)}" * (answer.low != answer.high)
        return f"NUMERICAL:{rights}" + "".join(f"~%0%{span}{why}" for span, why in feedback.items())
    if isinstance(answer, Points):
        return "SHORTANSWER:" + "~".join(f"={_literal(text)}" for text in answer.spellings)
    if isinstance(answer, Filled):  # a star would match anything
        return "SHORTANSWER:" + "~".join("=" + _literal(bare(pages, x)).replace("*", r"\*") for x in answer.accepted)
    if isinstance(answer, Lettered):
        reasons = (
            f"#{_literal(bare(pages, why))}" if why else feedback.get(a, "")
            for a, why in zip_longest(answer.choices, answer.reasons)
        )
        texts = (
            _literal(exportable(f"{a}. {bare(pages, x)}")) for a, x in zip(answer.choices, answer.options, strict=True)
        )
        # With no weight on a wrong option of several, Moodle takes off for ticking it what a right one earns.
        signs = ("=" if a in answer.shown else "" if answer.takes_several else "%0%" for a in answer.choices)
        kind = "MULTIRESPONSE" if answer.takes_several else "MULTICHOICE_V"
        return f"{kind}:" + "~".join(map("".join, zip(signs, texts, reasons, strict=True)))
    assert isinstance(answer, Choice)
    return "MULTICHOICE:" + "~".join(
        ("=" if choice in answer.accepted else "%0%") + _literal(exportable(choice)) + feedback.get(choice, "")
        for choice in choices(answer, t)
    )


def _tolerance(accepted: Range) -> str:
    """As its middle and half its width."""
    doubled = accepted.most + accepted.least, accepted.most - accepted.least
    return ":".join(decimal_text(Fraction(part, 2 * accepted.scale)) for part in doubled)


def _literal(text: str) -> str:
    """For a field, whose text Moodle shows as HTML.

    Some versions end an option at the # of an entity. All of them read \\# as #, and only after they have decoded
    the entities, so one that is written &\\#60; reaches the browser.
    """
    return re.sub(
        r"[}#~\\<&$]|(?<! )>|^[=%]", lambda sign: f"\\{sign[0]}" if sign[0] in "}#" else f"&\\#{ord(sign[0])};", text
    )
