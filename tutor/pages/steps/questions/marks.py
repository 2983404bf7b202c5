"""A key's first page: the answers with their ranges and steps, the tree, and the known mistakes."""

from markupsafe import Markup

from tutor.document.blocks import Note, Table, TreeFigure
from tutor.document.escape import bold
from tutor.document.maths.latex import inline
from tutor.document.steps import Flow, Step
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, ByHand, Choice, Number
from tutor.exams.key import Question
from tutor.exams.paper.paper import Item, Paper
from tutor.pages.steps.models import ensemble_steps
from tutor.pages.steps.questions.prompt import Prompts
from tutor.pages.steps.questions.scheme import marks_by_step
from tutor.pages.steps.tree.tree import tree_picture

_COLUMNS = ("question", "asks", "answer", "marks", "steps")
_MOST_WRONG_CHOICES = 3
_MOST_TREES = 4


def mark_scheme(prompts: Prompts, paper: Paper) -> Step:
    view, t, rows = prompts.view, prompts.view.t, []
    for item in paper.items:
        question = item.question
        rows.append(
            [question.number, _asks(prompts, item), _right(question, t), question.marks, marks_by_step(prompts, item)]
        )
    table = Table([t(f"key.{name}") for name in _COLUMNS], [name == "marks" for name in _COLUMNS], rows)
    follows = len(paper.questions) > 1 and t("key.follow")
    own_root = any(question.roots for question in paper.questions) and t("key.own_root")
    rules = t.paragraph(follows, own_root, view.has_ties and paper.needs_the_tree and t("key.tree_ties"))
    notes = [Note(text) for text in (rules, _known_mistakes(paper, t)) if text]
    return Step(
        "section",
        "answers",
        "answers",
        heading=t("key.answers"),
        body=Flow([table, _bare_tree(prompts, paper), *notes]),
    )


def _asks(prompts: Prompts, item: Item) -> Markup:
    """The kind's few words, and then its rows or its subject unless those words have a place for them."""
    t, ask, question = prompts.t, item.ask, item.question
    title, name, subject = ask.title(question), inline(prompts.rows(ask)), ask.subject(question, t)
    asks = t(title, name=name, test=subject, n=question.round)
    if ask.at and "{{name}}" not in t.find(title):
        return t("key.at", asks=asks, name=name)
    is_unsaid = subject and not question.row and "{{test}}" not in t.find(title)
    return t("key.which", asks=asks, which=subject) if is_unsaid else asks


def _bare_tree(prompts: Prompts, paper: Paper) -> TreeFigure:
    """As a student draws it, without the counts."""
    view = prompts.view
    picture = tree_picture(view, view.tree.root, view.t("key.the_tree"))
    if model := view.working.ensemble:
        last = max(item.question.round or 1 for item in paper.items)
        picture = ensemble_steps(view, model).key_picture(max(last, _MOST_TREES))
    for box in picture.boxes:
        box.lines, box.impurity = [], ""
    return picture


def _right(question: Question, t: Wording) -> Markup:
    """The key's answer, and what else is accepted."""
    answer = question.answer
    if isinstance(answer, ByHand):
        return t("key.by_hand")
    if isinstance(answer, Number) and answer.low != answer.high:
        return t("key.within", answer=bold(answer.shown), range=t("key.range", low=answer.low, high=answer.high))
    return t.join(map(bold, answer.accepted if isinstance(answer, Choice) else [answer.shown]), "semicolon")


def _known_mistakes(paper: Paper, t: Wording) -> Markup | None:
    made = dict.fromkeys(wrong.mistake for question in paper.questions for wrong in question.answer.mistakes)
    codes = dict(zip(made, t.plain("key.codes").split(), strict=False))
    legends = t.join(
        (t("key.legend", letter=code, mistake=t(f"mistake.{m}")) for m, code in codes.items()), "semicolon"
    )
    values = (
        t("key.mistakes_of", number=question.number, mistakes=_mistakes(question.answer, codes, t))
        for question in paper.questions
        if question.answer.mistakes
    )
    return t.paragraph(t("key.mistakes_lead"), t("key.legends", legends=legends), *values) if codes else None


def _mistakes(answer: Answer, codes: dict[str, str], t: Wording) -> Markup:
    most = None if isinstance(answer, Number) else _MOST_WRONG_CHOICES
    wrongs = (t("key.mistake", letter=codes[w.mistake], answer=w.answer) for w in answer.mistakes)
    return t.join(wrongs, "clauses", most)
