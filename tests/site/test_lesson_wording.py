import pytest

from tutor.document.templates import load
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
