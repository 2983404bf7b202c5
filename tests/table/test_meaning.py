"""Types, missing values, row labels, the target and the flags."""

from fractions import Fraction

import pytest

from tutor.messages import TutorError
from tutor.table import describe, find_name, split_names


def with_x(cells: str) -> str:
    """A table whose only feature has these cells, parted by bars."""
    return "x\ty\n" + "".join(f"{cell}\t{'pq'[row % 2]}\n" for row, cell in enumerate(cells.split("|")))


def with_first(name: str, cells: str) -> str:
    return f"{name},x,y\n" + "".join(f"{cell},a,{'pq'[row % 2]}\n" for row, cell in enumerate(cells.split()))


@pytest.mark.parametrize(
    ("cells", "decimal", "values"),
    [
        ("6|6.0|+6.|.5|−2|1e3|2.5E-1|007", None, "6 6 6 1/2 -2 1000 1/4 7"),
        ("1,5|3,900", None, "3/2 39/10"),
        ("0,697|0,774", None, "697/1000 774/1000"),
        ("3,900|1,234,567|2.5", None, "3900 1234567 5/2"),
        ("1.234,5|2.000", None, "2469/2 2000"),
        ("1.234.567|2.000", None, "1234567 2000"),
        ("1 200|3'400|5\u202f600", None, "1200 3400 5600"),
        ("1.234|2", None, "1234/1000 2"),
        ("1.234|2", "comma", "1234 2"),
        ("3,900|2", "point", "3900 2"),
        ("3,900|2", "comma", "39/10 2"),
        ("50%|12.5 %|５％|0", None, "1/2 1/8 1/20 0"),
    ],
)
def test_numbers_are_exact(read, cells, decimal, values):
    assert read(with_x(cells), decimal=decimal).features[0].values == tuple(map(Fraction, values.split()))


@pytest.mark.parametrize(
    ("cells", "flags", "message"),
    [
        (
            "950|3,900",
            {},
            'row 3, column "x": the comma in "3,900" could mark decimals or thousands. Give --decimal',
        ),
        ("1,5|2.5", {}, "different decimal marks"),
        ("1,5|2", {"decimal": "point"}, "change --decimal"),
        ("1|2", {"decimal": "dot"}, '--decimal is "point" or "comma"'),
        ("1|1e999999999", {}, 'row 3, column "x": "1e999999999" is beyond the limit'),
        ("1|" + "9" * 51, {}, "beyond the limit"),
        ("1|2|inf", {}, '"inf" is not a number'),
        ("1|2|10²", {}, '"10²" is not a number'),
        ("1|2|1_000", {}, '"1_000" is not a number'),
        ("1|1|1|None", {}, '"None" is not a number'),
        ("50%|30", {}, '"30" has no % sign'),
        ("a|b", {"numeric": ("x",)}, '"a" is not a number'),
    ],
)
def test_what_is_not_plainly_a_number_is_refused(refusal, cells, flags, message):
    assert message in refusal(with_x(cells), **flags)


def test_a_point_is_doubted_where_commas_are_decimal(read, refusal):
    assert 'the point in "1.200"' in refusal("a;b;y\n1.200;1,5;p\n950;2,5;q\n")
    assert "--decimal comma" in read("a;y\n1.200;p\n950;q\n").notices[0]


@pytest.mark.parametrize(
    ("cells", "flags", "values", "notice"),
    [
        ("1||?|2", {}, (1, None, None, 2), ""),
        ("1|NA|n/a|NaN", {}, (1, None, None, None), "read as missing"),
        ("1|-999.0|-|2", {"missing": ("-999,-",)}, (1, None, None, 2), ""),
        ("a|no, sorry|no", {"missing": ("no, sorry",)}, ("a", None, "no"), ""),
        ("1|many|1|many", {}, ("1", "many", "1", "many"), ""),
        ("6|6.0|06|6", {"categorical": ("x",)}, ("6", "6", "06", "6"), '"6.0" as "6"'),
        ("caf\xe9|cafe\u0301|cafe", {}, ("café", "café", "cafe"), ""),
        ("TRUE|true|FALSE", {}, ("TRUE", "TRUE", "FALSE"), "merged"),
        ("hot|hot.|hot", {}, ("hot", "hot.", "hot"), '"hot." is kept apart'),
        ("a|#REF!|a", {}, ("a", "#REF!", "a"), "#REF! is read as a category"),
        ("125K|100K|70K|95K", {}, ("125K", "100K", "70K", "95K"), "move the unit"),
        ("50%|100%", {}, (Fraction(1, 2), 1), "50% is 0.5"),
    ],
)
def test_values_and_their_notices(read, cells, flags, values, notice):
    table = read(with_x(cells), **flags)
    assert table.features[0].values == values
    assert notice in table.notices[0] if notice else not table.notices


