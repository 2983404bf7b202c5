"""What a question asks for, in a few words, from the stored key alone."""

from math import copysign

from tutor.document.wording import Wording
from tutor.exams.key import Question
from tutor.exams.marking.results import Results
from tutor.exams.questions import KINDS


def label(question: Question, t: Wording) -> str:
    about = question.asks in KINDS and KINDS[question.asks].subject(question, t)
    text = t.plain("report.asks.about", asks=kind(question, t), about=about) if about else kind(question, t)
    if not (at := question.at):
        return text
    if at.rows:
        return t.plain("report.asks.rows", asks=text, at=t.plain("join.comma").join(at.rows))
    conditions = t.plain("join.and").join(at.conditions)
    return t.plain("report.asks.where" if conditions else "report.asks.child", asks=text, at=conditions or at.row)


def kind(question: Question, t: Wording) -> str:
    """A kind that has no name here goes by the key's."""
    t = t.of_section(question.section)
    own = question.asks in t.find("report.kind")
    key = f"report.kind.{question.asks}" if own else KINDS[question.asks].title(question)
    return t.plain(key, name="D", test=question.of or question.candidate or "", n=question.round)


def general(question: Question, t: Wording) -> str:
    """What holds for every variant."""
    return t.plain("report.asks.lower", asks=kind(question, t)) if question.at else kind(question, t)


def section_name(results: Results, number: int, t: Wording, titled: bool = True) -> str:
    """As the paper heads it."""
    title, printed = results.key.sections[number - 1].title, results.sections[number][0].printed.partition("(")[0]
    printed *= printed.isalpha()  # only a school's numeral
    if not (title and titled):
        return t.plain("report.group", number=printed) if printed else t.plain("paper.untitled", n=number)
    return (
        t.plain("school.heading", number=printed, title=title)
        if printed
        else t.plain("paper.section", n=number, title=title)
    )


def figure(number: float) -> str:
    return f"{rounded(number, 2):g}"


def rounded(number: float, places: int) -> float:
    """A half goes up, as in a spreadsheet, even where a float falls just short of it."""
    return round(number + copysign(1e-9, number), places)
