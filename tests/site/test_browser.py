"""The default site in Chromium."""

import math
import re
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.oracle import Oracle
from tests.support import DATA, run
from tutor.examples import EXAMPLES
from tutor.pages.site.lessons import LESSONS

WIDTH = "document.documentElement.scrollWidth"
OPEN_ALL = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


def titles(page):
    return page.locator(".board .box:visible :is(.title, .unknown):visible").all_text_contents()


def lit(page):
    rows = page.locator("#rows-table .lit").all()
    return {row.locator("td").nth(0).inner_text(): row.locator("td").nth(1).inner_text() for row in rows}


def test_stepping_through_the_articles_tree(site, visit):
    page = visit(site / "solution-loan.zh.html")
    assert titles(page) == ["?"]
    page.click("#next")
    assert titles(page) == ["婚姻_已婚", "?", "否"]
    page.keyboard.press("ArrowRight")
    assert titles(page) == ["婚姻_已婚", "收入(万)", "?", "?", "否"] and list(lit(page)) == list("024679")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert page.url.endswith("#step-4") and len(titles(page)) == 9 and "?" not in titles(page)
    page.keyboard.press("ArrowLeft")
    page.click("#previous")
    assert page.locator(".step:visible").get_attribute("id") == "step-2"


def test_the_step_survives_a_jump_a_reload_and_the_language_switch(site, visit):
    page = visit(site / "solution-loan.zh.html", "#step-3")
    page.click("#derivation")
    page.wait_for_url("**?step=3#node-2")
    page.reload()
    page.click(".language")
    page.wait_for_url("**/solution-loan.en.html?step=3#node-2")
    assert "tie exactly" in page.locator(".step:visible").inner_text() and list(lit(page)) == list("047")


def test_a_candidate_or_a_node_lights_its_rows_and_leads_to_its_derivation(site, visit):
    page = visit(site / "solution-loan.en.html", "#step-1")
    page.locator("#step-1 a", has_text="≤ 6.5").press("Enter")
    assert [row for row, branch in lit(page).items() if branch == "≤ 6.5"] == list("0378") and len(lit(page)) == 10
    assert "0.006" in page.locator("#excerpt").text_content()
    page.click("#derivation")
    assert "≤ 6.5" in page.locator("details:has(:target)").inner_text()
    page.get_by_role("button", name="Status_married > 0.5").press("Enter")
    assert list(lit(page)) == list("1358")


def test_on_a_phone_a_candidates_rows_come_into_view_and_missing_ones_take_no_side(site, visit):
    page = visit(site / "solution-watermelon-missing.zh.html", "#step-1", 360)
    page.locator("#step-1 a", has_text="色泽").click()
    assert 0 <= page.locator("#rows-table .lit").first.bounding_box()["y"] < 900
    # 周志华, table 4.4: these have no 色泽.
    assert page.locator("#rows-table .no-side td:first-child").all_inner_texts() == ["1", "5", "13"]


def test_the_keyboard_skips_the_bar_and_focus_never_hides_under_it(site, visit):
    page = visit(site / "solution-playtennis.en.html", "#step-1", 360)
    assert page.locator("a").first.get_attribute("href") == "#content"
    page.locator("#derivation").focus()
    covered = """() => { const bar = document.querySelector(".controls"), here = document.activeElement;
        const [a, b] = [bar.getBoundingClientRect(), here.getBoundingClientRect()];
        return !bar.contains(here) && b.top < a.bottom && b.bottom > a.top; }"""
    while page.evaluate("document.activeElement.id") != "next":
        page.keyboard.press("Shift+Tab")
        assert not page.evaluate(covered)


@pytest.mark.full
def test_the_english_course_is_english_and_goes_on_from_its_lessons_table(site):
    for path in site.glob("*.en.html"):
        tables = re.findall(r"<table.*?</table>", path.read_text("utf-8"), re.DOTALL)
        assert not re.search("[一-鿿]", "".join(tables)), path.name
    assert (
        re.findall(r'href="(solution-.*?)"', (site / "index.html").read_text("utf-8"))[0]
        == "solution-playtennis.en.html"
    )
    lesson = (site / "lesson-information-gain.en.html").read_text("utf-8")
    assert "get 0.246 in place of 0.247" in lesson


def test_the_last_step_prunes(site, visit):
    page = visit(site / "solution-watermelon-pruning.en.html", "#step-6")
    assert "3 right before pruning and 5 after" in page.locator(".step:visible").inner_text()
    assert page.locator("#stepper .leaf:visible").count() == 7


def test_each_round_of_boosting_adds_a_tree_and_lights_its_mistakes(site, visit):
    """李航's example 8.1. The rows are numbered from 1, and x from 0."""
    page = visit(site / "solution-adaboost.en.html")
    for trees, wrong in enumerate(["789", "456", ["1", "2", "3", "10"]], start=1):
        page.click("#next")
        assert list(lit(page)) == list(wrong) and len(titles(page)) == 1 + 3 * trees
    page.click("#next")
    assert not lit(page) and "10 of the 10" in page.locator(".step:visible").inner_text()
    page.get_by_role("button", name="Round 3: x > 5.5").click()
    assert list(lit(page)) == ["7", "8", "9", "10"]


