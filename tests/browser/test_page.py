"""dist/tree-tutor.html in Chromium, from a disk. One page serves most tests, since its engine is slow to start."""

import csv
import io
import json
import random
import zipfile

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.driving import TENNIS, saved, solved, view
from tests.printing import office
from tests.printing.test_formulas_read_back import read_back
from tests.support import DATA, ROOT, run
from tutor.examples import EXAMPLES


def menu(page, column):
    return page.get_by_label(f"Use of the column {column}", exact=True)


def test_the_file_is_small_and_carries_its_licences(page, app):
    assert app.stat().st_size < 20_000_000
    text = page.locator(".licences").text_content()
    for words in ("Mozilla Public License", "Python Software Foundation", "SymPy", "Pallets", "Open Font", "Temml"):
        assert words in text


def test_a_forest_has_a_seed_of_its_own(page):
    page.select_option("#example", "tennis-forest")
    page.locator("details:has([name=forest_seed]) > summary").click()
    page.fill("[name=forest_seed]", "5")
    solved(page)
    record = run("solve", "tennis-forest", "--seed", "5", "-f", "json", "-o", "-").out
    assert saved(page, "[data-save=json]").path().read_text("utf-8") == record


def test_each_examples_record_is_the_command_lines(page):
    for name in EXAMPLES:
        view(page, "table")
        page.select_option("#example", name)
        expect(solved(page).locator("math").first).to_be_visible()
        assert (
            saved(page, "[data-save=json]").path().read_text("utf-8") == run("solve", name, "-f", "json", "-o", "-").out
        )


