"""A question as a few options of which just one is right, for systems that can mark nothing else fairly."""

from random import Random
from typing import NamedTuple

from tutor.document.wording import Wording
from tutor.exams.answers import Choice
from tutor.exams.paper.paper import Item
from tutor.pages.quizzes.online import offered


class Options(NamedTuple):
    texts: list[str]
    right: int


def options(item: Item, t: Wording, most: int | None = None) -> Options:
    """`most` limits a list of splits or classes."""
    answer, question = offered(item.question), item.question
    # The same input gives the same file, but a question's number does not tell the right option's place.
    draw = Random(f"{question.id} {answer.shown} {question.rows} {question.counts}")
    if isinstance(answer, Choice):
        texts = _choices(answer, t, most, draw)
        return Options(texts, texts.index(answer.shown))
    texts = [answer.shown, *item.ask.wrong_options(answer, draw)]
    shuffled = draw.sample(texts, len(texts))
    return Options(shuffled, shuffled.index(texts[0]))


def _choices(answer: Choice, t: Wording, most: int | None, draw: Random) -> list[str]:
    """Of answers that tie, only the key's is listed. To join them in one option would point it out."""
    wrong = [text for text in answer.choices if text not in answer.accepted]
    known = {mistake.answer for mistake in answer.mistakes}
    kept = {
        answer.shown,
        *sorted(draw.sample(wrong, len(wrong)), key=lambda text: text not in known)[: most and most - 1],
    }
    texts = [text for text in answer.choices if text in kept]
    return texts if wrong else [*texts, t.plain("paper.no_split")]
