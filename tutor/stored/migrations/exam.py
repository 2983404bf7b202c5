"""exam.json as each release wrote it. Version 1 has `"marking": 2` from b10274b on."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from tutor.calculator.numbers.exact import fixed
from tutor.calculator.working import Working
from tutor.exams.answers import ByHand
from tutor.exams.key import Question, SectionKey
from tutor.exams.paper.blueprint import Place
from tutor.exams.paper.exercise import Item
from tutor.exams.paper.lookup import Lookup
from tutor.exams.paper.setting import Part, items_of
from tutor.exams.questions import KINDS, TableAsk
from tutor.exams.questions.prediction import possible_classes
from tutor.exams.tolerance.habits import Form, Habit
from tutor.exams.tolerance.ranges import honest
from tutor.stored.exams.question import Record, question_record
from tutor.stored.exams.tables import UNREADABLE, Stored, solved

_TAGS = {"answer": "number", "points": "points", "yes_no": "yes-no", "options": "split", "accepted": "class"}
"""By the first of these keys that a question has."""


def from_0c0bfef(record: Record, folder: Stored) -> list[str]:
    """Adds what later marking needs, and widens each range to the habits that that release forgot, such as log₁₀.

    It works from the exam's tables, and returns those that are lost. A teacher's edits stay.
    """
    key, lost = SectionKey("", record["settings"], record["columns"]), []
    for variant in record["variants"]:
        questions = variant["questions"]
        everything = max((len(q.get("rows", ())) for q in questions), default=0)
        for q in (q for q in questions if 0 < len(q.get("rows", ())) < everything):
            q["at"] = {"rows": q["rows"]}
        for q in variant["by_hand"]:
            q["by_steps"] = False
        try:
            items = _set_again(questions, solved(folder / variant["table"], key))
        except UNREADABLE:
            lost.append(variant["table"])
        else:
            variant["questions"] = [
                old | dict(_additions(old, item)) for old, item in zip(questions, items, strict=True)
            ]
    record["marking"] = 2
    return lost


def from_b10274b(record: Record) -> None:
    """Its table becomes the one section, and each question gets the tag of its kind of answer."""
    for variant in record["variants"]:
        for q in (*variant["questions"], *variant["by_hand"]):
            for each in (q, *q.get("roots", {}).values()):
                each["kind"] = _tag(q | each)
            q["section"] = 1
        variant["tables"] = [variant["table"]]
    record["sections"] = [
        {"title": "", "book": record.get("book")} | {key: record[key] for key in ("settings", "columns")}
    ]
    del record["marking"]
    record["version"] = 2


def _tag(q: Record) -> str:
    if q["asks"] == "prune" and not q.get("of"):
        return "count"
    return next((tag for key, tag in _TAGS.items() if key in q), "text" if q["asks"] == "text" else "tree")


def _set_again(questions: list[Record], working: Working) -> tuple[Item, ...]:
    lookup, parts = Lookup(working, Random(0), "en"), {}
    for q in questions:
        kind, at = KINDS[q["asks"]], Place(rows=tuple(q["rows"])) if "at" in q else None
        stub = Question(q["id"], q["asks"], 0, ByHand(shown=""), (), q.get("candidate"), q.get("row", {}), at=at)
        assert issubclass(kind, TableAsk)
        parts[q["id"]] = Part(kind.again(stub, lookup))
    return items_of(parts)


def _is_plain(habit: Habit) -> bool:
    """That release's ranges held all of these, so a range that does not was narrowed by the teacher."""
    return habit.key in (None, "table") and habit.form is Form.DEFINITION


def _additions(old: Record, item: Item) -> Iterator[tuple[str, object]]:
    new, ask = question_record(item.question), item.ask
    if (quantity := ask.quantity) and old["answer"] == new["answer"]:
        yield from ((name, new[name]) for name in ("counts", "mistakes", "operands") if name in new)
        plain, every, digits = honest(quantity, _is_plain), honest(quantity), quantity.settings.digits
        low, high = Fraction(str(old["low"])), Fraction(str(old["high"]))
        wrong = [Fraction(), *(Fraction(mistake["answer"]) for mistake in new.get("mistakes", ()))]
        if every.low < low <= max(plain.low, Fraction()) and not any(every.low <= x < low for x in wrong):
            yield "low", fixed(every.low, digits)
        if plain.high <= high < every.high and not any(high < x <= every.high for x in wrong):
            yield "high", fixed(every.high, digits)
    elif "options" in old and [o["text"] for o in old["options"]] == [o["text"] for o in new["options"]]:
        yield "options", new["options"]
    elif "new" in ask.other_rows and old.get("accepted") == possible_classes(item.node, ask.other_rows["new"], False):
        yield "accepted", new["accepted"]
