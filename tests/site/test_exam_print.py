"""papers.html, printed from the browser."""

import pytest

import tutor
from tests.printing.test_exam_pages import pages
from tests.support import ROOT


@pytest.mark.parametrize(
    ("table", "lang", "rows"),
    [
        ("weather-nominal", "zh", 14),
        ("weather-nominal", "en", 34),
        (ROOT / "tests/data/inputs/long-names.csv", "en", 14),
    ],
)
def test_each_printed_page_is_headed_and_each_paper_starts_a_sheet(tmp_path, visit, table, lang, rows):
    tutor.exam(table, ask="impurity,split,tree", variants="A,B", rows=rows, seed=1, lang=lang).write(tmp_path)
    page = visit(tmp_path / "papers.html")
    page.pdf(path=tmp_path / "papers.pdf", prefer_css_page_size=True)
    printed = pages(tmp_path / "papers.pdf")
    names = "".join(text.removeprefix("Paper ")[0] for text in printed)
    assert names == "A" * (half := len(printed) // 2) + "B" * half and half % 2 == 0
    assert all(("Name:" if lang == "en" else "姓名") in text for text in printed)
    assert ("Page 1 of" if lang == "en" else "第 1 页") in printed[half]