@pytest.mark.parametrize("width", [360, 1200])
def test_pasted_cells_are_solved_by_keyboard_and_fit_the_screen(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.fill("textarea", TENNIS.replace(",", "\t"))
    expect(menu(page, "Day")).to_have_value("id")
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []
    assert page.evaluate("['html', 'main'].map(tag => document.querySelector(tag).scrollWidth)") == [width, width]
    while page.evaluate("document.activeElement.type") != "submit":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    solution = page.frame_locator("#result")
    expect(solution.locator("tr", has_text="Outlook").filter(has_text="0.247").first).to_be_visible()
    solution.get_by_role("link", name="The finished tree").click()
    expect(solution.locator(":target")).to_contain_text("Humidity")
    assert solution.locator("html").evaluate("page => page.scrollWidth") <= width


def test_the_book_the_language_and_saving(page):
    page.fill("textarea", TENNIS)
    page.select_option("[name=book]", "li")
    page.click("#language")
    expect(solved(page)).to_contain_text("经验条件熵")
    files = [saved(page, f"[data-save={format}]") for format in ("html", "md", "slides")]
    assert [file.suggested_filename for file in files] == ["数据集.html", "数据集.md", "数据集.slides.html"]
    assert files[1].path().read_text("utf-8") == run("solve", "-", "--book=li", "--lang=zh", "-o-", input=TENNIS).out
    page.evaluate("document.querySelector('iframe').contentWindow.print = () => (window.printed = true)")
    page.click("#print")
    assert page.evaluate("printed")


def test_office_files_and_pictures_are_made_in_the_page(page, tmp_path):
    """Its MathML comes from another converter than the command's, and its pictures from a canvas."""
    page.fill("textarea", TENNIS)
    solved(page)
    for format in "docx", "pptx", "png":
        saved(page, f"[data-save={format}]").save_as(tmp_path / f"page.{format}")
    assert office.faults(tmp_path / "page.docx") == office.faults(tmp_path / "page.pptx") == []
    assert run("solve", "-", "--method=id3", "-o", tmp_path / "own.docx", input=TENNIS).code == 0
    assert read_back(tmp_path / "page.docx") == read_back(tmp_path / "own.docx").replace("∣", "|")
    colours = Image.open(tmp_path / "page.png").convert("RGB").getcolors(10**6)
    assert (0xF0, 0xF7, 0xEE) in {colour for _, colour in colours}  # a leaf


def test_a_fault_points_at_its_cell_and_a_click_cures_it(page):
    page.fill("textarea", "size,y\n1,a\n2,b\n3,a\nfour,b\n5,a\n6,b\n")
    expect(page.locator(".faulty")).to_have_text("four")
    page.get_by_role("button", name="Go to line 5").click()
    assert page.locator("#text").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "four,b"
    page.get_by_role("button", name="Categories").click()
    expect(menu(page, "size")).to_be_focused()
    menu(page, "size").select_option("categorical")
    expect(page.locator(".fault")).to_have_count(0)
    expect(solved(page)).to_contain_text("size = four")


def test_a_link_that_names_a_setting_applies_it(page):
    page.fill("textarea", "sun,hot,no\nsun,cool,yes\nrain,hot,yes\nrain,cool,no\nsun,hot,no\n")
    page.locator(".fault").get_by_role("button", name="The first row is data").click()
    expect(page.locator("#grid tbody tr")).to_have_count(5)
    page.fill("textarea", "area,price\n50,120.5\n60,90\n80,200\n100,150.5\n120,310\n70,101\n")
    page.get_by_role("button", name="Criterion: Squared error").click()
    expect(menu(page, "price")).to_have_value("target")
    assert page.inner_text("#more > summary") == "More settings (set: Criterion)"


def test_settings_outlast_an_edit_of_the_header_but_not_another_table(page):
    page.select_option("#example", "adaboost")
    page.locator("#text").press("Control+Home")
    page.keyboard.press("Delete")
    page.keyboard.type("z")
    assert page.input_value("[name=boost]") == "3"
    for other in (TENNIS, "x,y\n1,a\n2,b\n3,b\n"):  # the second has the example's header
        page.select_option("#example", "adaboost")
        page.locator("#text").press("Control+A")
        page.keyboard.insert_text(other)  # as a phone's keyboard pastes
        assert page.input_value("[name=boost]") == ""


def test_her_table_waits_while_she_looks_at_examples(page):
    page.fill("textarea", TENNIS)
    page.select_option("[name=book]", "li")
    menu(page, "Wind").select_option("ignore")
    page.select_option("#example", "adaboost")
    menu(page, "x").select_option("categorical")
    page.select_option("#example", "loan")
    page.select_option("#earlier", label="Day Outlook Temperature Humidity Wind Pl (15 lines)")
    assert (page.input_value("textarea"), page.input_value("[name=book]")) == (TENNIS, "li")
    expect(menu(page, "Wind")).to_have_value("ignore")
    page.select_option("[name=book]", "")
    assert page.input_value("[name=method]") == "id3"


@pytest.mark.parametrize("way", ["empty", "paste", "other rows", "file"])
def test_there_is_a_way_back_to_her_table_and_its_settings(page, way):
    page.fill("textarea", TENNIS)
    menu(page, "Wind").select_option("ignore")
    if way == "file":
        page.set_input_files("#file", DATA / "inputs" / "loan-gbk.csv")
    else:
        page.fill("textarea", {"empty": "", "paste": "x,y\n1,a\n2,b\n", "other rows": TENNIS[:80]}[way])
    page.select_option("#earlier", index=1)
    assert page.input_value("textarea") == TENNIS
    expect(menu(page, "Wind")).to_have_value("ignore")


def test_a_table_pasted_again_keeps_its_settings(page):
    page.fill("textarea", TENNIS)
    menu(page, "Wind").select_option("ignore")
    page.fill("textarea", "")
    expect(page.locator("#grid")).to_be_hidden()
    page.fill("textarea", TENNIS.replace(",", "\t"))
    expect(menu(page, "Wind")).to_have_value("ignore")


def test_exams_and_their_seed_outlast_a_reload(page):
    page.fill("textarea", TENNIS)
    view(page, "exam")
    page.get_by_role("button", name="Add a question").click()
    page.fill("[name=variants]", "A,B")
    folders = []
    for _ in range(2):
        page.fill("#paper [name=seed]", "")
        page.get_by_role("button", name="Set the exam").click()
        folders.append(saved(page, "#folder").path().read_bytes())
    seed = json.loads(zipfile.ZipFile(io.BytesIO(folders[1])).read("exam.json"))["seed"]
    page.reload()
    expect(view(page, "exam").locator("h1")).to_have_count(2)
    assert page.input_value("#paper [name=seed]") == str(seed)
    assert saved(page, "#folder").path().read_bytes() == folders[1]
    page.select_option("#exams", index=1)
    assert saved(page, "#folder").path().read_bytes() == folders[0] != folders[1]


def test_the_state_of_version_1_opens(page):
    stored = (DATA / "stored" / "app-state-1.json").read_text("utf-8")
    page.evaluate("text => localStorage.setItem('tree-tutor:app', text)", stored)
    page.reload()
    assert page.input_value("#example") == "xyz"
    page.select_option("#earlier", index=1)
    assert (page.input_value("textarea"), page.input_value("[name=method]")) == (
        json.loads(stored)["aside"]["text"],
        "cart",
    )
    view(page, "check")
    assert page.input_value("#tree") == "a = x: yes"
    view(page, "exam")
    assert [page.input_value(f"#paper [name={name}]") for name in ("variants", "seed")] == ["A,B", "7"]


def test_counts_and_the_target_are_set_by_clicking(page):
    page.set_input_files("#file", DATA / "inputs" / "count-column.csv")
    menu(page, "status").select_option("target")
    menu(page, "count").select_option("weight")
    expect(solved(page)).to_contain_text("0.962")  # 109 people, entropy 0.961714


def test_a_workbook_and_a_gbk_file_open(page, tmp_path):
    book = openpyxl.Workbook()
    for sheet, text in ((book.active, "a,b\nx,y\nz,w"), (book.create_sheet("Tennis"), TENNIS)):
        for row in csv.reader(text.splitlines()):
            sheet.append(row)
    book.save(tmp_path / "week 1.xlsx")
    page.set_input_files("#file", tmp_path / "week 1.xlsx")
    page.select_option("#sheet", "Tennis")
    expect(page.locator("#text")).to_have_value(TENNIS.replace(",", "\t"))
    page.set_input_files("#file", DATA / "inputs" / "loan-gbk.csv")
    expect(menu(page, "拖欠贷款")).to_have_value("target")


def test_her_text_stays_text(page):
    page.set_input_files("#file", DATA / "inputs" / "awkward-names.csv")
    expect(page.locator("#grid")).to_contain_text("<script>alert(1)</script>")
    assert page.locator("#table :is(script, i, img)").count() == 0
    for name in ("solution", "steps", "practice"):
        main = view(page, name).locator("main")
        expect(main).to_contain_text("<script>alert(1)</script>")
        assert main.locator("script:not(#facts), i:not([class])").count() == 0


def test_practising_stepping_and_checking(page):
    page.fill("textarea", TENNIS)
    question = view(page, "practice").locator("form").first
    for typed, verdict in (("0.5", "Not yet"), ("0.940", "Right")):
        question.get_by_role("textbox").fill(typed)
        question.get_by_role("button").click()
        expect(question.get_by_role("status")).to_contain_text(verdict)
    steps = view(page, "steps")
    steps.locator("#next").click()
    expect(steps.locator(".step:visible")).to_contain_text("split on Outlook")
    rain = "Outlook = Rain\n  Wind = Weak: Yes\n  Wind = Strong: No\nOutlook = Overcast: Yes\nOutlook = Sunny"
    verdict = view(page, "check").locator("main")
    for sunny, said in ((": No", "Outlook = Sunny"), ("\n  Humidity = High: No\n  Humidity = Normal: Yes", "Right.")):
        page.fill("#tree", rain + sunny)
        page.get_by_role("button", name="Check my tree").click()
        expect(verdict).to_contain_text(said)
    view(page, "table")
    expect(view(page, "check").locator("main")).to_contain_text("Right.")
    page.locator("#tree").press("Backspace")
    expect(page.locator("#result")).to_be_hidden()
    page.fill("#tree", rain + sunny)
    view(page, "table")
    page.fill("#text", TENNIS.replace("Weak,No", "Weak,Yes"))
    view(page, "check")
    assert page.is_hidden("#result")


def test_the_command_line_grades_the_downloaded_exam(page, tmp_path):
    page.fill("textarea", TENNIS)
    papers = view(page, "exam")
    for kind in ("impurity", "split"):
        page.get_by_role("button", name="Add a question").click()
        page.get_by_label("Asks for").last.select_option(kind)
    page.fill("[name=variants]", "A,B")
    page.fill("#paper [name=seed]", "1")
    page.get_by_role("button", name="Set the exam").click()
    expect(papers.locator("h1")).to_have_count(2)
    view(page, "table")
    expect(view(page, "exam").locator("h1")).to_have_count(2)  # it has waited for her
    saved(page, "#folder").save_as(tmp_path / "exam.zip")
    zipfile.ZipFile(tmp_path / "exam.zip").extractall(tmp_path / "exam")
    (tmp_path / "table.csv").write_text(TENNIS, "utf-8")
    flags = "--method id3 --ask impurity,split --variants A,B --seed 1 -o own"
    assert run("exam", "table.csv", *flags.split(), cwd=tmp_path).code == 0
    key, own = (json.loads((tmp_path / name / "exam.json").read_text("utf-8")) for name in ("exam", "own"))
    assert key == own
    figure = key["variants"][0]["questions"][0]
    (tmp_path / "sheet.csv").write_text(f"student,variant,q1,q2\nAda,A,{figure['answer']},\nBo,A,7,\n")
    assert run("grade", "exam.zip", "sheet.csv", "-o", "marks.csv", cwd=tmp_path).code == 0
    marks = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["total"]) for row in marks] == [figure["marks"], 0]


