"""A file that may mean two tables stops the run, and each reading that the error offers reads it."""

import csv
from fractions import Fraction

import pytest

import tutor
from tests.table.test_inputs import INPUTS
from tutor.examples import EXAMPLES
from tutor.messages import TutorError, translated
from tutor.table import read_cells

CODED = "a,b,c,y\n1,1,1,no\n2,1,2,yes\n3,1,1,no\n1,2,2,no\n2,2,1,yes\n3,2,2,no\n"
GENES = "Genotype,Sex,Colour\nAA,m,red\nAa,f,pink\naa,m,white\nAA,f,red\nAa,m,pink\naa,f,white\n"
DECKS = "{},Deck,Age,Saved,Freq\n1,a,young,no,0\n2,b,young,no,4\n3,a,old,no,6\n4,b,old,no,9\n5,a,young,yes,5\n"
WIDE = "".join(",".join([*(str(n * k % 7 + 2) for k in range(16)), "pq"[n % 2]]) + "\n" for n in range(9))
"""Its lettered columns include N and P."""

DOUBTS = {
    "class first": ("class,cap,site\nok,x,wood\nbad,x,lawn\nok,b,lawn\n", "--target class|--target site"),
    "类别 first": ("类别,色,地\n好,青,南\n坏,青,北\n好,白,北\n", "--target 类别|--target 地"),
    "y first": ("y,a,b\np,u,m\nq,u,n\np,v,n\n", "--target y|--target b"),
    "remarks": ("sky,go on,Notes\nsun,yes,fine\nrain,no,late\nsun,yes,fine\n", '--target "go on"|--target Notes'),
    "one class": ("sky,go,by\nsun,yes,me\nrain,no,me\nsun,yes,me\n", "--target go|--target by"),
    "a class each": ("a,go,who\n" + "".join(f"u,{'pq'[n % 2]},w{n}\n" for n in range(5)), "--target go|--target who"),
    "codes": (CODED, "--categorical all|--numeric all"),
    "counts": ("x,count,go\na,3,yes\nb,5,no\na,2,no\n", "--weight count|--numeric count"),
    "counts last": ("x,go,n\na,yes,2\nb,no,3\na,no,2\n", "--weight n|--target n"),
    "class counts": ("Plan,bad,good\nnone,4,2\nhalf,1,1\nfull,4,2\n", "--class-counts bad,good|--target good"),
    "no header": ("5.1,3.5,rare\n4.9,3.0,a\n4.7,3.2,a\n4.7,3.1,b\n", "--no-header|--header"),
    "numbered header": ("0,1,2\n5.5,7,1\n6,7,0\n8,9,1\n", "--no-header|--header"),
    "title": ("Weather, Oslo\n\nsky,play\nhot,no\nwet,yes\n", "--header"),
    "sideways": ("Day,D1,D2,D3,D4\nSky,sun,sun,rain,rain\nGo,yes,yes,no,no\n", "--transpose|--no-transpose"),
    "separator": ("size,cm;y\nbig,old;p\nsmall,new;q\nbig,new;p\n", '--separator ";"|--separator ,'),
    "case": (GENES, "--keep-case|--merge-case"),
    "row numbers": ("Day,sky,go\n1,sun,yes\n2,rain,no\n3,sun,yes\n", "--id Day|--numeric Day"),
}


def stopped(table, **options):
    with pytest.raises(TutorError) as caught:
        tutor.solve(table, **options)
    return caught.value


@pytest.mark.parametrize("name", DOUBTS)
def test_each_reading_of_a_doubt_ends_it(save, name):
    text, flags = DOUBTS[name]
    error = stopped(path := save(text), method="id3")
    for lang in ("en", "zh"):
        lines = translated(error, lang).splitlines()[1:]
        assert [line[line.index("--") :] for line in lines] == flags.split("|")
    records = {tutor.solve(path, method="id3", **{r.option: r.value}).to_json() for r in error.readings}
    assert len(records) == len(error.readings)


def test_the_readings_give_the_gains_worked_by_hand(save):
    # Both features part the classes perfectly, so that each gains the whole entropy: H(1/3, 2/3) and log2 3.
    assert "0.918" in tutor.solve(save(CODED), book="mitchell", categorical="all").to_markdown()
    assert "aa → white" in repr(tutor.solve(save(GENES), book="mitchell", keep_case=True))
    assert "Genotype" not in repr(tutor.solve(save(GENES), book="mitchell", merge_case=True))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CODED, {"method": "cart"}),
        (CODED.replace("3,", "1,"), {"method": "id3"}),
        (CODED.replace("3,2,2", "3.5,2,2"), {"method": "id3"}),
        (GENES.replace("\nAA,f", "\nB,f").replace("\naa,f", "\nB,f"), {}),
        ("p,q,out\n0,0,F\n0,1,T\n1,0,T\n1,1,T\n", {}),
        ("x,y,go\n1,2,p\n5,3,q\n2,2,q\n", {}),
        ("A,B,Y\nu,v,Y\nu,w,N\nt,v,Y\n", {}),
        ("who,a,b,c,d,go\nAl,1,u,2,v,p\nBo,3,w,4,x,q\n", {}),
        ("x,y\n\n0,1\n1,1\n2,-1\n", {}),
        (WIDE, {"no_header": True}),
    ],
)
def test_a_near_miss_raises_no_doubt(save, text, options):
    assert tutor.solve(save(text), **options).root.children


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_example_raises_a_doubt_even_as_a_file(name):
    example = EXAMPLES[name]
    options = {key: value for key, value in example.options.items() if key != "id"}
    assert tutor.solve(name, method="id3").root
    assert tutor.solve(example.path, **options).root


