"""The questions that end a lesson: from the bank, and from questions.toml where the bank has none."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

from tutor.document.own_words import own_words
from tutor.document.steps import Flow, Step, bullets
from tutor.document.wording import Wording
from tutor.exams.answers import Lettered
from tutor.exams.bank import BankQuestion
from tutor.exams.paper.dealer import Dealer
from tutor.exams.questions.words.concept import from_the_bank
from tutor.pages.steps.questions.prompt import option_lines
from tutor.stored.exams.bank import built_in_bank, read_bank

_AFTER: dict[str, dict[str, tuple[int, ...]]] = {
    "entropy": {"entropy": (1, 3, 7)},
    "conditional-entropy": {"gain": (4, 8)},
    "information-gain": {"gain": (1, 6), "cut-points": (1, 5)},
    "building-a-tree": {"gain": (9,), "overfitting": (8,), "cut-points": (7,)},
    "gain-ratio": {"gain": (3, 2)},
    "gini": {"gini": (1, 2, 7)},
    "missing-values": {"missing-values": (1, 2, 3)},
    "pruning": {"pruning": (3, 4, 2)},
    "overfitting": {"overfitting": (1, 6, 5)},
    "forests": {"ensembles": (3, 2, 6)},
    "boosting": {"ensembles": (4, 8)},
    "gradient-boosting": {"ensembles": (5,)},
}
"""By lesson, the numbers in each topic's file of those that it has taught enough for."""


def self_test(lesson: str, t: Wording) -> Flow:
    """Each answer is folded away, with the reason for every option."""
    return Flow(_steps(lesson, t))


@cache
def _for_lessons(lang: str) -> list[BankQuestion]:
    return read_bank(Path(__file__).with_name("questions.toml"), lang)


def _steps(lesson: str, t: Wording) -> Iterator[object]:
    picked = (built_in_bank(t.lang, (topic,))[n - 1] for topic, own in _AFTER.get(lesson, {}).items() for n in own)
    further = (question for question in _for_lessons(t.lang) if question.topic == lesson)
    for number, question in enumerate([*picked, *further], start=1):
        ask = from_the_bank(question, Random(f"lesson {lesson} {number}")).dealt(Dealer("", None, t.lang))
        answer = ask.answer({})
        prompt = t.paragraph(own_words(ask.text), ask.instruction(t))
        yield t("paper.unmarked.question", number=number, prompt=prompt)
        yield from option_lines(answer)
        reasons = answer.all_reasons if isinstance(answer, Lettered) else answer.why()
        body = Flow([t("key.is", answer=answer.shown), bullets(list(map(own_words, reasons)))])
        yield Step("fold", summary=t.plain("lesson.show_answer"), body=body)
