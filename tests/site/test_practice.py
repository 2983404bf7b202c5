"""The practice page in Chromium: it reads figures as marking does, and keeps a student's answers."""

import json
import re
import shutil
import tomllib

from playwright.sync_api import expect

from tests.support import DATA, ROOT, run
from tutor.assignment import prepare
from tutor.course.exercises import own_exercise
from tutor.document import templates
from tutor.pages.site.alone import practice_alone
from tutor.pages.solution import Pages

NAMES = tomllib.loads((ROOT / "templates" / "lang" / "en" / "names.toml").read_text("utf-8"))["names"]
CHINESE = re.compile("|".join(map(re.escape, sorted(NAMES, key=len, reverse=True))))
# Its English pages had the Chinese names.
RELEASED = json.loads(
    CHINESE.sub(lambda name: NAMES[name[0]], (DATA / "stored" / "progress-1.json").read_text("utf-8"))
)
EXERCISES = """[...document.querySelectorAll(".exercise")].map(exercise => ({
    table: [...exercise.querySelector("table").rows].map(row => [...row.cells].map(cell => cell.textContent).join()),
    typed: [...exercise.querySelectorAll("form[data-place]")].map(form => [
        form.elements.answer.value, document.getElementById(form.id.replace("form", "prompt")).textContent]),
}))"""


def subject(prompt):
    """What is asked for, and of which column. Symbols and the rest of the wording may change."""
    return "gain" in prompt, "ratio" in prompt, re.findall(r"“([^ _”]*)", prompt)[-1:]


def answer(page, id, text):
    page.locator(id).get_by_role("textbox").fill(text)
    page.locator(id).get_by_role("button").click()
    return page.locator(id).get_by_role("status").inner_text()


def own_page(folder, visit, table, *flags):
    """On the table itself, as the browser page sets it."""
    (folder / "t.csv").write_text(table)
    assignment = prepare(folder / "t.csv", dict(flags))
    solution = Pages(assignment.work(), templates.load(None), "en")
    (folder / "t.html").write_text(practice_alone(solution, own_exercise(solution.working)), "utf-8")
    return visit(folder / "t.html")


def move(page, node, label, figure=None):
    form = page.locator(".builder form").nth(node)
    form.get_by_role("combobox").select_option(label=label)
    if figure:
        form.get_by_role("textbox").fill(figure)
    form.get_by_role("button").click()
    return form.get_by_role("status").inner_text()


def test_the_script_reads_figures_as_marking_does(site, visit):
    cases = json.loads((DATA / "typed-figures.json").read_text("utf-8"))
    figures = visit(site / "practice-loan.en.html").evaluate("cases => cases.map(([text]) => readFigure(text))", cases)
    assert [
        [case[0], *(figure.values() if figure else [None])] for case, figure in zip(cases, figures, strict=True)
    ] == cases


def test_too_few_places_and_known_mistakes_are_named(site, visit):
    """H(Y | X) is 2/3 of 0.811, which is 0.541, or 0.375 in natural logarithms."""
    question = visit(site / "practice-conditional-entropy.en.html").locator("#e01-q2a")
    said = {"H = 0.541": "Right", "0.5": "Close: give 3 places", "0.500": "Try again", "0.38": "natural", "0": "Try"}
    for typed, verdict in said.items():
        question.get_by_role("textbox").fill(typed)
        question.get_by_role("button").click()
        assert verdict in question.get_by_role("status").inner_text()


def test_saved_answers_return_to_the_questions_of_the_release_and_to_no_others(site, visit):
    page = visit(site / "index.html")
    for name, released in RELEASED.items():
        prompts = {id: text for old in released["exercises"].values() for id, text in old["questions"].items()}
        saved = json.dumps({id: {"typed": id, "right": False} for id in prompts})
        page.evaluate("([key, saved]) => localStorage.setItem(key, saved)", [released["key"], saved])
        page.goto((site / f"practice-{name}.en.html").as_uri())
        for now, then in zip(page.evaluate(EXERCISES), released["exercises"].values(), strict=True):
            kept = {typed: prompt for typed, prompt in now["typed"] if typed}
            if name in ("watermelon-missing", "watermelon-pruning"):
                assert not kept
                continue
            assert now["table"] == then["table"] and len(kept) >= 3, name
            assert [subject(then["questions"][id]) for id in kept] == list(map(subject, kept.values()))
        assert page.evaluate("key => localStorage.getItem(key)", released["key"]) == saved


