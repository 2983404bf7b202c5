"""Text formats, encodings and what stands around the table."""

import io
import os
import subprocess
import sys
from fractions import Fraction

import pytest

from tutor.table import read_cells, read_table

PLAIN = "sky,wind,play\nvery hot,1.5,no\nwet,2,yes\nwet,3,yes\nvery hot,2,no\n"
EXPECTED = {
    "sky": ["very hot", "wet", "wet", "very hot"],
    "wind": [Fraction(3, 2), 2, 3, 2],
    "play": ["no", "yes", "yes", "no"],
}
LINES = PLAIN.splitlines()
PIPES = [f"| {line.replace(',', ' | ')} |" for line in LINES]
MARKDOWN = "\n".join([PIPES[0], "|:--|--:|:-:|", *PIPES[1:]]) + "\n"

FORMS = {
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "doubled cr": PLAIN.replace("\n", "\r\r\n"),
    "bom": "\ufeff" + PLAIN,
    "dos end of file": PLAIN + "\x1a",
    "tabs": PLAIN.replace(",", "\t"),
    "runs of tabs": PLAIN.replace("wet,", "wet,,").replace(",", "\t"),
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ",").replace("2", "2,0").replace("3", "3,0"),
    "quoted decimal comma": PLAIN.replace("1.5", '"1,5"'),
    "chinese commas": PLAIN.replace(",", "，"),
    "both commas": PLAIN.replace(",", "，", 3),
    "pipes": PLAIN.replace(",", "|"),
    "aligned": PLAIN.replace("wet,", "wet     ,").replace(",", "  "),
    "aligned with decimal comma": PLAIN.replace(",", "   ").replace(".", ","),
    "ideographic spaces": PLAIN.replace(",", "\u3000"),
    "single spaces": PLAIN.replace("very hot", '"very hot"').replace(",", " "),
    "spaces around": PLAIN.replace(",", " \xa0,\u3000\u2009"),
    "spaces around quotes": PLAIN.replace("wet", ' "wet" '),
    "invisible marks": PLAIN.replace("wet", "\u200bwet\x00", 1).replace("yes", "\x1b[31myes\x1b[0m", 1),
    "line break in a cell": PLAIN.replace("very hot", '"very\r\nhot"', 1),
    "full-width": PLAIN.replace("1.5", "１．５").replace("wet,3", "ｗｅｔ,３"),
    "trailing separators": PLAIN.replace("\n", ",,\n"),
    "trailing separators below the header": PLAIN.replace("no\n", "no,\n"),
    "empty columns": "".join(f",{line.replace(',', ',,')}\n" for line in LINES),
    "empty rows": "\n \n" + PLAIN.replace("\n", "\n,,\n\n"),
    "sep line": "sep=:\n" + PLAIN.replace(",", ":"),
    "fence": f"```csv\n{PLAIN}```\n",
    "title": "Weather\n" + PLAIN,
    "title like an mp3": "ID3 example\n" + PLAIN,
    "title with a comma": "Weather, 2024\n" + PLAIN,
    "title as wide as the table": "Weather, week 3, Oslo\n\n" + PLAIN,
    "more titles than rows": "a title\n" * 8 + PLAIN,
    "metadata": "Exported:,today\nBy:,me\n\n" + PLAIN,
    "comments": "# a, b, c\n# d, e, f\n" + PLAIN.replace("yes\n", "yes\n# checked\n"),
    "group names": "features,,target\n" + PLAIN,
    "repeated group names": "in,in,out\n" + PLAIN,
    "markdown": MARKDOWN,
    "markdown in prose": f"# Week 3\n\nFind P(a|b), then:\n\n{MARKDOWN}\nWhat is H(Y|X)?\n",
    "markdown with a break": MARKDOWN.replace("yes |\n", "yes |\n\n"),
    "markdown with a blank header": "| | | |\n|-|-|-|\n" + "\n".join(PIPES),
    "markdown emphasis": MARKDOWN.replace("yes", "**yes**", 1).replace("sky", "`sky`"),
    "markdown without edges": "\n".join(line.strip("| ") for line in MARKDOWN.splitlines()),
    "box": "\n".join(["+---+---+---+", PIPES[0], "+===+===+===+", *PIPES[1:], "+---+---+---+"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_untidy_table_reads_as_the_clean_one(read, columns, form):
    assert columns(read(FORMS[form])) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "text", "named"),
    [
        ("gbk", "天气,打球\n晴天,是\n下雨,否\n", "GBK"),
        ("big5", "天氣,打球\n晴天,是\n陰天,否\n", "Big5"),
        ("cp1252", "météo,jouer\nensoleillé,oui\ngelée,non\n", "1252"),
        ("utf-16", "天气,play\n晴天,yes\n下雨,no\n", "UTF-16"),
        ("utf-16-le", "sky,play\nsunny,yes\nrain,no\n", "UTF-16"),
    ],
)
def test_an_encoding_other_than_utf8_is_found_and_named(save, encoding, text, named):
    grid = read_cells(save(text.encode(encoding)))
    assert [",".join(row) for row in (grid.header, *grid.rows)] == text.splitlines()
    assert named in grid.notices[0]


def test_a_given_encoding_is_used_or_refused(read, refusal):
    data = "небо,игра\nясно,да\nдождь,нет\n".encode("cp1251")
    assert read(data, encoding="cp1251").target.values == ("да", "нет")
    assert "is not utf-8 text" in refusal(data, encoding="utf-8")
    assert '"hex" is unknown' in refusal(data, encoding="hex")