def test_a_long_calculation_shows_progress_and_can_be_cancelled(page):
    draw = random.Random(1)
    rows = (",".join([*(str(draw.randrange(999)) for _ in range(9)), draw.choice("abc")]) for _ in range(5000))
    page.set_input_files(
        "#file",
        {"name": "big.csv", "mimeType": "text/csv", "buffer": "\n".join(["a,b,c,d,e,f,g,h,i,y", *rows]).encode()},
    )
    expect(menu(page, "y")).to_have_value("target")
    page.click("[type=submit]")
    expect(page.locator("#doing")).to_contain_text("Growing")
    page.click("#cancel")
    expect(page.locator("#outcome")).to_have_text("Cancelled.")
    view(page, "table")
    page.select_option("#example", "playtennis")
    expect(solved(page)).to_contain_text("0.246")


def test_her_table_and_settings_survive_a_reload_until_she_clears_them(page):
    page.fill("textarea", TENNIS)
    page.select_option("[name=method]", "cart")
    menu(page, "Wind").select_option("ignore")
    page.reload()
    assert (page.input_value("textarea"), page.input_value("[name=method]")) == (TENNIS, "cart")
    expect(menu(page, "Wind")).to_have_value("ignore")
    page.click("#clear")
    assert page.input_value("textarea") == "" and page.evaluate("localStorage.getItem('tree-tutor:app')") is None


