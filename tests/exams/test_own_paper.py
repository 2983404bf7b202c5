"""exam.toml and --ask: each kind against the oracle or a book, and each fault by its key."""

import json
from dataclasses import dataclass
from fractions import Fraction

import pytest

import tutor
from tests.exams.folder import Exam, exam_file, key_answers, read
from tests.exams.students import numeric_questions
from tests.support import DATA, ROOT, run, text_of
from tutor.calculator.settings import Settings
from tutor.exams.paper.supported_settings import check_settings

STUDENTS = DATA / "inputs" / "students.csv"


def made(folder, table, *questions, top="", flags=("-f", "md")):
    return Exam(folder / "exam", exam_file(folder, table, *questions, top=top), *flags)


def earned(exam, id, *typed):
    return [row[id] for row in exam.grade(*({id: text} for text in typed))]


@pytest.mark.parametrize(
    ("name", "ids", "marks"), [("quiz", ["A", "B"], 15), ("homework", ["01"], 37), ("final.zh", ["A", "B"], 100)]
)
def test_the_examples_are_set_and_marked(tmp_path, name, ids, marks):
    tutor.exam(ROOT / "examples" / f"{name}.toml").write(tmp_path, "html,moodle,qti")
    exam = Exam(tmp_path)
    assert [variant["id"] for variant in exam.variants] == ids and (tmp_path / "papers" / f"{ids[-1]}.html").exists()
    assert exam.record["total"] + sum(q["marks"] for q in exam.variants[0]["by_hand"]) == marks
    rows = exam.grade(*({"variant": f"{v['id']} 卷"} | key_answers(v) for v in exam.variants))
    assert {float(row["total"]) for row in rows} == {exam.record["total"]}


def test_ask_sets_those_questions_in_order(tmp_path):
    """Mitchell, section 3.4.2."""
    exam = Exam(tmp_path, "playtennis", "--ask", "gain,impurity,split,tree", "--rounding", "stepwise", "-f", "md")
    gains = {"q1a": "0.246", "q1b": "0.029", "q1c": "0.151", "q1d": "0.048"}
    assert key_answers(exam.variants[0]) == gains | {"q2": "0.940", "q3": "Outlook"}
    assert "Gain}(S, \\text{Wind})" in (paper := (tmp_path / "papers.md").read_text("utf-8")) and "S'" not in paper


def test_at_a_condition_asks_about_those_rows(tmp_path):
    """Mitchell's figure 3.4, and rows that are no node of the tree: 3 of the 7 with high humidity play."""
    exam = made(
        tmp_path,
        "playtennis",
        'asks = "gain", of = ["Humidity", "Temperature"], at = "outlook=sunny"',
        'asks = "impurity", at = "Humidity = High"',
        'asks = "split", at = "Humidity = High and Outlook ≠ Overcast"',
        'asks = "split"',
    )
    assert key_answers(exam.variants[0]) | {"q3": ""} == {
        "q1a": "0.971",
        "q1b": "0.571",
        "q2": "0.985",
        "q3": "",
        "q4": "Outlook",
    }
    assert exam.variants[0]["questions"][3]["rows"] == ["D1", "D2", "D4", "D8", "D14"]
    assert "q1a names a branch" in exam.result.err and "q2 names" not in exam.result.err


def test_cut_points_are_read_as_people_list_them(tmp_path):
    exam = made(tmp_path, STUDENTS, 'asks = "cut-points", marks = 1')
    right, wrong = (
        ["3,5,7,9", "9; 7; 5; 3", "{3, 5, 7 and 9}", "3、5、7、9", "3,0 5,0 7,0 9,0"],
        ["3,5,7", "2,4,6,8,10"],
    )
    assert earned(exam, "q1", *right, *wrong, "halfway") == [*"11111", *"00", ""]


def test_regression(tmp_path):
    """李航, example 8.2: the cut at 6.5 leaves 1.93, with means 6.24 and 8.91."""
    questions = (
        'asks = "remainder"',
        'asks = "split"',
        'asks = "mean", at = "x ≤ 6.5"',
        'asks = "prediction", row = {x = 9}',
    )
    exam = made(tmp_path, "regression-stump", *questions, top="settings = {digits = 2, max_depth = 1}")
    assert key_answers(exam.variants[0]) == {"q1": "1.93", "q2": "x ≤ 6.5", "q3": "6.24", "q4": "8.91"}
    assert earned(exam, "q4", "8.9125", "6.24") == ["1", "0"]


def test_missing_values(tmp_path):
    """周志华, section 4.4.2: rows 8 and 10 go to 清晰 with weight 7/15, beside its 6 good melons and 1 bad."""
    exam = made(
        tmp_path, "watermelon-missing", 'asks = "gain", of = ["色泽", "纹理"]', 'asks = "impurity", at = "纹理 = 清晰"'
    )
    assert key_answers(exam.variants[0]) == {"q1a": "0.252", "q1b": "0.424", "q2": "0.691"}  # H(97/119)
    assert "无缺失值" in (exam.folder / "papers.md").read_text("utf-8")


