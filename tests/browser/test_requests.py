"""What the page asks of the package, without a browser."""

import io
import re
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from tests.support import DATA, ROOT
from tutor.browser import answer
from tutor.browser.controls import ROLES
from tutor.document.templates import load
from tutor.exams.questions import KINDS
from tutor.mentions import as_labels
from tutor.messages import SLOT, area, look_up
from tutor.options import ALL, READING, SETTINGS


def ask(task, text="", lang="en", **options):
    return answer(task, {"lang": lang, "table": {"name": "t", "text": text}, "options": options}, lambda *_: None)


def roles(result):
    return {column["name"]: column["role"] for column in result["grid"]["columns"]}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_control_has_a_name_and_no_message_about_a_table_names_a_flag(lang):
    words = area(lang, "help")
    for name in (*READING, *SETTINGS):
        assert words["label"][name]
        assert all(words["choice"][name][choice] for choice in ALL[name].choices)
    assert set(words["choice"]["ask"]) <= set(KINDS)
    flags = set(re.findall(r"--[a-z-]+", str([area(lang, name) for name in ("table", "limits", "options")])))
    assert len(flags) > 20 and [flag for flag in flags if "--" in as_labels(flag, lang)] == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_reworded_message_has_only_slots_that_are_filled(lang):
    def sentences(entries, *path):
        for key, value in entries.items():
            yield from sentences(value, *path, key) if hasattr(value, "items") else [((*path, key), value)]

    for (name, *rest), sentence in sentences(load().wording(lang).sentences["app"]["messages"]):
        usual = look_up(area(lang, name), ".".join(rest))
        assert usual and set(SLOT.findall(str(sentence))) <= set(SLOT.findall(str(usual))), rest


def test_settings_named_together_are_kept_apart():
    assert as_labels("--criterion error --max-depth 1", "en") == "Criterion: Error rate, Greatest depth 1"


def test_a_fault_names_its_cell_and_the_controls_that_cure_it():
    result = ask("read", "x,y\n1,a\n2,b\n3,a\nfour,b\n5,a\n6,b\n")
    fault = result["fault"]
    assert (fault["line"], fault["column"]) == (5, "x") and [5, ("four", "b")] in result["grid"]["rows"]
    assert fault["parts"][1::3][:2] == ["categorical", "ignore"] and "--" not in "".join(fault["parts"])


def test_her_own_text_is_never_taken_for_a_flag():
    fault = ask("read", "x,y\n1,a\n2,b\n3,a\n--target,b\n5,a\n6,b\n")["fault"]
    assert '"--target"' in fault["parts"][0] and "target" not in fault["parts"][1::3]


def test_roles_are_as_read_and_those_of_an_earlier_table_are_dropped():
    text = (DATA / "inputs" / "count-column.csv").read_text("utf-8")
    result = ask("read", text, target="status", weight="count", ignore=["gone"], method="id3")
    assert result["options"] == {"target": "status", "weight": "count", "method": "id3"}
    assert roles(result)["count"] == "weight" and roles(result)["status"] == "target"
    assert set(roles(result).values()) <= set(ROLES)


def test_a_number_typed_in_a_control_is_a_number_or_else_refused_by_the_controls_name():
    table = "x,z,y\np,s,a\nq,s,b\nq,t,a\n"
    assert "depth 1" in ask("solution", table, max_depth="1")["html"]
    assert ask("solution", table, max_depth="one")["fault"]["parts"][1:3] == ["max_depth", "Greatest depth"]


def test_a_flag_in_a_slot_becomes_a_control_too():
    fault = ask("solution", "x,y\np,a\nq,b\n", penalty="1")["fault"]
    assert "Pruning: Pessimistic error" in fault["parts"] and "--" not in "".join(fault["parts"])


def test_a_validation_table_may_have_the_training_tables_name():
    training, validation = "a,y\np,yes\np,yes\nq,no\n", "a,y\np,yes\nq,no\n"
    options = {"method": "id3", "prune": "post", "validation": {"name": "t", "text": validation}}
    assert len(ask("read", training, **options)["grid"]["rows"]) == 3
    assert "0.918" in ask("solution", training, **options)["html"]  # the entropy of 2 and 1


def test_the_page_starts_without_the_packages_that_it_does_not_carry():
    absent = ["click", "filelock", "math_core", "pypdf", "typst"]
    modules = "tutor.browser.marking, tutor.browser.paper, tutor.browser.results"
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); import {modules}"
    started = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert started.returncode == 0, started.stderr


def test_a_doubt_offers_readings_that_end_it():
    table = "a,b,y\n1,1,no\n2,1,yes\n3,1,no\n1,2,no\n2,2,yes\n3,2,no\n"
    fault = ask("read", table, method="id3")["fault"]
    assert "--" not in "".join(fault["parts"]) and len(fault["readings"]) == 2
    for reading in fault["readings"]:
        result = ask("read", table, method="id3", **{reading["option"]: reading["value"]})
        assert roles(result) == {"a": reading["option"], "b": reading["option"], "y": "target"}


def test_every_word_among_numbers_is_marked():
    rows = "".join(f"{n},{n + 0.5},{'ab'[n % 2]}\n" for n in range(9))
    result = ask("read", f"x,z,y\n{rows}four,1,a\n2,lots,b\nfive,2,a\n")
    assert result["grid"]["faulty"] == [[11, "x"], [12, "z"], [13, "x"]]


def test_a_solution_comes_with_the_notices_of_its_table():
    assert ask("solution", "x,y\n1,a\nNA,b\n3,a\n4.5,b\n", method="c45")["notices"][0]["line"] == 3


def test_a_workbooks_sheet_is_named_and_its_header_draws_no_warning():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Held out")):
        for row in (["size", "y"], [1, "a"], [2.5, "b"], [3, "a"]):
            sheet.append(row)
    book.save(data)
    file = {"name": "t.xlsx", "data": data.getvalue(), "sheet": "Held out"}
    result = answer("open_file", {"lang": "en", "file": file}, lambda *_: None)
    assert (result["sheet"], result["notices"]) == ("Held out", [])


@pytest.mark.parametrize(
    ("kind", "text", "figure"),
    [
        ("probabilities", "1/4, 3/4", "0.811"),
        ("formula", "A and B", "0.811"),
        ("values", "A A A B", "0.811"),
        ("splits", "Wind = 6:2, 3:3\nHumidity = 3:4, 6:1", "0.048"),  # Mitchell, section 3.4.1
        ("joint", "Rain,Cloudy,Clear\nYes,1,0\nNo,0,3", "0.811"),
    ],
)
def test_what_entropy_and_logic_take_is_worked(kind, text, figure):
    fields = {"lang": "en", "table": {"name": "t"}, "counted": {"kind": kind, "text": text}, "options": {}}
    assert figure in answer("solution", fields, lambda *_: None)["html"]
    file = answer("save", fields | {"format": "tex-body"}, lambda *_: None)["file"]
    body, style = zipfile.ZipFile(io.BytesIO(file["data"])).namelist()
    assert body.endswith(".body.tex") and style == "tree-tutor.sty"