def test_all_leaves_the_target_the_labels_and_named_columns_alone(read, columns):
    table = read("id,a,b,y\n7,1,5,2.5\n9,2,6,3.5\n", regression=True, categorical=("all",), numeric=("b",))
    assert (table.labels, columns(table)) == (("7", "9"), {"a": ["1", "2"], "b": [5, 6], "y": [2.5, 3.5]})
    assert columns(read("all,b,y\n4,5,p\n2,6,q\n", categorical=("all",)))["b"] == [5, 6]


def test_opposite_options_are_refused_together(save):
    assert "contradict" in str(stopped(save(GENES), keep_case=True, merge_case=True))
    assert "contradict" in str(stopped(save(CODED), categorical="all", numeric="all"))


@pytest.mark.parametrize("name", ["rownames", "Row", "id"])
def test_row_numbers_are_found_before_rows_of_weight_0_are_dropped(read, name):
    table = read(DECKS.format(name), weight="Freq")
    assert (table.labels, [column.name for column in table.features]) == (tuple("2345"), ["Deck", "Age"])


def test_row_numbers_of_a_counted_table_raise_the_doubt(save):
    assert [r.option for r in stopped(save(DECKS.format("Line")), weight="Freq").readings] == ["id", "numeric"]


@pytest.mark.parametrize("last", ["Total,4,1.75,", "合计,4,1.75,", ",4,1.75,", "Total,,1.75,-"])
def test_a_row_of_totals_is_left_out(read, columns, last):
    table = read(f"name,a,b,y\nAnn,1,0.5,p\nBob,3,1.25,q\n{last}\n")
    assert columns(table) == {"a": [1, 3], "b": [Fraction(1, 2), Fraction(5, 4)], "y": ["p", "q"]}
    assert "row 4 holds the totals" in table.notices[0]


@pytest.mark.parametrize("last", ["Total,5,1", "Cy,4,1", "Total,4,2"])
def test_a_row_that_is_no_total_stays(read, last):
    assert len(read(f"name,a,y\nAnn,1,1\nBob,3,0\n{last}\n")) == 3


def test_an_arff_list_may_run_over_lines(read):
    table = read("@relation r\n@attribute a\n  {p,\n q, % both\n r}\n@attribute y {yes,\nno}\n@data\np,yes\nq,no\n")
    assert (table.features[0].declared, table.target.declared) == (("p", "q", "r"), ("yes", "no"))


@pytest.mark.parametrize(
    "text",
    [
        "[['sun',1.5,'no'],\n['rain',2,'yes'],\n['rain',None,'yes']]",
        "dataSet = [  # the weather\n    ['sun', 1.5, 'no'],\n    ['rain', 2, 'yes'],\n    ['rain', None, 'yes'],\n]\n",
        "['sun', 1.5, 'no']\n['rain', 2, 'yes']\n['rain', '?', 'yes']\n",
        '[("sun", 1.5, "no"), ("rain", 2, "yes"), ("rain", "", "yes")]',
    ],
)
def test_rows_written_as_python_lists(read, columns, text):
    expected = {"A": ["sun", "rain", "rain"], "B": [Fraction(3, 2), 2, None], "C": ["no", "yes", "yes"]}
    assert columns(read(text, no_header=True)) == expected


@pytest.mark.parametrize("text", ["[['a', print(1)],\n['b', 2]]", "[['a', 1],\n['b', 2]", "[['a', [1]], ['b', 2]]"])
def test_other_python_is_refused_and_not_run(refusal, capsys, text):
    assert "row 1: this is not a list of rows" in refusal(text, no_header=True)
    assert not capsys.readouterr().out


def is_header(cells):
    return "student" in cells


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("swallowed", [1, 2])
@pytest.mark.parametrize("column", range(4))
def test_stray_quotes_that_swallow_rows_are_refused_in_any_column(save, column, swallowed, separator):
    rows = [["student", "variant", "q1", "tree"], ["Al", "1", "0.9", '"Sky = sun: yes\nSky = rain: no"']]
    rows += [[name, "1", "0.5", "Sky = sun: no"] for name in ("Bo", "Cy", "Di", "Ed")]
    rows[2][column] = '"' + rows[2][column]
    rows[2 + swallowed][column] += '"'
    with pytest.raises(TutorError, match="line 4: a quote"):
        read_cells(save("".join(separator.join(row) + "\n" for row in rows)), form=is_header)


@pytest.mark.parametrize(
    "tree",
    [
        "Sky in {sun, rain, fog, hail}: yes\nSky not in {sun, rain, fog, hail}: no",
        "Sky\n\tsun\n\t\t\tyes\n\train: no",
        "{'Sky': {'sun': 'no',\n 'rain': 'yes', 'fog': 'no', 'hail': 'no', 'snow': 'no'}}",
        "if Sky = sun, Wind = weak, Air = dry, then yes\nif Sky = rain, Wind = weak, Air = dry, then no",
    ],
)
@pytest.mark.parametrize("separator", ",\t")
def test_a_tree_of_several_lines_is_one_cell(tmp_path, tree, separator):
    with (tmp_path / "s.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([["student", "tree", "q2"], ["Al", tree, "1"], ["Bo", "", "2"]])
    grid = read_cells(tmp_path / "s.csv", form=is_header)
    assert (grid.rows[0][1].typed, grid.lines, grid.notices) == (tree, (2, 3), ())


def test_a_sideways_table_with_numbers_for_names():
    assert [r.option for r in stopped(INPUTS / "sideways.md").readings][:2] == ["transpose", "no_transpose"]