def test_validation_pruning(tmp_path):
    """周志华, section 4.3.2: from 42.9% to 71.4%, with 凹陷 pruned and 稍凹 kept."""
    questions = [f'asks = "prune", at = "脐部 = {value}", marks = 1' for value in ("凹陷", "稍凹")]
    exam = made(
        tmp_path, "watermelon-pruning", 'asks = "accuracy", of = ["unpruned", "pruned"]', *questions, 'asks = "prune"'
    )
    assert key_answers(exam.variants[0]) == {"q1a": "0.429", "q1b": "0.714", "q2": "是", "q3": "否", "q4": "7"}
    assert earned(exam, "q1b", "5/7", "71.4%", "3/7") == [*"220"]
    assert earned(exam, "q2", "剪枝", "Yes.", "不剪枝", "也许") == [*"110", ""]


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("regression-stump", {"method": "cart", "criterion": "squared-error", "max_depth": 1}),
        ("watermelon-missing", {"method": "id3"}),
        ("playtennis", {"method": "id3", "prune": "post"}),
        ("playtennis", {"method": "id3", "prune": "pre"}),
    ],
)
def test_variants_of_each_topic_against_the_oracle(tmp_path, table, options):
    tutor.exam(table, variants=2, seed=1, rounding="exact", **options).write(tmp_path, "md")
    exam, when = Exam(tmp_path), options.get("prune")
    for variant in exam.variants:
        oracle, root, nodes = exam.oracle(variant, **{name: options[name] for name in options.keys() - {"prune"}})
        assert any("" in row.values() for row in oracle.rows) == ("missing" in table)
        worked = variant | {"questions": [q for q in variant["questions"] if "rows" in q]}
        figures = {q["id"]: getattr(test or node, q["asks"]) for q, node, test in numeric_questions(worked, nodes)}
        if when:
            rows = read(tmp_path / "tables" / f"{variant['id']}.validation.csv")
            accuracy, leaves = (question["id"] for question in variant["questions"][-2:])
            figures[accuracy] = Fraction(oracle.correct(root, rows), len(rows))
            figures[leaves] = sum(not node.children for node in oracle.prune(root, rows, when).walk())
        elif oracle.regression:
            figures["q4"] = oracle.predict(root, variant["questions"][-1]["row"])
        answers = {q["id"]: Fraction(q["answer"]) for q in variant["questions"] if "answer" in q}
        assert answers == {id: oracle.shown(figure) for id, figure in figures.items()}


def test_a_variants_accuracy_is_on_rows_drawn_for_it(tmp_path):
    exam = Exam(tmp_path, "playtennis", "--ask", "accuracy", "--variants", "A,B", "--seed", 2, "-f", "md")
    for variant in exam.variants:
        (oracle, root, _), rows = (
            exam.oracle(variant, method="id3"),
            read(tmp_path / f"tables/{variant['id']}.test.csv"),
        )
        assert 0 < Fraction(key_answers(variant)["q1"]) == oracle.shown(Fraction(oracle.correct(root, rows), 7)) < 1


@pytest.mark.parametrize(
    ("question", "top", "said"),
    [
        ('asks = "gian"', "", 'questions[1].asks: must name a kind of question. Did you mean "gain"'),
        ("marks = 2", "", "questions[1].asks"),
        ('asks = "gain", of = "Jbo"', "", 'questions[1].of: the table has no feature "Jbo"'),
        ('asks = "gain", of = "Jbo"', "variants = 2", 'questions[1].of: the table has no feature "Jbo"'),
        ('asks = "gain", of = "Hours ≤ 50"', "", "questions[1].of"),
        ('asks = "gain", of = []', "", "questions[1].of"),
        ('asks = "gain", mark = 2', "", "questions[1].mark: there is no such key"),
        ('asks = "gain", marks = 0.3', "", "questions[1].marks"),
        ('asks = "gain", marks = "2"', "", "questions[1].marks"),
        ('asks = "gain_ratio"', "", 'questions[1].asks: this needs `criterion = "gain-ratio"`'),
        ('asks = "tree", at = "Job = no"', "", "questions[1].at"),
        ('asks = "split", at = "Job"', "", "questions[1].at"),
        ('asks = "split", at = "Job = maybe"', "", "questions[1].at"),
        ('asks = "split", at = "Job = maybe"', "variants = 2", "questions[1].at"),
        ('asks = "split", at = "Hours > 8"', "", "questions[1].at: these rows make a leaf"),
        ('asks = "split", at = {row = "S99"}', "", "questions[1].at"),
        ('asks = "cut-points", of = "Job"', "", "questions[1].of"),
        ('asks = "prediction", row = {Job = "no"}', "", "questions[1].row"),
        ('asks = "prune"', "", "questions[1].asks"),
        ('asks = "text"', "", "questions[1].text"),
        ("asks = 'text', text = '$\\input{x}$'", "", "questions[1].text"),
        ('marks = 2, parts = [{asks = "tree"}]', "", "questions[1].marks"),
        ('parts = [{asks = "tree"}, {asks = "mean"}]', "", "questions[1].parts[2].asks"),
        ('asks = "tree"', 'variants = ["A", "a"]', ": variants: "),
        ('asks = "tree"', 'variants = ["../A"]', ": variants: "),
        ('asks = "tree"', "variants = 0", ": variants: "),
        ('asks = "tree"', 'method = "id3"', "method: there is no such key. Put it under [settings]"),
        ('asks = "tree"', 'settings = {target = "Nothing"}', "settings.target"),
        ('asks = "tree"', 'settings = {prune = "weka"}', 'settings.prune: `prune = "weka"` is J48'),
        ('asks = "tree"', 'settings = {root = "Jog"}', "settings.root: "),
        ('asks = "impurity"', 'variants = 2\nsettings = {prune = "post"}', "settings.prune: `prune` would change"),
        ('asks = "gain"', "marks = 3\nsettings = {ignore = ['Hours', 'Background']}\nseed = 'x'", ": seed: "),
    ],
)
def test_a_fault_is_named_by_its_key(tmp_path, question, top, said):
    result = run("exam", exam_file(tmp_path, STUDENTS, question, top=top), "-o", tmp_path / "exam")
    assert result.code == 2 and said in result.err.splitlines()[-1] and not (tmp_path / "exam").exists()


