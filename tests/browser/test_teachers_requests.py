"""The Exam and Mark tabs without a browser. The command is the reference for both."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.support import DATA, ROOT, run
from tutor.browser import answer

NO_TABLE = {"table": {"name": "table", "text": ""}, "options": {}}
CLASS = "Student ID,Name,Class\n0071,Ada Okafor,Mon\n0072,Sam Lee,Mon\n0073,Sam Lee,Fri\n0074,Ines Costa,Fri\n"
ANSWERS = """Student ID,Name,Class,Paper,1,2,3
0071,Ada Okafor,Mon,A,✓,✓,4
0072,Sam Lee,Mon,B,0.652,✓,2.5
0073,Sam Lee,Fri,A,smudged,✗,1
0074,Ines Costa,Fri,B,,,
"""
MARKS = "Student ID,1,comment\n0073,1.5,See me\n0072,1,\n"


def ask(task, **fields):
    return answer(task, {"lang": "en", **fields}, lambda *_: None)


def file(name, data):
    return {"name": name, "data": data.encode() if isinstance(data, str) else data}


def said(message):
    return "".join(part for at, part in enumerate(message["parts"]) if at % 3 != 1)


def unzipped(download):
    return zipfile.ZipFile(io.BytesIO(download["data"]))


@pytest.mark.parametrize("name", ["homework.toml", "final.zh.toml"])
def test_a_paper_that_is_opened_and_saved_sets_the_same_exam(name, tmp_path):
    files = [ROOT / "examples" / name, *(ROOT / "examples").glob("*.csv")]
    opened = ask("open_paper", opened=[file(path.name, path.read_bytes()) for path in files])
    fields = NO_TABLE | {"paper": opened["paper"], "files": opened["files"], "lang": "en" if "zh" in name else "zh"}
    assert run("exam", files[0], "-o", tmp_path / "own").code == 0
    key = json.loads((tmp_path / "own" / "exam.json").read_bytes())
    assert json.loads(unzipped(ask("exam", **fields, formats=[])["folder"]).read("exam.json")) == key
    again = ask("open_paper", opened=[ask("save_paper", **fields)["file"]])
    assert again["paper"] == opened["paper"]


def test_a_fault_in_a_paper_names_its_question_and_its_field():
    paper = {"sections": [{"table": "playtennis", "questions": [{"asks": "split"}, {"asks": "gain", "of": "Wnd"}]}]}
    fault = ask("preview", **NO_TABLE, paper=paper, files={})["fault"]
    assert fault["key"] == "sections[1].questions[2].of" and said(fault).startswith("Section 1, question 2: ")
    paper["sections"][0]["questions"][1] = {"asks": "true-false", "text": "A gain can be negative."}
    drawn = ask("preview", **NO_TABLE, paper=paper | {"variants": 2}, files={})
    assert drawn["fault"]["key"] == "sections[1].questions[2].answer"


@pytest.fixture(scope="module")
def quiz():
    questions = [{"asks": asks} for asks in ("impurity", "split", "tree")]
    paper = {"variants": ["A", "B"], "seed": 1, "roster": "class.csv"}
    paper["sections"] = [{"table": "playtennis", "questions": questions}]
    fields = NO_TABLE | {"paper": paper, "files": {"class.csv": CLASS.encode()}}
    return fields, ask("exam", **fields, formats=[])


def test_another_format_is_of_the_exam_that_was_set(quiz):
    fields, made = quiz
    assert ask("save_exam", **fields, questions=made["questions"], format="moodle")["file"]["name"] == "moodle.xml"
    other = fields | {"paper": fields["paper"] | {"seed": 2}}
    assert "other papers" in said(ask("save_exam", **other, questions=made["questions"], format="moodle")["fault"])


@pytest.mark.parametrize("given", [["answers"], ["answers", "marks", "roster"], ["marks"]])
def test_files_are_told_apart_and_marked_as_the_command_does(quiz, given, tmp_path):
    texts = {"answers": ANSWERS, "marks": MARKS, "roster": CLASS}
    files = [*(file(f"{n}.csv", texts[role]) for n, role in enumerate(given)), quiz[1]["folder"]]
    for each in files:
        (tmp_path / each["name"]).write_bytes(each["data"])
    flags = [f"{n}.csv" if role == "answers" else f"--{role}={n}.csv" for n, role in enumerate(given)]
    assert run("grade", files[-1]["name"], *flags, "-o", "own.csv", cwd=tmp_path).code == 0
    work = ask("open_marking", opened=files)["work"]
    work = ask("open_marking", opened=[ask("save_marks", work=work, format="work")["file"]])["work"]
    assert ask("save_marks", work=work, format="csv")["file"]["data"] == (tmp_path / "own.csv").read_bytes()


def test_a_mark_of_hers_settles_a_flag_and_one_too_high_is_refused_with_the_key_still_there(quiz):
    work = ask("open_marking", opened=[quiz[1]["folder"], file("a.csv", ANSWERS)])["work"]
    assert ask("mark", work=work)["rows"]["4"]["status"] == "review"
    work["sheet"]["rows"][2]["marks"]["q1"] = "1"
    row = ask("mark", work=work)["rows"]["4"]
    assert (row["status"], row["total"]) == ("", 2)  # and 1 for the tree
    work["sheet"]["rows"][2]["marks"]["q1"] = "99"
    result = ask("mark", work=work, with_key=True)
    assert "99" in said(result["fault"]) and len(result["key"]["variants"]) == 2


def test_what_a_student_typed_in_moodle_is_never_a_tick_and_her_mark_can_be_changed(quiz):
    first = json.loads(unzipped(quiz[1]["folder"]).read("exam.json"))["variants"][0]["questions"][0]
    export = "Last name,First name,Email address,State,Grade/10.00,Question 1,Response 1\n"
    for name, typed in (("Ada", first["answer"]), ("Bo", "ok")):
        export += f"Lee,{name},{name}@example.org,Finished,1,[A] The table,part 1: {typed}; part 2: \n"
    work = ask("open_marking", opened=[quiz[1]["folder"], file("responses.csv", export)])["work"]
    assert [row["total"] for row in ask("mark", work=work)["rows"].values()] == [first["marks"], 0]
    work["sheet"]["rows"][1]["marks"] |= {"q1": "1", "q3": "2"}
    assert [row["total"] for row in ask("mark", work=work)["rows"].values()] == [first["marks"], 3]


def test_saved_marking_of_version_1_opens():
    work = ask("open_marking", opened=[file("saved.zip", (DATA / "stored" / "marking-1.zip").read_bytes())])["work"]
    (row,) = ask("save_marks", work=work, format="csv")["file"]["data"].decode().splitlines()[1:]
    assert row.startswith("Ada,") and "See me" in row
    assert ask("mark", work=work)["rows"]["2"]["earned"]["q1"] == 0.5


def test_a_mark_for_all_the_parts_of_a_question_is_one_box(tmp_path):
    (tmp_path / "e.toml").write_text('version = 1\ntable = "playtennis"\nquestions = [{ asks = "gain", of = "all" }]')
    assert run("exam", "e.toml", "-o", "exam", cwd=tmp_path).code == 0
    exam = Path(shutil.make_archive(tmp_path / "exam", "zip", tmp_path, "exam"))
    opened = [file("exam.zip", exam.read_bytes()), file("m.csv", "Name,1\nAda,10.5\nBo,deferred\n")]
    work = ask("open_marking", opened=opened)["work"]
    result = ask("mark", work=work, with_key=True)
    assert [(q["label"], q["marks"]) for q in result["key"]["variants"][0]["questions"]] == [("1", 12)]
    assert result["rows"]["2"]["total"] == 10.5
    book = zipfile.ZipFile(io.BytesIO(ask("save_marks", work=work, format="xlsx")["file"]["data"]))
    assert b">deferred<" in book.read("xl/sharedStrings.xml")


def test_the_workbook_opens_again_as_her_marks_and_accepting_settles_a_repeated_row(quiz):
    twice = file("a.csv", ANSWERS + "0071,Ada Okafor,Mon,A,✓,✓,3\n")
    work = ask("open_marking", opened=[quiz[1]["folder"], twice])["work"]
    work["sheet"]["rows"][0]["accepted"] = ask("mark", work=work)["rows"]["2"]["earned"]
    work["sheet"]["rows"][1]["marks"]["q1"] = "1.5"
    rows = ask("mark", work=work)["rows"]
    assert [rows[line]["status"] for line in "23456"] == ["", "", "review", "absent", "review"]
    book = ask("save_marks", work=work, format="xlsx")["file"]
    again = ask("open_marking", opened=[book, twice, quiz[1]["folder"]])["work"]
    assert ask("mark", work=again)["rows"] == rows
