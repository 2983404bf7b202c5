"""The deck, as PowerPoint: valid, read back with python-pptx, and rendered by LibreOffice."""

import zipfile
from itertools import combinations

import pytest
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from tests.calculator.tables import read
from tests.printing.office import faults
from tests.printing.test_files import AWKWARD
from tests.printing.test_word import part, rendered
from tests.support import DATA, run

DECKS = {
    "playtennis": ["solve", "playtennis", "--work", "Outlook"],
    "awkward": ["solve", AWKWARD, "--title", "a <b> & c"],
    "watermelon": ["solve", "watermelon-3"],
    "article": ["solve", "loan", "--book", "article", "--lang", "en"],
    "boosted": ["solve", "regression-stump", "--boost", 2],
    "long": ["solve", DATA / "inputs" / "long-names.csv"],
    "entropy": ["entropy", "--split", "3:2,4:0,2:3", "--split", "6:2,3:3"],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    for name, args in DECKS.items():
        result = run(*args, "-o", folder / f"{name}.pptx")
        assert result.code == 0, result.err
    return folder


def slides(folder, name):
    return list(Presentation(folder / f"{name}.pptx").slides)


def tables(slide):
    return [
        [[cell.text for cell in row.cells] for row in x.table.rows] for x in slide.shapes if getattr(x, "has_table", 0)
    ]


def titled(deck, words):
    return [slide for slide in deck if words in slide.shapes.title.text]


@pytest.mark.full
@pytest.mark.parametrize("name", ["playtennis", "awkward", "boosted", "entropy"])
def test_each_file_is_valid(folder, name):
    assert faults(folder / f"{name}.pptx") == []


@pytest.mark.parametrize("name", DECKS)
def test_each_slide_has_a_title_and_notes_and_nothing_overlaps_or_spills(folder, name):
    deck = Presentation(folder / f"{name}.pptx")
    assert deck.slide_width * 9 == deck.slide_height * 16
    for slide in deck.slides:
        assert slide.shapes.title.text and slide.notes_slide.notes_text_frame.text
        boxes = [(x.left, x.top, x.left + x.width, x.top + x.height) for x in slide.shapes]
        assert all(right <= deck.slide_width and bottom <= deck.slide_height for *_, right, bottom in boxes)
        for a, b in combinations(boxes, 2):
            assert min(a[2], b[2]) <= max(a[0], b[0]) + 1 or min(a[3], b[3]) <= max(a[1], b[1]) + 1


def test_text_is_in_placeholders_and_names_no_font_or_colour(folder):
    for slide in titled(slides(folder, "playtennis"), "Trying"):
        (body,) = (shape for shape in slide.placeholders if shape.placeholder_format.idx == 1)
        assert body.text.startswith("The lit rows") and slide.slide_layout.name == "Title and Content"
        assert not any(word in x._element.xml for x in (body, slide.shapes.title) for word in ("latin", "srgbClr"))


def test_the_branch_in_question_is_lit_among_all_the_nodes_rows(folder):
    """Mitchell, table 3.2."""
    (slide,) = titled(slides(folder, "playtennis"), "the branch Sunny")
    (table,) = (shape.table for shape in slide.shapes if getattr(shape, "has_table", False))
    lit = [row.cells[0].text for row in table.rows if "accent2" in row._tr.xml]
    assert lit == ["D1", "D2", "D8", "D9", "D11"] and len(table.rows) == 15


def test_the_tree_grows_as_shapes(folder):
    grown = []
    for slide in titled(slides(folder, "playtennis"), "Split on"):
        (tree,) = (shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP)
        grown.append(tree._element.xml.count("<a:endCxn "))
    assert grown == [3, 5, 7]


def test_an_equation_is_editable_and_has_a_fallback_that_can_be_read(folder):
    slide = part(folder / "playtennis.pptx", "ppt/slides/slide4.xml")
    assert ["".join(fraction.itertext()) for fraction in slide.findall(".//{*}Choice//{*}f")] == [
        "35",
        "35",
        "25",
        "25",
    ]
    assert "(3/5)log2(3/5)" in "".join("".join(slide.find(".//{*}Fallback").itertext()).split())


def test_a_table_is_whole(folder):
    assert {len(table) for slide in slides(folder, "watermelon")[:8] for table in tables(slide)[:1]} == {18}


def test_a_slide_has_the_table_that_it_speaks_of(folder):
    deck = slides(folder, "article")
    about_it = [x for x in deck if any("Splitting on X" in shape.text for shape in x.placeholders)]
    assert len(about_it) == 2 and all(tables(slide)[0][0] == ["Row", "X", "Y"] for slide in about_it)


def test_names_stay_text(folder):
    cover, table, *_ = slides(folder, "awkward")
    header, *rows = (row[1:] for row in tables(table)[0])
    assert cover.shapes.title.text == "a <b> & c"
    assert [dict(zip(header, row, strict=True)) for row in rows] == read(AWKWARD)


def test_the_three_formats_have_the_same_slides(folder, tmp_path):
    assert run("solve", "playtennis", "--work", "Outlook", "-f", "slides,beamer", "-o", tmp_path).code == 0
    count = sum(x.startswith("ppt/slides/slide") for x in zipfile.ZipFile(folder / "playtennis.pptx").namelist())
    assert (tmp_path / "playtennis.slides.html").read_text("utf-8").count('<section class="slide') == count
    assert (tmp_path / "playtennis.beamer.tex").read_text("utf-8").count(r"\begin{frame}") == count


@pytest.mark.full
def test_libreoffice_shows_each_slide_with_its_equations(folder):
    pages = rendered(folder / "playtennis.pptx")
    assert len(pages) == len(slides(folder, "playtennis")) and "(5/14)" in pages[2] and "0.940" in pages[2]
