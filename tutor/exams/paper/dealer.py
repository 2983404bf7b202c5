"""What differs between variants besides their tables: the order of options, and the options of a figure."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random

from tutor.exams.answers import Answer, Choice, ChosenSplit, Lettered, Number, Wrong, YesOrNo
from tutor.exams.bank import BankQuestion
from tutor.exams.key import Question
from tutor.exams.paper.exercise import Item, new_item
from tutor.exams.questions.kind import WordAsk

_MOST_OFFERED = 5


@dataclass
class Dealer:
    """For one variant."""

    seed: str
    variant: int | None
    """Its place from 0, or None for a lone paper, which keeps the teacher's order."""
    lang: str
    bank: Callable[[], Sequence[BankQuestion]] = tuple
    """Called only for a paper that draws on it."""
    conventions: frozenset[str] = frozenset()
    """Those that the paper prints, which must not answer a question from the bank."""
    afresh: bool = True
    """Whether the section in hand is drawn, so that the bank may give each variant other questions."""
    asked: set[BankQuestion] = field(default_factory=set)
    """The bank's questions that are on the paper already."""

    def order(self, text: str, count: int) -> list[int]:
        """Of a question's options. One order is turned by a place for each variant, so neighbours' letters differ."""
        if self.variant is None:
            return list(range(count))
        turn, shuffled = (
            self.variant % count,
            Random(f"{self.seed}/{text}/{self.variant // count}").sample(range(count), count),
        )
        return shuffled[turn:] + shuffled[:turn]

    def dealt(self, items: Sequence[Item]) -> tuple[Item, ...]:
        chosen = {item.question.id for item in items if item.request and item.request.as_choice}
        return tuple(self._dealt(item, chosen) for item in items)

    def _dealt(self, item: Item, chosen: set[str]) -> Item:
        question = item.question
        if isinstance(item.ask, WordAsk):
            return new_item(question.id, item.ask.dealt(self), {}, item.request, item.stem)
        if question.id in chosen:
            answer = as_lettered(item, Random(f"{self.seed}/{self.variant}/{question.id}"), _MOST_OFFERED)
            lines = item.lines if item.request and item.request.lines else 0
            return replace(item, question=replace(question, answer=answer, after=None, roots={}), lines=lines)
        if not chosen:
            return item
        question = replace(question, after=None, roots={}) if question.after in chosen else question
        return replace(item, question=replace(question, answer=_following_none_of(question.answer, chosen)))


def _following_none_of(answer: Answer, ids: set[str]) -> Answer:
    """A letter is no figure to follow through from."""
    if isinstance(answer, Number | YesOrNo):
        return replace(
            answer, operands=tuple(replace(o, question=None) if o.question in ids else o for o in answer.operands)
        )
    if isinstance(answer, ChosenSplit):
        options = (
            replace(o, question=None, remainder=None) if {o.question, o.remainder} & ids else o for o in answer.options
        )
        return replace(answer, options=tuple(options))
    return answer


def offered(question: Question) -> Answer:
    """A child's own candidates would show which child it is. So those under every split of the root are offered."""
    answer = question.answer
    if not isinstance(answer, ChosenSplit) or not question.roots:
        return answer
    others = (other.answer for other in question.roots.values() if isinstance(other.answer, ChosenSplit))
    options = {option.text: option for split in (answer, *others) for option in split.options}
    texts = sorted(options, key=lambda text: (options[text].feature, Fraction(options[text].threshold or 0), text))
    alike = (text for text in texts if (answer.read(text) or set()).intersection(answer.accepted))
    return replace(answer, choices=tuple(texts), accepted=tuple(dict.fromkeys([*answer.accepted, *alike])))


def as_lettered(item: Item, draw: Random, most: int) -> Lettered:
    """Any answer as a few options of which just one is right. `most` limits a list of splits or classes."""
    answer = offered(item.question)
    if isinstance(answer, Lettered):
        return answer
    if isinstance(answer, Choice):
        texts = list(_some_choices(answer, draw, most))
    else:
        texts = [answer.shown, *item.ask.wrong_options(answer, draw)]
        draw.shuffle(texts)
    lettered = Lettered.of(tuple(text.replace("$", r"\$") for text in texts), {texts.index(answer.shown)})
    letters = dict(zip(texts, lettered.choices, strict=True))
    return replace(
        lettered, mistakes=tuple(Wrong(w.mistake, letters[w.answer]) for w in answer.mistakes if w.answer in letters)
    )


def _some_choices(answer: Choice, draw: Random, most: int) -> Iterator[str]:
    """Of answers that tie, only the key's is listed. To join them in one option would point it out."""
    wrong, known = [text for text in answer.choices if text not in answer.accepted], {w.answer for w in answer.mistakes}
    kept = {answer.shown, *sorted(draw.sample(wrong, len(wrong)), key=lambda text: text not in known)[: most - 1]}
    return (text for text in answer.choices if text in kept)
