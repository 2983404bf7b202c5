"""Files as they are found: with no header, sideways, from Orange or R, or counted."""

from fractions import Fraction

import pytest

from tests.table.test_inputs import INPUTS
from tests.table.test_text import EXPECTED, LINES, MARKDOWN, PLAIN
from tutor.browser.controls import told
from tutor.messages import TutorError
from tutor.table import ReadOptions, read_rows

BODY = "\n".join(LINES[1:]) + "\n"
SIDEWAYS = "".join(",".join(cells) + "\n" for cells in zip(*(line.split(",") for line in LINES), strict=True))
NAMES = ("sky,wind,play",)
COUNTED = "x,y,n\na,yes,{}\nb,no,{}\n"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (BODY, {"columns": NAMES}),
        ("Weather\n# by me\n" + BODY.replace("\n", ",\n"), {"columns": NAMES, "no_header": True}),
        (PLAIN, {"columns": NAMES}),
        (SIDEWAYS, {"transpose": True}),
        ("Table 1\n" + SIDEWAYS.replace(",", "\t"), {"transpose": True}),
        (
            "".join(line.partition(",")[2] + "\n" for line in SIDEWAYS.split("\n")),
            {"transpose": True, "columns": NAMES},
        ),
        (PLAIN.replace(",", ":"), {"separator": ":"}),
        (PLAIN.replace(",", "\t"), {"separator": "tab"}),
    ],
)
def test_a_flag_says_how_the_table_is_laid_out(read, columns, text, flags):
    assert columns(read(text, **flags)) == EXPECTED


@pytest.mark.parametrize("name", ["no-header", "no-header-repeated-name", "no-header-silent"])
def test_a_table_with_no_header_names_the_flag_that_reads_it(read, refusal, name):
    assert "--no-header" in refusal(INPUTS / f"{name}.csv")
    table = read(INPUTS / f"{name}.csv", no_header=True)
    assert (len(table), [column.name for column in table.features[:2]]) == (4, ["A", "B"])


def test_the_top_row_of_markdown_can_be_data(read):
    assert len(read(MARKDOWN, no_header=True, categorical=("B",))) == 5


def test_a_sideways_table(read, columns):
    table = columns(read(INPUTS / "sideways.md", regression=True, transpose=True))
    assert (table["x"], table["y"][:2]) == (list(range(1, 11)), [Fraction("4.5"), Fraction("4.75")])


@pytest.mark.parametrize(
    ("source", "flags", "parts"),
    [
        (INPUTS / "sideways.md", {}, ["--transpose"]),
        (SIDEWAYS, {}, ["--transpose"]),
        (INPUTS / "two-mixed-columns.csv", {}, ['"5more" in row 5', '"more" in row 4', "--categorical doors,seats"]),
        (BODY, {"columns": ("a,b",)}, ["2 names", "3 columns"]),
        (BODY + "wet,2\n", {"no_header": True}, ["row 5 has only 2"]),
        (PLAIN.replace(",", ":").replace("very ", ""), {}, ["--separator"]),
        (PLAIN, {"separator": "::"}, ["one character"]),
        (INPUTS / "declared-order.arff", {"transpose": True}, ["declares its columns"]),
        (COUNTED.format(1, -2), {"weight": "n"}, ['row 3, column "n"', '"-2"']),
        (COUNTED.format("many", 2), {"weight": "n"}, ['row 2, column "n"', '"many"']),
        (COUNTED.format("1/0", 2), {"weight": "n"}, ['row 2, column "n"']),
        (COUNTED.format(1, ""), {"weight": "n"}, ['row 3, column "n"']),
        (COUNTED.format(0, 0), {"weight": "n"}, ["every count is 0"]),
        (COUNTED.format(1, 2), {"weight": "n", "target": "n"}, ["both --target and --weight"]),
        (COUNTED.format(1, 2), {"class_counts": ("n",)}, ["two or more"]),
        ("x,a,b\np,1,2\n", {"class_counts": ("a,b",), "weight": "a"}, ["either"]),
        ("x,a,b\np,1,2\n", {"class_counts": ("a,b",), "target": "x"}, ["new name"]),
        ("x,a,b\np,1,2\n", {"class_counts": ("a,b",), "regression": True}, ["--weight"]),
    ],
)
def test_a_refusal_names_the_cause_and_the_cure(refusal, source, flags, parts):
    message = refusal(source, **flags)
    assert [part for part in parts if part not in message] == []


