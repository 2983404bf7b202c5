"""What a question asks for, in a few words, from the stored key alone."""

from tutor.document.wording import Wording
from tutor.exams.key import Question


def label(question: Question, everything: int, t: Wording) -> str:
    """`everything` is the number of rows at the root."""
    about = question.of or question.candidate
    if question.asks in ("tree", "accuracy"):
        about = question.of and t.plain(f"paper.which.{question.of}")
    if question.asks in ("prune", "round"):
        about = None
    if question.row:
        about = t.plain("join.clauses").join(f"{column} = {value}" for column, value in question.row.items())
    text = t.plain("report.asks.about", asks=kind(question, t), about=about) if about else kind(question, t)
    if at := question.at:
        conditions = t.plain("join.and").join(at.conditions)
        return t.plain("report.asks.where" if conditions else "report.asks.child", asks=text, at=conditions or at.row)
    if 0 < len(question.rows) < everything:
        return t.plain("report.asks.rows", asks=text, at=t.plain("join.comma").join(question.rows))
    return text


def kind(question: Question, t: Wording) -> str:
    """A kind that has no name here goes by the key's."""
    if question.asks in ("prune", "round") and question.of:
        return t.plain(f"key.{question.asks}.{question.of}", n=question.round)
    key = f"report.kind.{question.asks}" if question.asks in t.find("report.kind") else f"key.short.{question.asks}"
    return t.plain(key, name="D", test=question.of or question.candidate or "")


def general(question: Question, t: Wording) -> str:
    """What holds for every variant."""
    return t.plain("report.asks.lower", asks=kind(question, t)) if question.at else kind(question, t)


def labels(questions: list[Question], t: Wording) -> dict[str, str]:
    everything = max((len(question.rows) for question in questions), default=0)
    return {question.id: label(question, everything, t) for question in questions}


def figure(number: float) -> str:
    return f"{round(number, 2):g}"