def test_a_setting_that_is_added_later_is_refused():
    @dataclass(frozen=True)
    class Later(Settings):
        laplace: bool = False

    check_settings(Later(), {})
    with pytest.raises(tutor.TutorError, match="cannot honour --method new"):
        check_settings(Later(laplace=True), {"method": "new"})


def test_a_flag_overrides_the_file_and_the_files_seed_the_folders(tmp_path):
    Exam(tmp_path, "loan", "--variants", 1, "--seed", 9, "-f", "svg")
    exam = Exam(tmp_path, ROOT / "examples" / "quiz.toml", "--variants", 1, "--title", "Resit", "--force", "-f", "svg")
    assert (exam.record["seed"], exam.record["title"], len(exam.variants)) == (1, "Resit", 1)


def test_her_words_stay_text(tmp_path):
    words = "<script>x</script> *costs* $5 and $10, {{title}}"
    question = f"asks = 'text', text = '{words} $H(Y|X)<1$', answer = '{words} | $|D|$'"
    exam = made(tmp_path, "playtennis", question, top=f"introduction = '{words}'\nfields = ['{words}']", flags=())
    for name, count in ("papers", 3), ("keys", 1):
        html = (exam.folder / f"{name}.html").read_text("utf-8")
        assert text_of(html).count(words) == count and "<script" not in html and "<math" in html


def test_a_paper_states_only_the_conventions_that_apply():
    def paper(table, **options):
        return tutor.exam(table, lang="en", **options).files("md")["papers.md"].decode()

    drawn, entropy = paper("playtennis", variants=1, seed=1), paper("loan", ask="impurity")
    assert not any(words in drawn for words in ("tied vote", "is 0", "cut in two", "weight")) and "largest" in drawn
    assert not any(words in entropy for words in ("largest", "one-hot", "leaf")) and "base 2" in entropy
    assert "tied vote" in paper("loan") and "log" not in paper("loan", method="cart")


@pytest.mark.parametrize("marks", [7, 20, 37, 40, 100])
def test_equal_tasks_carry_equal_marks_at_any_total(marks):
    (variant,) = json.loads(tutor.exam("playtennis", marks=marks).files("svg")["exam.json"])["variants"]
    worth = {q["id"]: q["marks"] for q in variant["questions"] + variant["by_hand"]}
    assert sum(worth.values()) == marks and len(worth) < 14
    assert worth["q2a"] == worth["q2b"] == worth["q2c"] == worth["q2d"] >= worth["q1"] == worth["q4"] >= worth["q6"]
    assert worth["q5"] >= worth["q3"]  # at the root, the gains have been asked for already


def test_a_built_in_table_may_be_named_in_chinese(tmp_path):
    (tmp_path / "exam.toml").write_text('version = 1\ntable = "西瓜数据集2.0"', "utf-8")
    assert tutor.exam(tmp_path / "exam.toml").files("svg")["tables/01.csv"].decode().count("\n") == 1 + 17


def test_drawn_test_rows_are_not_training_rows():
    files = tutor.exam("playtennis", variants=3, seed=7, ask="accuracy").files("svg")
    for id in "01", "02", "03":
        tables = (files[f"tables/{id}{kind}.csv"].decode().splitlines()[1:] for kind in ("", ".test"))
        training, test = ({tuple(line.split(",")[1:-1]) for line in lines} for lines in tables)
        assert len(test) == 7 and not training & test