@pytest.mark.parametrize(
    ("lesson", "figures", "table"),
    [
        ("missing-values", ["0.424", "7/15"], "watermelon-missing"),  # 周志华, section 4.4.2
        ("regression", ["15.723", "1.930", "6.237"], "regression-stump"),  # 李航's example 8.2
        ("pruning", ["42.9", "71.4", "5.5"], "health-plan"),  # his section 4.3, and 5 errors with a penalty of ½
        ("boosting", ["0.424", "0.650", "1.930"], "adaboost"),  # 李航's examples 8.1 and 8.2
    ],
)
def test_a_later_lesson_has_its_books_figures_and_leads_to_practice(site, lesson, figures, table):
    for lang in ("en", "zh"):
        html = (site / f"lesson-{lesson}.{lang}.html").read_text("utf-8")
        assert [figure for figure in figures if figure not in html] == [] and f"practice-{table}.{lang}.html" in html


def test_the_slider(site, visit):
    page = visit(site / "lesson-entropy.en.html")
    assert page.locator(".stop:visible").text_content().strip().endswith("≈0.881")
    page.get_by_role("slider").press("ArrowLeft")
    assert page.locator(".stop:visible").text_content().strip().endswith("≈0.811")


def test_practising(site, visit):
    page = visit(site / "practice-loan.en.html")
    header, *cells = (row.split("\t") for row in page.locator("#exercise-01 table").first.inner_text().splitlines())
    root = Oracle([dict(zip(header, row, strict=True)) for row in cells], ignore=header[:1]).grow()
    entropy, question = float(root.impurity), page.locator("#e01-q1")

    def answer(text):
        question.get_by_role("textbox").fill(text)
        question.get_by_role("button").click()
        return question.get_by_role("status").inner_text()

    assert "Not yet. Try again" in answer("0.123")
    assert "natural logarithms" in answer(f"{entropy * math.log(2):.3f}")
    assert "sign was lost" in answer(f"−{entropy:.3f}")
    assert "not a number" in answer("1.2.3")
    for typed in (f"{entropy:.3f}", f"{entropy:.4f}".replace(".", ","), f"{round(entropy * 1000)}/1000"):
        assert "Right" in answer(typed)

    split = page.locator("#exercise-01 form:has([type=radio])").first
    for test, verdict in ((min(root.candidates, key=lambda test: test.gain), "smallest"), (root.chosen, "Right")):
        split.get_by_label(f"{test.feature} ≤ {float(test.threshold):g}", exact=True).check()
        split.get_by_role("button").click()
        assert verdict in split.get_by_role("status").inner_text()

    for stage in range(3):
        assert question.locator("summary:visible").count() == stage + 1
        question.locator("summary").nth(stage).click()
    assert "anything from" in question.inner_text()

    page.reload()
    assert "Right" in question.get_by_role("status").inner_text()
    page.click(".home")
    page.get_by_text("2 of 30 right").wait_for()
    page.go_back()
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    page.reload()
    page.get_by_text("0 of 30 right").wait_for()
    page.get_by_role("link", name="Exercise 2").click()
    page.locator("#exercise-01").wait_for(state="hidden")
    assert page.locator("#exercise-02").is_visible()


def test_with_scripts_off_and_on_paper_everything_shows(site, visit):
    page = visit(site / "solution-loan.en.html", java_script_enabled=False)
    assert (page.locator(".step:visible").count(), len(titles(page)), page.locator("button:visible").count()) == (
        5,
        9,
        0,
    )
    page = visit(site / "solution-loan.en.html")
    page.emulate_media(media="print")
    assert page.locator(".step:visible").count() == 5 and len(titles(page)) == 9 and "?" not in titles(page)


def test_no_link_is_dead(site):
    pages = {path.name: path.read_text("utf-8") for path in site.glob("*.html")}
    ids = {name: re.findall(r' id="([^"]+)"', html) for name, html in pages.items()}
    for name, html in pages.items():
        assert len(ids[name]) == len(set(ids[name])), name
        for file, fragment in re.findall(r'(?:href|src)="(?!data:)([^"#]*)#?([^"]*)"', html):
            assert (site / unquote(file or name)).is_file() and (not fragment or fragment in ids[file or name]), name
    assert len(pages) == 2 * (1 + len(LESSONS) + 2 * len(EXAMPLES))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_no_page_scrolls_sideways_on_a_phone(site, visit, lang):
    page = visit(site / "index.html", width=360)
    for path in [site / "index.html", *site.glob(f"*.{lang}.html")]:
        page.goto(path.as_uri() + "#step-1" * path.name.startswith("solution"))
        page.evaluate(OPEN_ALL)
        assert page.evaluate(WIDTH) <= 360, path.name


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "name", ["index", "lesson-entropy.en", "lesson-information-gain.zh", "solution-playtennis.en", "practice-loan.zh"]
)
def test_axe_finds_nothing_serious(site, visit, name, scheme):
    page = visit(site / f"{name}.html", "#step-1" * name.startswith("solution"), 360, color_scheme=scheme)
    if name.startswith("solution"):
        page.locator("[data-candidate]").first.click()
    if name.startswith("practice"):
        page.locator("input").first.press("Enter")
        page.evaluate(
            "document.querySelectorAll('#e01-q2a details, #e01-q4 details').forEach(fold => fold.open = true)"
        )
    violations = Axe().run(page, options={"preload": False}).response["violations"]  # it cannot fetch from file:
    assert [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")] == []


def test_awkward_names_stay_text_in_the_site_and_in_a_solution(tmp_path, visit):
    table = DATA / "inputs" / "awkward-names.csv"
    assert [run(command, table, "-o", tmp_path).code for command in ("site", "solve")] == [0, 0]
    for name in ("solution-awkward-names.en", "practice-awkward-names.zh", "awkward-names"):
        page = visit(tmp_path / f"{name}.html", "#step-1", 360)
        assert "<script>alert(1)</script>" in page.inner_text("main") and page.evaluate(WIDTH) <= 360
        assert page.locator("main script:not(#facts), main i:not([class])").count() == 0