@pytest.mark.parametrize(
    "name",
    ["id", "RID", "Tid", "PassengerId", "customer_id", "No.", "#", "序号", "样本编号", "", "Unnamed: 0"],
)
def test_a_usual_name_makes_labels_of_numbers(read, name):
    table = read(with_first(name, "0001 7 3"))
    assert (table.label_column, table.labels) == (name, ("0001", "7", "3"))


@pytest.mark.parametrize(
    ("name", "cells", "is_label", "warned"),
    [
        ("Animal", "cat dog emu", True, False),
        ("Example", "1 2 3", True, False),
        ("Number", "4 9 2", False, False),
        ("Humid", "4 9 2", False, False),
        ("NO", "0.4 0.9 0.2", False, False),
        ("Animal", "cat dog Cat", False, True),
        ("Animal", "cat dog ?", False, False),
        ("id", "1 2 2", False, True),
        ("Income", "125K 100K 70K 95K", False, True),
    ],
)
def test_which_leading_columns_are_labels(read, name, cells, is_label, warned):
    table = read(with_first(name, cells))
    assert (table.label_column == name, bool(table.notices)) == (is_label, is_label or warned)


def test_the_only_feature_is_never_labels(read):
    table = read("id,y\n1,p\n2,q\n3,p\n")
    assert (table.label_column, table.features[0].values, table.notices) == (None, (1, 2, 3), ())


def test_labels_may_stand_anywhere_and_beat_an_exported_index(read, columns):
    table = read(",x,ID,y\n0,a,7,p\n1,a,9,q\n")
    assert (table.labels, list(columns(table))) == (("7", "9"), ["x", "y"])


def test_a_column_with_no_values_is_left_out(read, columns):
    table = read("a,b,y\n,1,p\n?,2,q\n")
    assert (list(columns(table)), table.notices) == (
        ["b", "y"],
        ('Columns with no values are left out: "a".',),
    )


def test_the_default_target_is_the_last_column_that_has_no_other_role(read):
    text = "x,y,key,Notes\na,p,1,fine\na,q,2,fine\n"
    assert read(text, id="key", ignore=("notes",)).target.name == "y"


def test_numbered_classes_are_text(read):
    assert read("x,y\na,1\nb,1.0\na,0\n").target.values == ("1", "1", "0")


def test_a_continuous_target_points_to_regression(read, refusal):
    text = "x,y\na,25\nb,30\na,46\nb,45\n"
    assert "--criterion squared-error" in refusal(text)
    assert read(text, regression=True).target.values == (25, 30, 46, 45)
    assert read(text, categorical=("y",)).target.values == ("25", "30", "46", "45")


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("sky,play\na,p\nb,q", {"target": "paly"}, 'no column "paly". Did you mean "play"?'),
        ("sky,play\na,p\nb,q", {"ignore": ("zzz",)}, 'It has "sky", "play".'),
        ("x,y\na,p\nb,q", {"ignore": ("x",)}, "no feature"),
        ("x,y\na,p\nb,q", {"target": "y", "ignore": ("y",)}, "both --target and --ignore"),
        ("x,y\na,p\nb,q", {"regression": True}, 'row 2, column "y": "p" is not a number'),
        ("x,y\na,1\nb,2", {"numeric": ("y",)}, "squared-error"),
        ("x,y\na,1\nb,NA", {}, 'row 3, column "y": the target is missing'),
        ("x,z,y\na,p,\nb,q,", {}, 'the target "y" has no values'),
        ("k,x,y\na,1,p\na,2,q", {"id": "k"}, 'row 3, column "k": "a" also labels row 2'),
    ],
)
def test_roles_that_cannot_work_are_refused(refusal, text, flags, message):
    assert message in refusal(text, **flags)


def test_names_are_split_at_commas_unless_a_column_has_them():
    names = ["size, cm", "size", "b"]
    assert split_names(["size, cm", "b, size，c", "b,size, cm,"], names) == [
        *("size, cm", "b", "size", "c"),
        *("b", "size, cm"),
    ]


def test_a_typed_name_may_differ_in_case_and_width_if_only_one_fits():
    assert find_name(" 收入（万）", ["收入(万)"], "--prefer") == "收入(万)"
    assert find_name("X", ["x", "X"], "--prefer") == "X"
    with pytest.raises(TutorError, match="--prefer"):
        find_name("ab", ["Ab", "AB"], "--prefer")


def test_the_description_gives_roles_and_types(read):
    assert describe(read("id,sky,wind,play\n1,a,?,p\n2,a,4,q\n")) == (
        "2 rows. Target: play (2 classes). Row labels: id. Categorical: sky. Numeric: wind (1 missing)."
        " Change with --target or --id."
    )


def test_the_description_of_a_wide_table_is_short(read):
    assert len(describe(read([{f"column {index}": 1 for index in range(200)}], target="column 0"))) < 300
