"""The small tables that trip other tools, and the built-in examples."""

from fractions import Fraction
from pathlib import Path

import pytest

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
EXAMPLES = Path(__file__).parents[2] / "tutor" / "examples"


@pytest.mark.parametrize(
    ("name", "notice"),
    [("loan-gbk.csv", "GBK"), ("loan-titled.csv", "表1 贷款数据"), ("loan-table.md", "labels the rows")],
)
def test_every_form_of_the_loan_table_reads_alike(read, columns, name, notice):
    table = read(INPUTS / name)
    assert (table.name, table.label_column, table.labels) == (Path(name).stem, "序号", tuple("0123456789"))
    assert columns(table) == {
        "婚姻": ["单身", "已婚", "单身", "已婚", "离异", "已婚", "离异", "单身", "已婚", "单身"],
        "收入(万)": [6, 8, 9, 6, 7, 9, 8, 6, 6, 9],
        "拖欠贷款": list("否否否否是否否是否是"),
    }
    assert notice in table.notices[0]


@pytest.mark.parametrize(
    ("name", "features"),
    [
        ("exact-tie", "AB"),
        ("zero-gain", "x"),
        ("constant-column", "Kx"),
        ("xor", "ab"),
        ("stray-spaces", "x"),
    ],
)
def test_a_clean_table_has_no_notices(read, columns, name, features):
    table = read(INPUTS / f"{name}.csv")
    assert (list(columns(table)), table.label_column, table.notices) == ([*features, "y"], None, ())


def test_an_id_column_labels_the_rows_unless_told_not_to(read, columns):
    table = read(INPUTS / "id-column.csv")
    assert table.labels == ("r1", "r2", "r3", "r4", "r5", "r6")
    assert "--id none" in table.notices[0]
    assert read(INPUTS / "id-column.csv", id="id").notices == ()
    table = read(INPUTS / "id-column.csv", id="none")
    assert (list(columns(table)), table.labels) == (["id", "x", "y"], tuple("123456"))
    assert table.notices[0].startswith('Warning: column "id"')


def test_none_and_na_are_categories_among_words(read):
    assert read(INPUTS / "none-is-a-category.csv").features[0].values == ("None", "None", "Some", "NA")


def test_codes_are_numbers_unless_told_otherwise(read, columns):
    assert columns(read(INPUTS / "coded-categories.csv"))["colour"] == [1, 1, 2, 2, 3, 3]
    assert columns(read(INPUTS / "coded-categories.csv", categorical=("colour",)))["colour"] == list("112233")


def test_decimals_are_exact(read):
    assert read(INPUTS / "decimal-midpoint.csv").features[0].values == (Fraction(1, 10), Fraction(1, 5))


def test_stray_spaces_make_no_categories(read):
    assert read(INPUTS / "stray-spaces.csv").features[0].categories == ("a", "b")


def test_case_is_merged_unless_kept(read):
    table = read(INPUTS / "mixed-case.csv")
    assert table.target.values == ("Yes", "Yes", "No", "No")
    assert '"yes" as "Yes"' in table.notices[0]
    assert "--keep-case" in table.notices[0]
    assert read(INPUTS / "mixed-case.csv", keep_case=True).target.values == ("Yes", "yes", "No", "NO")


def test_a_stray_word_among_numbers_is_refused(refusal):
    message = refusal(INPUTS / "stray-word.csv")
    for part in 'stray-word.csv, row 4, column "x"', '"about 3"', "--categorical", "--ignore":
        assert part in message


def test_awkward_names_are_kept_literally(read):
    table = read(INPUTS / "awkward-names.csv")
    assert [(column.name, column.categories) for column in (*table.features, table.target)] == [
        ("cost_$ & 100%", ("$$", "**bold** `code`", '1. "quoted"')),
        ("a|b <i>c</i>", ("<script>alert(1)</script>", r"x_1^2 \frac{a}{b}")),
        ("{{ 7*7 }}", ("=1+1", "[link](x) #1 ~ }")),
    ]


WRITTEN_OUT = [p for p in sorted(EXAMPLES.glob("*.csv")) if p.stem not in ("employees", "xyz", "clouds", "health-plan")]


@pytest.mark.parametrize("path", WRITTEN_OUT, ids=lambda path: path.stem)
def test_the_examples_raise_no_doubts(read, path):
    target = path.read_text("utf-8").splitlines()[0].split(",")[-1]
    table = read(path, regression=path.stem in ("regression-stump", "height", "dosage"), target=target)
    assert len(table) == len(path.read_bytes().splitlines()) - 1
    assert len(table.notices) == (table.label_column is not None)
