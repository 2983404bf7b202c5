"""A solution on a phone, printed from the browser, and as slides."""

import re
import subprocess

import pytest

import tutor
from tests.calculator.tables import read
from tests.support import DATA, program, run
from tutor.examples import EXAMPLES

LONG_NAMES = DATA / "inputs" / "long-names.csv"
CASES = {name: [name] for name in EXAMPLES} | {
    "onehot": ["playtennis", "--method", "onehot"],
    "long-names": [LONG_NAMES],
    "full": ["weather-numeric", "--detail", "full", "--exact"],
}
OPEN_ALL = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
SHOWN = "const shown = (selector) => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());"
TEXT_SIZES = """shown('svg text').map(text => (text.getAttribute('font-size') ?? 13)
    * text.ownerSVGElement.getBoundingClientRect().width / text.ownerSVGElement.viewBox.baseVal.width)"""


def measure(page, expression):
    return page.evaluate(f"() => {{ {SHOWN} return {expression} }}")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for name, args in CASES.items():
        for format in ("html", "slides.html"):
            assert run("solve", *args, "-o", folder / f"{name}.{format}").code == 0
    return folder


def test_on_a_phone_formulas_wrap_and_trees_can_be_read(pages, visit):
    page, overflows = visit(pages / "loan.html", width=360), []
    for name in CASES:
        page.goto((pages / f"{name}.html").as_uri())
        page.evaluate(OPEN_ALL)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
        overflows += measure(page, "shown('.formula').map(box => box.scrollWidth > box.clientWidth + 1)")
        assert min(measure(page, TEXT_SIZES), default=11) >= 11, name
        assert len(measure(page, "shown('.tree > :is(.picture, .outline)')")) == page.locator(".tree").count() > 0
    assert len(overflows) > 300 and sum(overflows) <= 0.02 * len(overflows)


def test_the_deciding_column_stays_in_view_and_scrolling_shows(pages, visit):
    page = visit(pages / "watermelon-3.html", width=360)
    table = page.locator(".data").first
    assert table.evaluate("box => box.scrollWidth > box.clientWidth")
    box = table.get_by_role("columnheader", name="好瓜").bounding_box()
    assert box["x"] + box["width"] <= 360
    hint = "box => parseFloat(getComputedStyle(box, '::before').height)"
    assert table.evaluate(hint) > 10 and page.locator(".candidate .table").first.evaluate(hint) == 0


def test_the_page_brings_its_own_maths_font(pages, visit):
    page = visit(pages / "playtennis.html")
    page.evaluate("document.fonts.ready")
    tools = page.context.new_cdp_session(page)
    for domain in ("DOM", "CSS"):
        tools.send(f"{domain}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for token in tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": ".formula :is(mi, mo)"})["nodeIds"][
        :80
    ]:
        assert all(
            font["isCustomFont"] for font in tools.send("CSS.getPlatformFontsForNode", {"nodeId": token})["fonts"]
        )


def test_a_row_opens_to_its_derivation_and_a_box_links_to_its_section(pages, visit):
    page = visit(pages / "playtennis.html")
    assert page.locator(".fold:visible").count() == 0
    page.locator("summary", has_text="Wind").first.click()
    text = page.locator(".fold:visible").inner_text()
    assert "D2, D6, D7, D11, D12, D14" in text and "0.04813" in text  # Mitchell's 0.048
    page.locator(".picture a", has_text="Humidity").click()
    assert page.locator(":target h2").inner_text().startswith("Outlook = Sunny")


@pytest.mark.parametrize("name", ["onehot", "long-names", "watermelon-missing", "restaurant"])
def test_printed_no_column_is_lost_and_no_tree_is_tiny(pages, visit, name):
    page = visit(pages / f"{name}.html", width=658)  # A4 within the margins
    page.emulate_media(media="print")
    assert max(measure(page, "shown('th, td, .formula math').map(cell => cell.getBoundingClientRect().right)")) <= 659
    assert min(measure(page, TEXT_SIZES), default=10) * 0.75 >= 7
    assert len(measure(page, "shown('.tree > :is(.picture, .outline)')")) == page.locator(".tree").count()
    if name == "long-names":
        headers = set(page.locator(".data th").all_inner_texts())
        rows = read(LONG_NAMES)
        wanted = {f"{column}_{row[column]}" for row in rows for column in list(row)[:-1] if not row[column].isdigit()}
        assert wanted <= headers