def test_a_changed_table_gets_no_old_answers_and_loses_none(tmp_path, visit):
    table, page = tmp_path / "t.csv", None
    for last, typed in [("B", ""), ("A", ""), ("B", "0.123")]:
        table.write_text(f"X,Y\np,A\np,A\np,B\nq,B\nq,B\nq,B\nq,{last}\n")
        assert run("site", table, "-o", tmp_path / "site").code == 0
        page = page or visit(tmp_path / "site" / "index.html")
        page.goto((tmp_path / "site" / "practice-t.en.html").as_uri())
        box = page.locator("#e01-q1").get_by_role("textbox")
        assert box.input_value() == typed
        box.fill("0.123" if last == "B" else "0.456")
        box.press("Enter")


def test_the_wording_gives_no_split_away(site, visit):
    page = visit(site / "practice-playtennis.en.html")
    for exercise in page.evaluate(EXERCISES):
        prompts = " ".join(prompt for _, prompt in exercise["typed"])
        assert {prompts.count(f"“{name}”") for name in ("Outlook", "Temperature", "Humidity", "Wind")} == {2}
        assert len(re.findall(r"D\d+", prompts)) == 1
    assert page.locator("#e01-q7b").get_by_role("radio").count() == 4


def test_the_missing_value_and_pruning_exercises_have_their_topics(site, visit):
    for exercise in visit(site / "practice-watermelon-missing.en.html").evaluate(EXERCISES):
        assert sum(cell in ("?", "–", "—", "-") for row in exercise["table"] for cell in row.split(",")) == 4
    page = visit(site / "practice-watermelon-pruning.en.html")
    for exercise in page.locator(".exercise").all():
        assert all(words in exercise.text_content() for words in ("The validation table", "Does pruning make"))


def test_practising_a_pruning_rule_and_boosting(site, tmp_path, visit):
    """The health plan has 5 wrong of 14. In 李航's example 8.1, the third stump cuts at 5.5."""
    page = visit(site / "practice-health-plan.en.html")
    assert "training errors" in answer(page, "#e01-q3b", "5") and "Right" in answer(page, "#e01-q3d", "1")
    table = "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate("aaabbbaaab"))
    page = own_page(tmp_path, visit, table, ("boost", 3))
    assert "factor ½" in answer(page, "#e01-q1c", "0.847") and "Right" in answer(page, "#e01-q2b", "3/14")
    assert "another cut" in move(page, 0, "x ≤ …", "2.5") and move(page, 0, "x ≤ …", "5.5") == "✓"
    assert move(page, 1, "Leaf: b") == move(page, 2, "Leaf: a") == "✓"


def test_a_forwarded_page_keeps_drafts_and_resets_only_when_told(site, tmp_path, visit):
    for lang in ("en", "zh"):
        shutil.copy(site / f"practice-conditional-entropy.{lang}.html", tmp_path)
    page = visit(tmp_path / "practice-conditional-entropy.en.html")
    assert "to 3 decimal places" in page.locator("#e01-q1 form").inner_text()
    assert "Right" in answer(page, "#e01-q2a", "0.541")
    page.locator("#e01-q1").get_by_role("textbox").fill("0.91")
    page.locator("#e01-q3").get_by_role("radio").first.press("ArrowDown")
    assert page.locator("#e01-q3").get_by_role("status").inner_text() == ""
    other = page.context.new_page()
    other.goto(page.url)
    other.click(".language")
    expect(other.locator("#e01-q1").get_by_role("textbox")).to_have_value("0.91")
    assert other.locator("#e01-q1").get_by_role("status").inner_text() == ""
    page.click("#reset")  # an unanswered dialog is dismissed
    assert "1 of" in page.locator("[data-progress]").inner_text()
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    expect(other.locator("#e01-q2a").get_by_role("textbox")).to_have_value("")
    answer(other, "#e01-q1", "0.5")
    page.reload()
    assert "0 of" in page.locator("[data-progress]").inner_text()


def test_on_a_phone_the_classes_stay_in_view_of_the_last_question(site, visit):
    page = visit(site / "practice-watermelon-3.en.html", width=360)
    page.locator(".builder select").first.focus()
    column = page.locator(".tables th:last-child").first.bounding_box()
    assert 0 <= column["y"] < 100 and column["x"] + column["width"] <= 360
    assert (
        page.locator(".builder select").first.bounding_box()["y"]
        > page.locator(".tables").first.bounding_box()["height"]
    )


def test_on_a_phone_hidden_columns_have_a_cue(site, visit):
    page = visit(site / "practice-watermelon-3.en.html", width=360)
    expect(page.locator("#exercise-01 .more")).to_be_visible()
    page.set_viewport_size({"width": 700, "height": 900})
    expect(page.locator("#exercise-01 .more")).to_be_hidden()


