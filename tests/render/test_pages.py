"""What a solution says, at each level of detail and at any size."""

import json
import random
import re

import pytest

import tutor
from tests.calculator.tables import table
from tests.support import DATA, text_of


def says(source, **options):
    return " ".join(text_of(tutor.solve(source, **options).to_html(lang="en")).split())


def headings(markdown):
    return [heading.partition(":")[0] for heading in re.findall(r"^#{2,3} (.*)", markdown, re.M)]


def test_the_articles_order():
    assert headings(tutor.solve("loan").to_markdown(lang="en")) == [
        *("The ideas", "Entropy", "Conditional entropy", "Information gain"),
        *("The table", "One-hot encoding", "Sorted values and cut points"),
        *("The root", "婚姻\\_已婚 ≤ 0.5", *(f"婚姻\\_已婚 ≤ 0.5 and 收入(万) {sign} 7.5" for sign in "≤>")),
        "The finished tree",
    ]


def test_a_hand_out_works_one_candidate_and_names_nodes_by_their_paths():
    markdown = tutor.solve("playtennis").to_markdown()
    assert headings(markdown) == ["The table", "The root", "Outlook = Sunny", "Outlook = Rain", "The finished tree"]
    assert markdown.count(r"\mathrm{Gain}") == 1 and not re.search("tie|Logarithms|vote", markdown)
    assert "| Wind | 0.048 | Weak | 2 | 6 | 0.811 |\n|  |  | Strong | 3 | 3 | 1 |" in markdown


def test_the_articles_ties_and_inseparable_rows_are_explained():
    page = says("loan")
    assert page.count("tie exactly") == 2 and "≈0.541" in page and "scikit-learn" in page
    assert re.findall(r"\(rows: (\d, \d)\)\. These rows agree in every feature", page) == ["0, 7", "2, 9"]


def test_a_split_that_never_gains_is_not_excused():
    page = says(table("x,y 1,a 2,a ?,a 3,b 4,b ?,b 5,b"))
    assert "stops at zero gain" in page and "so we go on" not in page


def test_rules_drop_what_other_conditions_imply():
    rows = table("dose,y 2,200 5,500 10,1000 25,2500 100,10000")
    page = says(rows, criterion="squared-error", splits="subsets", categorical="dose")
    assert "If dose = 2, then" in page and "If dose ∉ {2, 10, 25, 100}, then y = 500" in page


def test_counts_can_be_told_from_class_names():
    solution = tutor.solve(table("smoke,ill 1,1 0,1 1,0 1,0 0,0 0,0 0,0 0,0 0,0 0,0"))
    assert "(class 1: 2, class 0: 8," in repr(solution) and "2 of class 1 and 8 of class 0" in solution.to_markdown()


def test_a_weight_is_called_a_weight():
    rows = table("A,B,Y x,1,1.5 y,?,-2.25 ?,3,4 x,4,4 y,5,-0.5 z,?,7")
    page = says(rows, criterion="squared-error", method="id3", max_depth=2)
    assert "weight 12/5" in page and not re.search(r"\d[./]\d+ rows", page)


def test_xor_says_what_was_done_about_zero_gain():
    assert "so we go on" in says(DATA / "inputs" / "xor.csv")
    assert "so the node is not split" in says(DATA / "inputs" / "xor.csv", zero_gain="stop")


def test_unseen_and_missing_values_in_a_prediction():
    rows = table("Outlook,Temperature,Humidity,Wind,PlayTennis Fog,Hot,High,Weak,No ?,Hot,High,Strong,No")
    page = says("playtennis", predict=rows)
    assert "“Fog”, which has no branch here" in page and "“Outlook” is missing" in page and "confusion matrix" in page
    # The root has 9 Yes to 5 No. Of the second row's weight, only Overcast's 4/14 reaches a Yes.
    assert tutor.solve("playtennis", predict=rows).predictions == ("Yes", "No")


def test_levels_of_detail():
    pages = [tutor.solve("loan").to_markdown(lang="en", detail=detail) for detail in ("full", "brief", "answer")]
    found = [[part in page for part in ("### Splitting on", "| Split |", "## The finished tree")] for page in pages]
    assert found == [[True, True, True], [False, True, True], [False, False, True]]


def test_a_page_is_one_offline_file():
    page = tutor.solve("watermelon-pruning").to_html()
    assert (
        not re.search(r'<script|src=|url\((?!"data:)|href="(?!#|data:)', page)
        and "<math" in page
        and 'lang="zh-Hans"' in page
    )
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)


def noisy(rows, columns, missing=0.0):
    rng = random.Random(0)
    return [
        {f"c{k}": "" if rng.random() < missing else rng.randrange(50) for k in range(columns)} | {"y": rng.choice("ab")}
        for _ in range(rows)
    ]


@pytest.mark.full
@pytest.mark.parametrize("rows", [noisy(1000, 4), noisy(60, 199), noisy(300, 4, 0.15)], ids=["long", "wide", "gaps"])
def test_a_large_table_gives_a_small_page_that_says_so(rows):
    page = tutor.solve(rows, id="none").to_html()
    assert len(page.encode()) < 2_000_000 and "This page is abridged" in page and "The full working" in page


def test_the_record_of_an_abridged_page_is_complete():
    rows = noisy(120, 3)
    root = json.loads(tutor.solve(rows, id="none").to_json())["nodes"][0]
    assert len(root["candidates"]) == sum(len({row[f"c{k}"] for row in rows}) - 1 for k in range(3))


def alternating(length):
    return [{"x": 2 * i, "y": "ab"[i % 2]} for i in range(length)]


@pytest.mark.full
def test_a_tree_deeper_than_pythons_stack():
    page = tutor.solve(alternating(1050)).to_markdown(detail="auto")
    assert "1050 leaves and depth 1049" in page


@pytest.mark.parametrize(
    ("work", "cure"),
    [
        (lambda: tutor.solve(alternating(6000)), "max_depth"),
        (lambda: tutor.solve(alternating(400)).to_html(detail="full"), "--detail auto"),
        (
            lambda: tutor.solve([{"w": f"w{i % 40}", "y": "abb"[i % 3]} for i in range(80)], method="cart"),
            "one-vs-rest",
        ),
    ],
)
def test_too_much_is_refused_with_the_flag_that_helps(work, cure):
    with pytest.raises(tutor.TutorError, match=cure):
        work()


def test_no_markup_shows_as_text():
    assert not re.search(
        r"[<\\$]|data-tex", says("watermelon-missing").partition("A decision tree")[2].rpartition("}")[2]
    )
