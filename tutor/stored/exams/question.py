"""One question of exam.json. Its `kind` says what kind of answer it has, and so which other keys."""

from fractions import Fraction
from typing import Any

from tutor.dataset import decimal_text
from tutor.exams.answers import (
    Answer,
    ByHand,
    Choice,
    ChosenSplit,
    Class,
    Count,
    DrawnTree,
    Filled,
    Lettered,
    Number,
    Operand,
    Points,
    SplitOption,
    TrueOrFalse,
    Wrong,
    YesOrNo,
)
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Place
from tutor.exams.questions import KINDS
from tutor.messages import Message

Record = dict[str, Any]

_TAGS: dict[type[Answer], str] = {
    Number: "number",
    Count: "count",
    ChosenSplit: "split",
    Class: "class",
    YesOrNo: "yes-no",
    Points: "points",
    Lettered: "choice",
    TrueOrFalse: "true-false",
    Filled: "words",
    DrawnTree: "tree",
    ByHand: "text",
}
_SHARED = ("id", "asks", "section", "marks")
"""What a question keeps under another root."""


def question_record(q: Question) -> Record:
    record = {"id": q.id, "asks": q.asks, "kind": _TAGS[type(q.answer)], "section": q.section, "marks": q.marks}
    record |= {"rows": q.rows, "candidate": q.candidate, **_answer_record(q.answer)}
    record |= {"row": q.row, "counts": q.counts, "of": q.of, "at": q.at and _place_record(q.at)}
    roots = {split: _alone(question_record(other)) for split, other in q.roots.items()}
    record |= {"text": q.text, "label": q.printed, "round": q.round, "after": q.after, "roots": roots}
    return {name: value for name, value in record.items() if value or value == 0}


def _alone(record: Record) -> Record:
    return {name: value for name, value in record.items() if name not in _SHARED}


def _place_record(place: Place) -> object:
    return place.conditions or ({"rows": place.rows} if place.rows else {"row": place.row})


def _answer_record(answer: Answer) -> Record:
    record: Record = {"accepted": answer.accepted} if isinstance(answer, Choice | Filled) else {}
    if isinstance(answer, Number):
        record |= {"answer": answer.shown, "low": answer.low, "high": answer.high, "known_share": answer.known_share}
    record["mistakes"] = [{"mistake": wrong.mistake, "answer": wrong.answer} for wrong in answer.mistakes]
    if isinstance(answer, Number | YesOrNo):
        record["operands"] = [{"question": o.question, "low": o.low, "high": o.high} for o in answer.operands]
    match answer:
        case ChosenSplit():
            record |= {"options": list(map(_option_record, answer.options)), "impurity": answer.impurity}
        case Class():
            record["classes"] = answer.choices
        case YesOrNo():
            record["yes_no"] = answer.choices
        case Lettered():
            record |= {"choices": dict(zip(answer.choices, answer.options, strict=True)), "reasons": answer.reasons}
        case TrueOrFalse():
            record |= {"true_false": answer.choices, "reason": answer.reason}
        case Filled():
            record["reason"] = answer.reason
        case Points():
            record |= {"accepted": [answer.shown], "points": answer.points}
        case ByHand():
            record |= {"model": answer.shown, "formula": (isinstance(answer, DrawnTree) and answer.formula) or None}
    return record


def _option_record(o: SplitOption) -> Record:
    record: Record = {"text": o.text, "column": o.column, "feature": o.feature, "threshold": o.threshold}
    record |= {"values": o.values, "others": o.others, "score": o.score, "question": o.question}
    return record | ({"between": o.between} if o.between else {}) | ({"remainder": o.remainder} if o.remainder else {})


def read_question(q: Record, places: int, target: str) -> Question:
    """Teachers do edit the record by hand, so a slip raises ValueError, LookupError or TypeError here."""
    answer = _answer(q, places, target)
    if not isinstance(q["marks"], int | float):
        raise ValueError(Message("key.fault.marks", question=q["id"]))
    if isinstance(answer, Number) and answer.value not in answer.range:
        raise ValueError(Message("key.fault.range", question=q["id"]))
    shared = {name: q[name] for name in _SHARED}
    return Question(
        q["id"],
        KINDS[q["asks"]].name,
        q["marks"],
        answer,
        rows=tuple(q.get("rows", ())),
        candidate=q.get("candidate"),
        row=q.get("row", {}),
        counts=tuple(map(tuple, q.get("counts", ()))),
        of=q.get("of"),
        at=_place(q["at"]) if q.get("at") else None,
        after=q.get("after"),
        roots={split: read_question(other | shared, places, target) for split, other in q.get("roots", {}).items()},
        round=q.get("round"),
        section=q["section"],
        text=q.get("text", ""),
        printed=q.get("label", ""),
    )


def _place(at: Any) -> Place:
    return Place(row=at.get("row"), rows=tuple(at.get("rows", ()))) if isinstance(at, dict) else Place(tuple(at))


def _answer(q: Record, places: int, target: str) -> Answer:
    mistakes = tuple(Wrong(wrong["mistake"], wrong["answer"]) for wrong in q.get("mistakes", ()))
    operands = tuple(Operand(o["question"], o["low"], o["high"]) for o in q.get("operands", ()))
    accepted = tuple(q.get("accepted", ()))
    chosen: Record = {"shown": next(iter(accepted), ""), "accepted": accepted, "mistakes": mistakes}
    match q["kind"]:
        case "number" | "count":
            figure: Record = {"shown": str(q["answer"]), "low": str(q["low"]), "high": str(q["high"]), "places": places}
            kind = Count if q["kind"] == "count" else Number
            return kind(**figure, mistakes=mistakes, operands=operands, known_share=q.get("known_share"))
        case "points":
            points = tuple(decimal_text(point) for point in sorted(Fraction(str(point)) for point in q["points"]))
            return Points(shown=accepted[0], points=points, places=places)
        case "yes-no" if accepted:
            yes, no = q["yes_no"]
            return YesOrNo(**chosen, choices=(yes, no), operands=operands)
        case "class" if accepted:
            return Class(**chosen, choices=tuple(q["classes"]), target=target)
        case "split" if accepted:
            options = tuple(map(_option, q["options"]))
            return ChosenSplit(
                **chosen, choices=tuple(o.text for o in options), options=options, impurity=q.get("impurity")
            )
        case "choice" if accepted:
            letters, texts = zip(*q["choices"].items(), strict=True)
            return Lettered(**chosen, choices=letters, options=texts, reasons=tuple(q.get("reasons", ())))
        case "true-false" if accepted:
            return TrueOrFalse(**chosen, choices=tuple(q["true_false"]), reason=q.get("reason", ""))
        case "words" if accepted:
            return Filled(**chosen, reason=q.get("reason", ""))
        case "tree":
            return DrawnTree(shown="", by_steps=q.get("by_steps", True), formula=q.get("formula"))
        case "text":
            return ByHand(shown=q.get("model", ""))
    raise KeyError("accepted" if q["kind"] in _TAGS.values() else q["kind"])


def _option(o: Record) -> SplitOption:
    test = o["text"], o["column"], o["feature"], o["threshold"], tuple(o["values"]), tuple(o["others"])
    return SplitOption(*test, o["score"], o["question"], tuple(o.get("between", ())), o.get("remainder"))
