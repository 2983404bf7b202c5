"""The parts of a key: the answers with their ranges and steps, the tree, and the known mistakes."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from tutor.document.blocks import Note, Table, TreeFigure
from tutor.document.escape import bold
from tutor.document.maths.latex import inline
from tutor.document.own_words import own_words
from tutor.document.steps import Flow
from tutor.document.wording import Wording
from tutor.exams.answers import ByHand, Choice, DrawnTree, Filled, Lettered, Number
from tutor.exams.key import Question
from tutor.exams.paper.exercise import Item
from tutor.pages.steps.models import ensemble_steps
from tutor.pages.steps.questions.prompt import Prompts, TablePrompts
from tutor.pages.steps.questions.scheme import marks_by_step
from tutor.pages.steps.tree.tree import tree_picture

_MOST_WRONG_CHOICES = 2
_MOST_TREES = 4
_MOST_COLUMNS = 8


def answer_table(prompts: Prompts, items: Sequence[Item], show_marks: bool) -> Table:
    t, columns = prompts.t, ["question", "asks", "answer", *(("marks", "steps") if show_marks else ("remarks",))]

    def row(item: Item) -> list[object]:
        question = item.question
        rest = (question.marks, marks_by_step(prompts, item)) if show_marks else (_words(prompts, item),)
        return [question.label, _asks(prompts, item), _right(question, t), *rest]

    return Table([t(f"key.{name}") for name in columns], [name == "marks" for name in columns], map(row, items))


def _asks(prompts: Prompts, item: Item) -> Markup:
    """The kind's few words, and then its rows or its subject unless those words have a place for them."""
    t, ask, question = prompts.t, item.ask, item.question
    if joint := prompts.joint_symbol(ask):
        return joint
    title, subject = ask.title(question), ask.subject(question, t)
    name = inline(prompts.rows(ask)) if isinstance(prompts, TablePrompts) else ""
    asks = t(title, name=name, test=subject, n=question.round)
    if ask.at and "{{name}}" not in t.find(title):
        return t("key.at", asks=asks, name=name)
    is_unsaid = subject and not question.row and "{{test}}" not in t.find(title)
    return t("key.which", asks=asks, which=subject) if is_unsaid else asks


def _right(question: Question, t: Wording, ranges: bool = True) -> Markup:
    """The key's answer, and what else is accepted."""
    answer = question.answer
    if isinstance(answer, ByHand):
        return t("key.by_hand")
    if isinstance(answer, Number) and answer.low != answer.high and ranges:
        return t("key.within", answer=bold(answer.shown), range=t("key.range", low=answer.low, high=answer.high))
    if isinstance(answer, Lettered) and not answer.takes_several:
        option = answer.options[answer.choices.index(answer.shown)]
        return t("key.within", answer=bold(answer.shown), range=own_words(option, " "))
    if isinstance(answer, Filled):
        return t.join((bold(own_words(text, " ")) for text in answer.accepted), "or")
    return t.join(map(bold, answer.accepted if isinstance(answer, Choice) else [answer.shown]), "semicolon")


def _words(prompts: Prompts, item: Item) -> Markup:
    """A model answer, or the reasons that a question comes with."""
    answer = item.question.answer
    return prompts.t.paragraph(
        *(own_words(x, " ") for x in ([answer.shown] if isinstance(answer, ByHand) else answer.why()))
    )


def right_answer(prompts: Prompts, item: Item, ranges: bool = True) -> Markup:
    """As a sentence."""
    t, answer = prompts.t, item.question.answer
    if isinstance(answer, ByHand):
        return t("key.see_tree") if isinstance(answer, DrawnTree) else _words(prompts, item)
    said = _right(item.question, t, ranges)
    lead = (
        t("key.said", asks=_asks(prompts, item), answer=said)
        if ranges and not item.question.text
        else t("key.is", answer=said)
    )
    return t.paragraph(lead, _words(prompts, item))


def students_answer(prompts: Prompts, item: Item) -> Note:
    """With no marks, ranges or mistakes."""
    return Note(right_answer(prompts, item, ranges=False) or prompts.t("key.open"))


def bare_tree(prompts: Prompts) -> TreeFigure | None:
    """As a student draws it, without the counts."""
    if not isinstance(prompts, TablePrompts) or prompts.counts:
        return None
    view = prompts.view
    picture = tree_picture(view, view.tree.root, view.t("key.the_tree"))
    if model := view.working.ensemble:
        last = max(item.question.round or 1 for item in prompts.items)
        picture = ensemble_steps(view, model).key_picture(max(last, _MOST_TREES))
    for box in picture.boxes:
        box.lines, box.impurity = [], ""
    return picture


def key_notes(prompts: Prompts, show_marks: bool) -> Flow:
    if not isinstance(prompts, TablePrompts):
        return Flow()
    t, exercise = prompts.t, prompts.exercise
    follows = len(exercise.questions) > 1 and t("key.follow")
    own_root = any(question.roots for question in exercise.questions) and t("key.own_root")
    may_tie = prompts.view.has_ties and exercise.needs_the_tree and not exercise.shows_whole_tree
    rules = t.paragraph(follows, own_root, may_tie and t("key.tree_ties"))
    notes = [Note(rules)] if rules and show_marks else []
    return Flow([bare_tree(prompts), *notes, *_known_mistakes(exercise.questions, t)])


def _known_mistakes(questions: Sequence[Question], t: Wording) -> Iterator[Table]:
    """A row for each mistake, with what it gives under each question."""
    spoilt = [question for question in questions if question.answer.mistakes]
    tables = -(-len(spoilt) // _MOST_COLUMNS)
    for part in range(tables):
        some = spoilt[len(spoilt) * part // tables : len(spoilt) * (part + 1) // tables]
        rows = []
        for name in dict.fromkeys(wrong.mistake for question in some for wrong in question.answer.mistakes):
            values = ([wrong.answer for wrong in q.answer.mistakes if wrong.mistake == name] for q in some)
            said = t.plain(f"mistake.{name}")
            rows.append([said[:1].upper() + said[1:], *(t.join(each, limit=_MOST_WRONG_CHOICES) for each in values)])
        yield Table([t("key.mistakes"), *(q.label for q in some)], [False, *[True] * len(some)], rows, "mistakes")