def test_a_target_that_is_only_last_draws_a_notice(read):
    assert '"fare" is the target because it is last. --target' in read(INPUTS / "target-first.csv").notices[-1]


def test_a_flag_ends_the_doubt(read):
    assert read(INPUTS / "target-first.csv", target="survived").notices == ()
    assert read(INPUTS / "count-column.csv", target="status", weight="count").notices == ()
    assert read(INPUTS / "count-column.csv", target="status", numeric=("count",)).notices == ()


def test_oranges_types_and_roles(read, columns):
    assert columns(read(INPUTS / "orange-header.tab"))["go"] == ["yes", "yes", "no", "no"]
    text = "go\tcode\tnote\tn\tage\nyes no\td\tstring\tc\tc\nclass\t\tmeta\tweight\t\nyes\t1\tx\t3\t5\nno\t2\ty\t4\t6\n"
    table = read(text)
    assert (columns(table), table.total) == ({"code": ["1", "2"], "age": [5, 6], "go": ["yes", "no"]}, 7)
    assert read(text, target="code").target.name == "code"


def test_categories_that_look_like_oranges_types_are_data(read):
    assert len(read("p,q,y\nd,c,d\nc,c,c\nd,d,c\nc,d,d\n")) == 4


@pytest.mark.parametrize("change", [("", ""), (" ", ","), (" ", "\t"), ('"', "")])
def test_rs_header_has_no_cell_above_the_labels(read, columns, change):
    table = read((INPUTS / "r-write-table.txt").read_text().replace(*change))
    assert (table.labels, list(columns(table))) == (("1", "2", "3"), ["sky", "wind", "go"])


def test_arff_keeps_its_declared_values_beside_those_seen(read):
    table = read(INPUTS / "declared-order.arff")
    assert (table.features[0].declared, table.features[0].categories) == (("p", "q", "r"), ("q", "p"))
    assert (table.target.declared, table.target.categories) == (("yes", "no"), ("no", "yes"))


def test_weights_are_exact_and_a_row_of_none_is_left_out(read, columns):
    table = read("x,y,n\na,yes,24%\nc,?,0\nb,no,0.26\na,no,50/100\n", weight="n")
    assert table.weights.values == (Fraction(6, 25), Fraction(13, 50), Fraction(1, 2))
    assert (table.labels, columns(table)) == (("1", "3", "4"), {"x": list("aba"), "y": ["yes", "no", "no"]})


def test_class_counts_give_a_row_for_each_class_of_a_line(read, columns):
    table = read("class,sex,died,lived\nfirst,m,4,0\ncrew,m,2,3\n", class_counts=("died,lived",))
    assert columns(table) == {
        "class": ["first", "crew", "crew"],
        "sex": list("mmm"),
        "outcome": ["died", "died", "lived"],
    }
    assert (table.weights.values, table.labels) == ((4, 2, 3), ("1 (died)", "2 (died)", "2 (lived)"))


@pytest.mark.parametrize("text", ["wet,2\n", "wet,2,yes\n", "wind,sky\n2,wet\n"])
def test_rows_to_predict_follow_a_table_with_no_header(read, save, text):
    rows = read_rows(save(text, "new.csv"), read(BODY, columns=NAMES), ReadOptions(columns=NAMES), need_target=False)
    assert [column.values for column in rows.features] == [("wet",), (2,)]


def test_a_row_of_units_is_named_as_such(refusal):
    assert "holds units" in refusal("a,b,y\ncm,kg,\n1,2,p\n3,4,q\n5,6,p\n")


@pytest.mark.parametrize(
    ("text", "flags", "cell", "options"),
    [
        ("x,y\n1,a\n--sheet,b\n3,a\n", {}, (3, "x"), ("categorical", "ignore", "missing")),
        (COUNTED.format(1, -2), {"weight": "n"}, (3, "n"), ()),
        (COUNTED.format(1, 2), {"weight": "n", "target": "n"}, (None, "n"), ("target", "weight")),
        (BODY, {}, (1, None), ("no_header", "header")),
    ],
)
def test_a_message_can_point_at_its_cell_and_name_controls(read, text, flags, cell, options):
    with pytest.raises(TutorError) as raised:
        read(text, **flags)
    message = raised.value.args[0]
    parts = told(message, "zh")["parts"]
    assert (message.cell, tuple(dict.fromkeys(parts[1::3]))) == (cell, options)
    assert "".join(parts).count("--") == text.count("--")