def test_on_paper_the_page_is_a_blank_worksheet(site, visit):
    page = visit(site / "practice-loan.en.html")
    answer(page, "#e01-q1", "0.123")
    page.locator("#e01-q1 summary").first.click()
    page.emulate_media(media="print")
    printed = page.inner_text("main")
    assert printed.count("Find the entropy") >= 3 and printed.count("You may use") == 3
    assert [words for words in ("Hint", "anything from", "Not yet") if words in printed] == []


def test_long_names_stay_in_their_cells_and_on_the_paper(tmp_path, visit):
    assert run("site", DATA / "inputs" / "long-names.csv", "-o", tmp_path).code == 0
    cells = "[...document.querySelectorAll(':is(.tables, #rows-table) :is(th, td)')]"
    for name in ("practice", "solution"):
        page = visit(tmp_path / f"{name}-long-names.en.html")
        for media, width in [("screen", 1280), ("screen", 360), ("print", 658)]:  # A4 within its margins
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 900})
            assert page.evaluate(f"{cells}.every(cell => cell.scrollWidth <= cell.clientWidth + 1)"), (name, width)
        assert page.evaluate(f"{cells}.every(cell => cell.getBoundingClientRect().right <= 659)"), name


def test_a_round_whose_leaves_agree_shows_only_with_a_saved_answer(site, visit):
    """In exercises 1 and 3, the third stump gives every row one class."""
    page = visit(site / "practice-adaboost.en.html")
    assert page.locator("#e01-q3").is_hidden() and page.locator("[data-progress]").inner_text() == "0 of 25 right"
    assert [x.get_attribute("id") for x in page.locator(".retired").all()] == ["e01-q3", "e03-q3"]
    place = json.loads((DATA / "stored" / "progress-1-places.json").read_text())["adaboost"][0][-1]
    page.evaluate("place => remember(place, {nodes: {}, right: false})", place)
    page.reload()
    assert page.locator("#e01-q3").is_visible()


def test_building_a_tree_by_either_of_two_tied_roots(tmp_path, visit):
    """Y is A and B, so the two tie at the root. C gains nothing."""
    rows = "".join(f"{a},{b},{c},{'yes' if a + b == 'pr' else 'no'}\n" for a in "pq" for b in "rs" for c in "tu")
    page = own_page(tmp_path, visit, "A,B,C,Y\n" + rows, ("method", "id3"))
    assert "Another split" in move(page, 0, "C") and "does not stop" in move(page, 0, "Leaf: no")
    for root, second in ("AB", "BA"):
        assert move(page, 0, root) == move(page, 1, second) == "✓"
        assert "another class" in move(page, 2, "Leaf: no") and "stops here" in move(page, 2, "C")
        assert [move(page, node, f"Leaf: {name}") for node, name in [(2, "yes"), (3, "no")]] == ["✓"] * 2
        assert "finished" not in page.locator(".builder > .verdict").inner_text()
        move(page, 4, "Leaf: no")
    page.reload()
    assert page.locator(".builder .branch").all_inner_texts() == ["", "B = r", "A = p", "A = q", "B = s"]
    assert "finished" in page.locator(".builder > .verdict").inner_text()
    assert "1 of" in page.locator("[data-progress]").inner_text()


def test_any_cut_between_the_same_values_is_right_and_a_leaf_takes_its_mean(tmp_path, visit):
    page = own_page(tmp_path, visit, "x,y\n1,1\n2,2\n6,10\n7,11\n", ("criterion", "squared-error"), ("max_depth", 1))
    said = [move(page, 0, "x ≤ …", cut) for cut in ("1.9", "6", "2", "5.99", "4")]
    assert ["another cut" in text for text in said] == [True, True, False, False, False]
    assert "another mean" in move(page, 1, "Leaf: the mean", "2") and move(page, 1, "Leaf: the mean", "3/2") == "✓"


def test_a_grouping_is_right_wherever_it_puts_the_absent_categories(tmp_path, visit):
    """Under A = p there is no w, and u stands against v."""
    rows = "p,u,yes\np,u,yes\np,u,yes\np,v,no\nq,u,no\nq,u,no\nq,u,no\nq,v,no\nq,w,no\n"
    page = own_page(tmp_path, visit, "A,B,Y\n" + rows, ("method", "cart"))
    assert move(page, 0, "A = p") == "✓" and "Another split" in move(page, 1, "B = w")
    for test, first in [("B = u", "yes"), ("B = v", "no")]:
        assert move(page, 1, test) == move(page, 2, f"Leaf: {first}") == "✓"
