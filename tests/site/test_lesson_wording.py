import pytest

from tests.support import text_of
from tutor.document.templates import load
from tutor.pages.site.concepts import self_test
from tutor.pages.site.lessons import LESSONS


@pytest.mark.parametrize(
    ("name", "lang", "pointer", "instead"),
    [
        ("pruning", "zh", "见下一节", "剪枝后的决策树如下"),
        ("missing-values", "en", "worked below", "it is split again"),
    ],
)
def test_a_lesson_points_to_no_section_that_it_lacks(name, lang, pointer, instead):
    templates = load()
    html = next(lesson for lesson in LESSONS if lesson.name == name).html(templates, templates.wording(lang))
    assert instead in html and pointer not in html


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_lesson_ends_with_questions(lang):
    t = load().wording(lang)
    assert [lesson.name for lesson in LESSONS if not self_test(lesson.name, t)] == []


@pytest.mark.parametrize(
    ("name", "taught", "not_yet"),
    [
        ("entropy", "A node with no branches is a leaf", "gain"),
        ("information-gain", "65, 70, 75, 80, 85, 86, 90, 91, 95, 96", "Ratio"),
        ("building-a-tree", "it predicts PlayTennis = No", "prun"),
        # Of the 15 known rows, 7 and 5 lead to leaves of "no", and 3 to one of "yes".
        ("missing-values", "1/5 for “yes”, 4/5 for “no”", "prun"),
        ("boosting", "its target, less its prediction", "radient"),
    ],
)
def test_a_lesson_takes_its_step_and_uses_no_later_idea(name, taught, not_yet):
    templates = load()
    text = text_of(next(lesson for lesson in LESSONS if lesson.name == name).html(templates, templates.wording("en")))
    assert taught in text and not_yet not in text
