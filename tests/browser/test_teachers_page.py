"""A teacher's job in the page, from an empty paper to her gradebook."""

import csv
import json
import zipfile

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import TENNIS, saved, view
from tests.browser.test_teachers_requests import CLASS


def is_accessible_and_fits(page):
    page.set_viewport_size({"width": 360, "height": 700})
    options = {"preload": False, "iframes": False}
    violations = Axe().run(page, options=options).response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []
    assert page.evaluate("['html', 'main', 'nav'].every(tag => document.querySelector(tag).scrollWidth <= 360)")
    page.set_viewport_size({"width": 1200, "height": 800})


def test_a_paper_is_written_set_and_marked_by_keyboard(page):
    page.fill("#text", TENNIS)
    preview = view(page, "exam")
    page.fill("#paper [name=title]", "Quiz")
    page.fill("#paper [name=variants]", "A,B")
    page.set_input_files("#paper [name=roster]", {"name": "c.csv", "mimeType": "text/csv", "buffer": CLASS.encode()})
    for kind in ("impurity", "true-false"):
        page.get_by_role("button", name="Add a question").click()
        page.get_by_label("Asks for").last.select_option(kind)
    expect(page.locator("#outcome .fault")).to_contain_text("Section 1, question 2")
    page.locator("[data-key='sections[1].questions[2].text']").fill("A gain can be negative.")
    page.locator("[data-key='sections[1].questions[2].answer']").select_option("false")
    expect(preview.locator("body")).to_contain_text("A gain can be negative.")
    is_accessible_and_fits(page)
    page.get_by_role("button", name="Set the exam").click()
    assert "keys/A.docx" in zipfile.ZipFile(saved(page, "[data-exam=docx]").path()).namelist()
    key = json.loads(zipfile.ZipFile(saved(page, "#folder").path()).read("exam.json"))
    worth = [question["marks"] for question in key["variants"][0]["questions"]]

    page.get_by_role("button", name="Mark this exam").click()
    page.locator("#find").click()
    page.keyboard.type("ada\n\n\n0072\n0\n\n0072\n77\n\nines\nsmudged\n\n")
    expect(page.locator("#script li.review")).to_contain_text("smudged")
    is_accessible_and_fits(page)
    page.get_by_label("Mark for 1").fill("0.5")
    expect(page.locator("#script li.review")).to_have_count(0)
    page.reload()
    expect(page.locator("#students option")).to_have_count(4)
    rows = csv.reader(saved(page, "#gradebook").path().read_text("utf-8-sig").splitlines())
    assert [row[-1] and float(row[-1]) for row in list(rows)[1:]] == [sum(worth), worth[1], "", worth[1] + 0.5]
    assert "xl/workbook.xml" in zipfile.ZipFile(saved(page, "[data-marks=xlsx]").path()).namelist()
    assert "analysis.docx" in zipfile.ZipFile(saved(page, "[data-marks=docx]").path()).namelist()

    work = saved(page, "[data-marks=work]")
    page.click("#clear-marking")
    page.reload()
    view(page, "table")
    expect(view(page, "mark").owner).to_be_hidden()
    assert "Okafor" not in page.inner_text("main") and page.is_hidden("#to-mark")
    page.set_input_files("#open-marking", work.path())
    expect(page.locator("#students")).to_contain_text("Ada Okafor")
