"""exam.json, version 1. docs/formats.md says what each key means, and they keep that meaning."""

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from tutor.calculator.settings import MEASURE_OF
from tutor.dataset import decimal_text
from tutor.exams.answers import Answer, ByHand, Class, Number, Operand, Option, Points, Split, Wrong, YesOrNo
from tutor.exams.key import Key, Question, VariantKey
from tutor.exams.paper.blueprint import Place
from tutor.exams.tolerance.mistakes import Mistake
from tutor.exams.upgrade import upgraded
from tutor.messages import Message, refusal
from tutor.stored.exam_tables import UNREADABLE, solved

RECORD = "exam.json"
FORMAT = "tree-tutor/exam"
VERSION = 1
MARKING = 2
Record = dict[str, Any]
_SHARED = ("id", "asks", "marks")
"""What a question keeps under another root."""


def read_exam(folder: Path) -> Key:
    """The key to mark from."""
    record = folder / RECORD
    if not record.is_file():
        raise refusal("key.no_record", folder=folder)
    content = record.read_bytes()
    key = load(content, str(record))
    if "marking" in json.loads(content):
        return key
    variants, lost = list(key.variants), []
    for place, variant in enumerate(variants):
        try:
            variants[place] = upgraded(variant, solved(folder, key, variant))
        except UNREADABLE:
            lost.append(variant.table)
    notices = (Message("key.old_marking", files=lost[:3] + ["…"] * bool(lost[3:])),) if lost else ()
    return replace(key, variants=tuple(variants), notices=notices, by_steps=False)


def dump(key: Key) -> str:
    """One question to a line, for a lecturer who edits a range."""
    variants = [
        {"id": v.id, "table": v.table, "questions": [*map(_write, v.questions)], "by_hand": [*map(_write, v.by_hand)]}
        for v in key.variants
    ]
    record = {
        "format": FORMAT,
        "version": VERSION,
        "marking": MARKING,
        "total": sum(q.marks for q in key.variants[0].questions),
    }
    record |= {"title": key.title, "lang": key.lang, "seed": key.seed, "settings": key.settings, "columns": key.columns}
    record |= {"book": key.book} if key.book else {}
    text = json.dumps(record | {"variants": variants, "files": key.files}, ensure_ascii=False)
    return text.replace('{"id": ', '\n {"id": ') + "\n"  # inside a string, the quotes would be escaped


def _write(q: Question) -> Record:
    answer = q.answer
    record: Record = {"id": q.id, "asks": q.asks, "marks": q.marks, "rows": q.rows, "candidate": q.candidate}
    mistakes = [{"mistake": wrong.mistake, "answer": wrong.answer} for wrong in answer.mistakes]
    if isinstance(answer, Number):
        record |= {"answer": answer.shown, "low": answer.low, "high": answer.high, "mistakes": mistakes}
        record["operands"] = [{"question": o.question, "low": o.low, "high": o.high} for o in answer.operands]
        record["known_share"] = answer.known_share
    elif isinstance(answer, Split):
        options = [
            {"text": o.text, "column": o.column, "feature": o.feature, "threshold": o.threshold}
            | {"values": o.values, "others": o.others, "score": o.score, "question": o.question}
            | ({"between": o.between} if o.between else {})
            | ({"remainder": o.remainder} if o.remainder else {})
            for o in answer.options
        ]
        record |= {"accepted": answer.accepted, "mistakes": mistakes, "options": options, "impurity": answer.impurity}
    elif isinstance(answer, Class):
        record |= {"accepted": answer.accepted, "classes": answer.choices}
    elif isinstance(answer, YesOrNo):
        record |= {"accepted": answer.accepted, "yes_no": answer.choices, "mistakes": mistakes}
        record["operands"] = [{"question": o.question, "low": o.low, "high": o.high} for o in answer.operands]
    elif isinstance(answer, Points):
        record |= {"accepted": [answer.shown], "points": answer.points}
    else:
        record["model"] = answer.shown
    record |= {"row": q.row, "counts": q.counts, "of": q.of, "at": q.at and (q.at.conditions or {"row": q.at.row})}
    record |= {
        "round": q.round,
        "after": q.after,
        "roots": {split: _alone(_write(other)) for split, other in q.roots.items()},
    }
    return {name: value for name, value in record.items() if value or value == 0}


