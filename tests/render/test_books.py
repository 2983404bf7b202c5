"""Each book's method, rounding, symbols and terms. The figures are those that the books print."""

import json
import re

import pytest

import tutor
from tests.calculator.tables import table
from tests.support import DATA, run

BOOKS = DATA / "textbooks"


@pytest.mark.parametrize(
    ("name", "book", "parts"),
    [
        ("watermelon-2", "zhou", [r"\mathrm{Ent}(D^{1})", r"\mathrm{Gain}(D, \text{色泽})", "| 属性 |", "0.381"]),
        ("watermelon-3", "zhou", ["| 划分点 |", "**0.262**"]),
        ("watermelon-missing", "zhou", [r"\mathrm{Ent}(\tilde{D})", "| 色泽 | 0.252 | 14/17 | 0.985 |"]),
        ("loan-application", "li", ["g(D, A_{1})", "经验条件熵", "分别以 *A*₁", "| 0.083 |"]),
        ("playtennis", "mitchell", [r"\mathrm{Entropy}(S_{\text{Sunny}})", "0.246", "| Humidity | 0.151 |"]),
        ("buys-computer", "han", [r"\mathrm{Info}_{\text{age}}(D)", r"\mathrm{Gain}(\text{age})", "0.246"]),
        ("restaurant", "aima", ["B(6/12)", r"\mathrm{Remainder}(\text{Pat})", "0.541"]),
        ("weather-nominal", "witten", [r"\mathrm{info}([3, 2], [0, 4], [2, 3])", "0.247"]),
        ("playtennis", "tan", [r"\text{weighted Gini}", "smallest weighted Gini index"]),
    ],
)
def test_a_books_page(name, book, parts):
    markdown = tutor.solve(BOOKS / name / "data.csv", book=book).to_markdown()
    assert [part for part in parts if part not in markdown] == []


def test_gini_is_the_index_to_minimise_except_in_han():
    li = tutor.solve("loan-application", book="li", method="cart").to_markdown()
    assert re.search(r"\*\*有自己的房子 = .\*\* \| \*\*0.267\*\*", li) and "基尼指数最小" in li and "下降" not in li
    assert "largest Gini decrease" in tutor.solve("buys-computer", method="cart").to_markdown()


def test_flags_override_a_book_and_an_example_keeps_its_record():
    def settings(**options):
        found = json.loads(tutor.solve("loan", **options).to_json())["settings"]
        return found["method"], found["rounding"]

    assert [settings(), settings(book="li"), settings(book="li", rounding="exact", method="c45")] == [
        ("onehot", "exact"),
        ("id3", "totals"),
        ("c45", "exact"),
    ]


def test_the_ideas_come_with_the_article_and_with_full_detail():
    cases = [("loan", ""), ("loan", "--no-ideas"), ("playtennis", ""), ("playtennis", "--ideas")]
    cases += [("playtennis", "--detail full"), ("playtennis", "--book article")]
    pages = [run("solve", name, *flags.split(), "--lang", "en", "-o", "-").out for name, flags in cases]
    assert ["## The ideas" in page for page in pages] == [True, False, False, True, True, True]


def test_encoding_only_by_default_gets_a_notice():
    def notices(**options):
        return " ".join(tutor.solve(table("x,y p,a q,b p,a"), **options).notices)

    assert "`book`" in notices() and 'method="id3"' in notices() and notices(method="onehot") == ""


def test_an_awkward_name_gets_one_symbol_and_no_symbol_looks_like_a_label():
    rows = table("Day,a_b,n,y D1,p,1,u D2,p,2,v D3,q,1,v D4,q,2,v D5,q,1,v D6,p,1,u")
    markdown = tutor.solve(rows, method="id3", numeric="n").to_markdown(detail="full", ideas=False)
    assert "We write *A*₁ for “a\\_b”" in markdown and r"\mathrm{Gain}(D, A_{1})" in markdown
    assert "D^{(1)}" in markdown and not re.search(r"D_\{?\d", markdown)


def test_a_course_adds_its_own_book(tmp_path):
    (tmp_path / "books").mkdir()
    mine = tmp_path / "books" / "mine.toml"
    mine.write_text("[settings]\nmethod = 'id3'\n[symbols.entropy]\ngain = 'IG({{test}})'\n[terms.en]\nscore = 'IG'")
    page = run("solve", "loan", "--book", "mine", "--templates", tmp_path, "--lang", "en", "-o", "-").out
    assert r"IG(\text{婚姻})" in page and "largest IG" in page
    for text, cause in ("[symbols]\nsett = 'S'", "symbols.sett"), ("settings.method = 'x'", "--method"), ("=", "TOML"):
        mine.write_text(text)
        assert cause in run("solve", "loan", "--book", "mine", "--templates", tmp_path, "-o", "-").err
    assert "mitchell" in run("solve", "loan", "--book", "mine", "-o", "-").err


def test_the_watermelons_go_by_their_chinese_names():
    assert tutor.solve("西瓜数据集2.0").to_json() == tutor.solve("watermelon-2").to_json()


def page(*args):
    return run("solve", *args, "-o", "-").out


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("playtennis", "Take the attribute “Wind” first."),
        ("playtennis --work humidity", "Take the attribute “Humidity” first."),
        ("watermelon-3", "以划分“密度 ≤ 0.3815”为例。"),
        ("watermelon-2", "“色泽”的信息增益为 0.109。"),  # 周志华, page 77
        ("watermelon-2", "|  |  | 乌黑 | 4 | 2 | 0.918 |"),
        ("watermelon-2", "（样本 11、12、16）"),
        ("watermelon-missing", r"\frac{97}{119}"),
        ("watermelon-missing", "8（权重 1/5）"),
        ("watermelon-missing", r"\rho = 14/17"),
        ("watermelon-pruning -f html", ">3/7 → 4/7<"),  # 周志华, figure 4.7
        ("watermelon-pruning --prune pre", "| 划分后 | 划分前 |"),
        ("loan-application --method cart", "有自己的房子 = 是（样本"),
    ],
)
def test_a_page_says_it_as_its_book_does(args, said):
    assert said in page(*args.split())


def test_the_column_to_work_must_be_a_feature():
    assert "Wind" in run("solve", "playtennis", "--work", "Wnd").err


def test_lis_example_takes_the_largest_ratio():
    assert "平均" not in page("loan-application", "--method", "c45")
    assert "平均" in page("loan-application", "--method", "c45", "--average-gain")
