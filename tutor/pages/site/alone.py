"""The site's step-through and practice for one table, each as a page with no site around it."""

from markupsafe import Markup

from tutor.course.exercises import Exercises
from tutor.pages.site.practice import SCRIPTS, exercises_html
from tutor.pages.site.stepper import stepper_html
from tutor.pages.solution import Pages
from tutor.stored.progress import places


def steps_alone(solution: Pages) -> str:
    return _page(solution, ("stepper.js",), stepper_html(solution))


def practice_alone(solution: Pages, exercises: Exercises) -> str:
    t, kept = solution.wording, list(map(places, exercises.papers("en")))
    body = exercises_html(exercises.papers(t.lang), kept, exercises.fresh, solution.templates, t)
    return _page(solution, SCRIPTS, body)


def _page(solution: Pages, scripts: tuple[str, ...], body: Markup) -> str:
    return str(solution.templates.markup("site/alone.html.j2", t=solution.wording, scripts=scripts, body=body))