def _alone(record: Record) -> Record:
    return {name: value for name, value in record.items() if name not in _SHARED}


def load(content: bytes, name: str) -> Key:
    try:
        record = json.loads(content)
        if record["format"] != FORMAT:
            raise refusal("key.other_format", file=name)
        if record["version"] != VERSION:
            raise refusal("key.later_version", file=name, version=repr(record["version"]))
        settings, columns = record["settings"], record["columns"]
        if not isinstance(settings["digits"], int) or settings["criterion"] not in MEASURE_OF:
            raise ValueError(Message("key.fault.settings"))
        if not isinstance(columns["target"], str):
            raise ValueError(Message("key.fault.target"))
        variants = tuple(
            VariantKey(v["id"], v["table"], _read(v["questions"], record), _read(v["by_hand"], record))
            for v in record["variants"]
        )
        if len({tuple(question.id for question in variant.questions) for variant in variants}) != 1:
            raise ValueError(Message("key.fault.ids"))
        files, book = tuple(record["files"]), record.get("book")
        return Key(record["title"], record["lang"], record["seed"], settings, columns, variants, files, book=book)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        fault = Message("key.fault.missing", name=error) if isinstance(error, KeyError) else error.args[0]
        raise refusal("key.damaged", file=name, fault=fault) from error


def _read(questions: list[Record], exam: Record) -> tuple[Question, ...]:
    # Lecturers do edit the record by hand, and a slip should be caught here.
    found = []
    for q in questions:
        answer = _answer(q, exam)
        if not isinstance(q["marks"], int | float):
            raise ValueError(Message("key.fault.marks", question=q["id"]))
        if isinstance(answer, Number) and Fraction(answer.shown) not in answer.range:
            raise ValueError(Message("key.fault.range", question=q["id"]))
        about = tuple(q.get("rows", ())), q.get("candidate"), q.get("row", {}), tuple(map(tuple, q.get("counts", ())))
        at = q.get("at") and (Place(row=q["at"]["row"]) if isinstance(q["at"], dict) else Place(tuple(q["at"])))
        shared = {name: q[name] for name in _SHARED}
        roots = {split: _read([other | shared], exam)[0] for split, other in q.get("roots", {}).items()}
        found.append(
            Question(
                q["id"], q["asks"], q["marks"], answer, *about, q.get("of"), at, q.get("after"), roots, q.get("round")
            )
        )
    return tuple(found)


def _answer(q: Record, exam: Record) -> Answer:
    mistakes = tuple(Wrong(Mistake(wrong["mistake"]), wrong["answer"]) for wrong in q.get("mistakes", ()))
    operands = tuple(Operand(o["question"], o["low"], o["high"]) for o in q.get("operands", ()))
    if "answer" in q:
        return Number(
            shown=str(q["answer"]),
            low=str(q["low"]),
            high=str(q["high"]),
            places=exam["settings"]["digits"],
            mistakes=mistakes,
            operands=operands,
            known_share=q.get("known_share"),
        )
    if "accepted" not in q:
        return ByHand(shown=q.get("model", ""))
    accepted = tuple(q["accepted"])
    if "points" in q:
        points = tuple(decimal_text(point) for point in sorted(Fraction(str(point)) for point in q["points"]))
        return Points(shown=accepted[0], points=points, places=exam["settings"]["digits"])
    if "yes_no" in q:
        yes, no = q["yes_no"]
        return YesOrNo(shown=accepted[0], accepted=accepted, choices=(yes, no), mistakes=mistakes, operands=operands)
    if "options" not in q:
        return Class(shown=accepted[0], accepted=accepted, choices=(*q["classes"],), target=exam["columns"]["target"])
    options = tuple(map(_option, q["options"]))
    choices = tuple(option.text for option in options)
    return Split(
        shown=accepted[0],
        accepted=accepted,
        choices=choices,
        mistakes=mistakes,
        options=options,
        impurity=q.get("impurity"),
    )


def _option(o: Record) -> Option:
    sides, between = (tuple(o["values"]), tuple(o["others"])), tuple(o.get("between", ()))
    return Option(
        o["text"],
        o["column"],
        o["feature"],
        o["threshold"],
        *sides,
        o["score"],
        o["question"],
        between,
        o.get("remainder"),
    )