def test_standard_input_is_read_as_bytes(monkeypatch, columns):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode("utf-16")), "ascii"))
    table = read_table("-")
    assert (table.name, columns(table)) == ("table", EXPECTED)


def test_a_csv_needs_no_locale_and_no_heavy_imports(save):
    code = (
        "import sys; from tutor.table import read_table; print(ascii(read_table(sys.argv[1]).target.name),"
        "{'pandas', 'python_calamine', 'difflib', 'tutor.table.formats.workbook'} & set(sys.modules))"
    )
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output([sys.executable, "-c", code, save("x,é\na,b\nc,d\n")], env=locale)
    assert output.strip() == rb"'\xe9' set()"


@pytest.mark.parametrize("separator", ["\t", "   ", "，"])
@pytest.mark.parametrize("title", ["Weather data", "# by me, today", "Weather, Oslo\n"])
def test_a_title_that_splits_like_the_rows_is_still_a_title(save, title, separator):
    grid = read_cells(save(f"{title}\n" + "wind|play\n1,5|no\n2,5|no\n3,5|yes\n".replace("|", separator)))
    assert (grid.header, grid.rows[0]) == (("wind", "play"), ("1,5", "no"))


def test_a_blank_first_name_does_not_make_the_header_a_title(save):
    assert read_cells(save(",skin,kind\nemu,down,bird\ncat,fur,mammal\ndog,fur,mammal\n")).lines == (2, 3, 4)


def test_a_printed_dataframe_has_labels_under_no_name(read, columns):
    table = read("   sky play\n0  hot   no\n1  wet  yes\n2  wet  yes\n")
    assert (table.labels, table.label_column, list(columns(table))) == (("0", "1", "2"), "", ["sky", "play"])


@pytest.mark.parametrize("header", ["#,x,y", "# of rooms,x,y", "size:,x,y", "0,1,2", "1,2,y", "2019,2020,y"])
def test_an_odd_header_is_still_the_header(save, header):
    grid = read_cells(save(f"{header}\n5,7,p\n6,7,q\n8,9,p\n"))
    assert (",".join(grid.header), grid.lines) == (header, (2, 3, 4))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Weather,Oslo\nsky,play\n" + "hot,no\nwet,yes\n" * 3, "row 2"),
        ("name,x,y\nAnn,1,1\nBob,3,0\nMean,2,1\n", "row 4"),
        (MARKDOWN + "\n" + MARKDOWN, "another table at line 8"),
        (PLAIN.replace("wet", "w\ufffd"), "lost characters"),
    ],
)
def test_a_doubtful_row_draws_a_warning(read, text, doubt):
    assert any(notice.startswith("Warning: ") and doubt in notice for notice in read(text).notices)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("x,y\n", "only one row"),
        ("x\na\nb\n", "no feature"),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n7.0,3.2,versicolor\n", "row 1 looks like values"),
        ("D1,hot,no\nD2,hot,no\nD3,wet,yes\n", "row 1 looks like values"),
        (PLAIN + "wet,2\n", "row 6 has 2 cells, but the header in row 1 has 3"),
        (PLAIN + "wet,2,5,no\n", "row 6 has 4 cells"),
        ("x,y\n1,5,a\n2,5,b\n3,5,a\n", "row 2 has 3 cells"),
        ("the x,y\na b,c\nd e\nf g,c\n", "row 3 has 1 cell,"),
        ("a\tb\ty\np\tq\tr\nvery high\tr\n", "row 3 has 2 cells"),
        (PLAIN + PLAIN, "row 6 repeats the column names"),
        (PLAIN.replace("wind", "sky"), 'row 1: columns A and B are both named "sky"'),
        (PLAIN.replace("wind", ""), 'row 2, column B: "1.5" has no column name'),
        (PLAIN.replace("play", ""), 'row 2, column C: "no" has no column name'),
        (PLAIN.replace("yes", '"yes', 1), "row 3: a quote is not closed"),
        (PLAIN.replace("play\n", "play\n,km/h,\n"), "holds units"),
        ("Title\n\n" + PLAIN.replace("3,yes", "3,?"), 'row 6, column "play": the target is missing'),
        (MARKDOWN + "| wet | 2 |\n", "row 7 has 2 cells"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        (bytes(500), "binary"),
        ("<html><table><tr><td>a,b</td></tr>\n", "HTML"),
        ('[{"x": 1,\n"y": 2}]', "JSON"),
    ],
)
def test_a_refusal_names_the_file_and_the_place(refusal, content, message):
    found = refusal(content)
    assert "t.csv" in found
    assert message in found


def test_a_missing_file_or_a_folder_is_refused(refusal, tmp_path):
    assert "Cannot read" in refusal(tmp_path / "absent.csv")
    assert "Cannot read" in refusal(tmp_path)


def test_markdown_escapes_are_undone(save):
    grid = read_cells(save("| a\\|b | y |\n|-|-|\n| x\\_1 &lt; 2<br>m | \\*p\\* |\n| - | - |\n"))
    assert (grid.header, grid.rows) == (("a|b", "y"), (("x_1 < 2 m", "*p*"), ("-", "-")))


def test_an_answer_sheet_keeps_its_blank_columns_and_row_numbers(save):
    grid = read_cells(save("Class,3A\nstudent,variant,q1,q2,q3\nAnn,01,,,\n\nBob,02,0.5,,\nCy,01,,,\n"))
    assert grid.header == ("student", "variant", "q1", "q2", "q3")
    assert (grid.rows[1], grid.lines) == (("Bob", "02", "0.5", "", ""), (3, 5, 6))