def test_an_old_browser_is_told_so(browser, app):
    page = browser.new_page()
    page.add_init_script("delete window.DecompressionStream")
    page.goto(app.as_uri())
    assert "2023" in page.inner_text("body") and "浏览器" in page.inner_text("body") and not page.is_visible("textarea")
    page.close()


def test_a_site_takes_the_page_and_links_to_it(app, tmp_path):
    assert run("site", "conditional-entropy", "--app", app, "-o", tmp_path / "site").code == 0
    assert (tmp_path / "site" / app.name).read_bytes() == app.read_bytes()
    assert all(f'href="{app.name}"' in page.read_text("utf-8") for page in tmp_path.glob("site/index*.html"))
    refused = run("site", "conditional-entropy", "--app", ROOT / "README.md", "-o", tmp_path / "other")
    assert refused.code == 2 and "make app" in refused.err and not (tmp_path / "other").exists()


def test_a_doubt_is_answered_with_a_button(page):
    page.fill(
        "#text", "[['gene','n','colour'],\n['AA',2,'red'],\n['aa',1,'white'],\n['AA',3,'red'],\n['aa',2,'white']]"
    )
    for question, answer in (("counts", "how often each row"), ("different values", "They are different")):
        expect(page.locator("#reading .fault")).to_contain_text(question)
        page.locator("#reading .readings button", has_text=answer).click()
    expect(page.locator("#reading .fault")).to_have_count(0)
    expect(page.locator("[name=keep_case]")).to_be_checked()
    expect(view(page, "solution").locator("body")).to_contain_text("aa")


def test_back_returns_to_the_last_tab_and_the_browsers_print_has_the_whole_solution(page):
    page.fill("#text", TENNIS)
    expect(solved(page)).to_contain_text("The finished tree")
    text = "".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)
    assert "Outlook = Rain" in text and "Practise" not in text
    assert page.frame_locator("#result").locator("h2").last.inner_text().split()[-1] in text[len(text) // 2 :]
    expect(view(page, "steps").locator("#next")).to_be_visible()
    for name in ("solution", "table"):
        page.evaluate("history.back()")
        expect(page.locator("nav [aria-current=true]")).to_have_attribute("data-view", name)


def test_other_rows_are_typed_in_place_and_a_fault_points_at_them(page):
    page.fill("#text", "size,y\n1,a\n2,a\n3,b\n4.5,b\n")
    expect(menu(page, "y")).to_have_value("target")
    page.evaluate("document.querySelector('#more').open = true")
    expect(page.locator("[name=validation]")).to_be_hidden()
    page.select_option("[name=prune]", "post")
    page.locator("[name=validation]").press("Shift")
    page.keyboard.type("1,a\nbig,b")
    page.get_by_role("button", name="Go to line 3").click()
    expect(page.locator("[name=validation]")).to_be_focused()
    assert page.locator("#grid .faulty").count() == 0
    page.keyboard.type("4,b")
    page.locator("[name=predict]").click()
    expect(page.locator("[name=predict]")).to_have_js_property("selectionStart", len("size\n"))
    page.keyboard.type("77")
    expect(solved(page)).to_contain_text("77")


def test_bare_counts_are_worked(page):
    page.select_option("#given", "counts")
    page.fill("#counted", "9, 5")
    expect(solved(page)).to_contain_text("0.940")
    view(page, "table")
    page.select_option("#given", "table")
