"""A paper as an exercise. The script only compares what is typed with the ranges that are listed here."""

from collections.abc import Sequence

from markupsafe import Markup

from tutor.course.asking import is_retired
from tutor.document.document import Document
from tutor.document.steps import Flow, Step
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.exams.answers import ByHand, Choice, ChosenSplit, Count, Number
from tutor.exams.answers.number import CLOSE
from tutor.exams.key import Question
from tutor.exams.paper.dealer import offered
from tutor.exams.paper.exercise import Exercise, Item
from tutor.pages.quizzes.online import choices
from tutor.pages.site.builder import builder_html
from tutor.pages.site.charts import Charts
from tutor.pages.steps.detail import LISTED
from tutor.pages.steps.pruning.costs import Costs
from tutor.pages.steps.questions.hints import hints
from tutor.pages.steps.questions.prompt import TablePrompts
from tutor.pages.steps.questions.question import logarithms, logarithms_needed, other_tables, rules
from tutor.pages.steps.tree.data import data_table, roles
from tutor.pages.steps.view import SolutionView
from tutor.writers.html.writer import body as html_body

SCRIPTS = ("progress.js", "builder.js", "practice.js")
Places = list[list[str]]
"""Where progress is kept, by exercise and question, whatever the language."""


def exercises_html(papers: Sequence[Exercise], places: Places, fresh: bool, templates: Templates, t: Wording) -> Markup:
    bodies = {paper.id: _exercise(paper, own, templates, t) for paper, own in zip(papers, places, strict=True)}
    return templates.markup("site/exercises.html.j2", t=t, fresh=fresh, bodies=bodies, places=counted(papers, places))


def counted(papers: Sequence[Exercise], places: Places) -> Places:
    """Those that her progress is out of."""
    return [
        [place for item, place in zip(paper.items, own, strict=True) if not is_retired(item)]
        for paper, own in zip(papers, places, strict=True)
    ]


def _exercise(paper: Exercise, places: Sequence[str], templates: Templates, wording: Wording) -> Markup:
    view = SolutionView(paper.working, LISTED, wording)
    t, charts, prompts, questions = view.t, Charts(view, templates), TablePrompts(view, paper, on_screen=True), Flow()
    for item, place in zip(paper.items, places, strict=True):
        id = f"e{paper.id}-{item.question.id}"
        text = t("paper.online_question", number=item.question.number, prompt=prompts.prompt(item))
        form, kind = _form(item, id, place, charts), "question retired" if is_retired(item) else "question"
        questions.append(Step("exercise", id, kind, name=id, text=text, form=form, hints=hints(charts, prompts, item)))
    folds = {
        "conventions.heading": rules(view, paper, on_screen=True),
        "practice.logarithms": logarithms(view, logarithms_needed(view, paper), 5),
    }
    aids = Flow(Step("fold", summary=t.plain(key), body=body) for key, body in folds.items() if body)
    tables = Flow([data_table(view, view.dataset), other_tables(view, paper)])
    parts = {
        "roles": t.paragraph(roles(view), _pruned_by(view)),
        "tables": tables,
        "aids": aids,
        "questions": questions,
    }
    return html_body(Document(templates, "site/exercise.md.j2", "", wording, parts))


def _pruned_by(view: SolutionView) -> Markup | None:
    t, working = view.t, view.working
    if working.settings.forest or working.settings.boosting or working.curve:
        return t("practice.stated")
    if working.first_tree.passes:
        return t("practice.rule", rule=Costs(view, working.first_tree.passes[-1].rule).say("heading"))
    return t(f"conventions.prune.{view.settings.prune}") if working.first_tree.pruning else None


def _form(item: Item, id: str, place: str, charts: Charts) -> Markup:
    """A choice is answered by its number, so that it is judged as a figure is."""
    t, answer = charts.view.t, offered(item.question)
    key: dict[str, object]
    if isinstance(answer, ByHand):
        return builder_html(charts, item, id, place)
    if isinstance(answer, Number):
        misses = [
            [None if name == CLOSE else t.plain(f"mistake.{name}"), places, float(reach.low), float(reach.high)]
            for name, places, reach in answer.near_misses
        ]
        close = t.plain("practice.close", n=answer.places)
        key = {"right": [[float(answer.range.low), float(answer.range.high)]], "misses": misses, "close": close}
        form = t.plain("practice.whole" if isinstance(answer, Count) else "practice.places", n=answer.places)
        return charts.draw("answer.html", id=id, place=place, key=key, choices={}, form=form)
    assert isinstance(answer, Choice)
    numbers = _numbers(item.question, t)
    misses = [[t.plain(f"mistake.{w.mistake}"), None, *[numbers[w.answer]] * 2] for w in answer.mistakes]
    key = {"right": [[numbers[text]] * 2 for text in answer.accepted], "misses": misses}
    return charts.draw("answer.html", id=id, place=place, key=key, choices={x: numbers[x] for x in choices(answer, t)})


def _numbers(question: Question, t: Wording) -> dict[str, int]:
    """Progress keeps these, so they are the same in every language. The order on the page is not."""
    assert isinstance(question.answer, Choice)
    others = (
        text
        for other in question.roots.values()
        if isinstance(other.answer, ChosenSplit)
        for text in other.answer.choices
    )
    texts = dict.fromkeys([*choices(question.answer, t), *others])
    return {text: number for number, text in enumerate(texts)}