def deck(visit, path, **options):
    page = visit(path, **options)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.locator(".slide.now").wait_for()
    return page


def test_every_slide_fits(pages, visit):
    page = deck(visit, pages / "loan.slides.html")
    page.emulate_media(media="print")
    spills = """[...document.querySelectorAll('.slide')].filter(slide => {
        const frame = slide.getBoundingClientRect();
        return [...slide.querySelectorAll('p, li, td, math, svg')].filter(e => e.checkVisibility())
            .map(e => e.getBoundingClientRect()).some(box => box.bottom > frame.bottom || box.right > frame.right);
    }).map(slide => slide.innerText.slice(0, 60))"""
    for name in CASES:
        page.goto((pages / f"{name}.slides.html").as_uri())
        page.locator(".slide.now").wait_for()
        assert page.evaluate(spills) == [], name


def test_lines_appear_one_at_a_time_and_the_tree_grows(pages, visit):
    page = deck(visit, pages / "playtennis.slides.html")
    steps, trees = [], []
    for _ in range(60):
        steps.append((page.locator("#place").inner_text(), page.locator(".now .formula math:visible").count()))
        trees.append(page.locator(".now .picture .test").count())
        page.keyboard.press("ArrowRight")
    assert [lines for place, lines in steps if place.startswith("6 /")][:3] == [0, 1, 2]  # the gain of the root's split
    assert list(dict.fromkeys(filter(None, trees))) == [1, 2, 3]
    page.keyboard.press("Home")
    assert "A decision tree" in page.locator(".now").inner_text()


def test_slides_turn_by_touch_and_keep_their_place(pages, visit):
    page = deck(visit, pages / "playtennis.slides.html", has_touch=True)
    page.touchscreen.tap(900, 300)
    page.reload()
    assert page.locator(".now h2").inner_text() == "The table"
    swipe = """([from, to]) => { for (const [type, clientX] of [['touchstart', from], ['touchend', to]]) {
        const touches = [new Touch({identifier: 1, target: document.body, clientX})];
        document.body.dispatchEvent(new TouchEvent(type, {touches, changedTouches: touches, bubbles: true})); } }"""
    page.evaluate(swipe, [300, 900])
    assert page.locator("#place").inner_text().startswith("1 / ")


def test_a_long_swipe_back_stays_in_the_deck(pages, visit):
    page = deck(visit, pages / "loan.slides.html", has_touch=True)
    page.goto((pages / "playtennis.slides.html").as_uri() + "#2")
    page.locator(".slide.now").wait_for()
    finger = page.context.new_cdp_session(page)
    for kind, x in [("touchStart", 100), *(("touchMove", x) for x in range(150, 1200, 50)), ("touchEnd", None)]:
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 300}] if x else []})
    page.wait_for_timeout(500)
    assert page.url.endswith("playtennis.slides.html#1")


def test_the_buttons_work_after_a_double_click_and_with_text_selected(pages, visit):
    page = deck(visit, pages / "playtennis.slides.html")
    for target in ("#onward", "#place", ".now h2"):
        page.dblclick(target)
        assert page.evaluate("getSelection().isCollapsed")
    page.keyboard.press("Home")
    page.evaluate("getSelection().selectAllChildren(document.querySelector('.now h1'))")
    page.click("#onward")
    assert page.locator("#place").inner_text().startswith("2 / ")


def test_a_slide_prints_to_a_page(pages, visit, tmp_path):
    page = deck(visit, pages / "watermelon-2.slides.html")
    page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
    info = subprocess.run([program("pdfinfo"), tmp_path / "deck.pdf"], capture_output=True, text=True).stdout
    assert int(re.search(r"Pages: +(\d+)", info)[1]) == page.locator(".slide").count() and "960 x 540" in info


def test_in_a_notebook_a_solution_takes_its_own_height_and_styles_nothing_else(visit, tmp_path):
    cell = tutor.solve("playtennis")._repr_html_()
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8"/><h2 id="hers">Hers</h2>{cell}', "utf-8")
    page = visit(tmp_path / "notebook.html")
    rules = "[...document.querySelectorAll('h2')].slice(0, 2).map(h => getComputedStyle(h).borderBottomWidth)"
    assert page.evaluate(rules) == ["0px", "2px"] and page.evaluate("document.body.offsetHeight") > 2000
