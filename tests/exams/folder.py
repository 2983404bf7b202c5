"""An exam folder, read as a lecturer's script would read it."""

import csv
import io
import json

from tests.oracle import Oracle
from tests.support import run


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def name_of(test):
    """An oracle's candidate, spelt as the paper tells students to."""
    if test.multiway:
        return test.feature
    if test.threshold is not None:
        return f"{test.feature} ≤ {float(test.threshold):g}"
    group = test.groups[0]
    return f"{test.feature} ∈ {{{', '.join(group)}}}" if group[1:] else f"{test.feature} = {group[0]}"


def key_answers(variant):
    return {q["id"]: q.get("answer") or q["accepted"][0] for q in variant["questions"]}


def exam_file(folder, table, *questions, top=""):
    """Each question is the inside of a TOML table, such as 'asks = "gain", of = "all"'."""
    folder.mkdir(parents=True, exist_ok=True)
    listed = ", ".join(f"{{ {question} }}" for question in questions)
    text = f"version = 1\ntable = '{table}'\nquestions = [{listed}]\n{top}\n"
    (folder / "exam.toml").write_text(text, "utf-8")
    return folder / "exam.toml"


def in_steps(folder, table, of, *flags, scores=("remainder", "gain")):
    """A paper that asks for every figure on the way to the root's split."""
    asks = [
        'asks = "impurity"',
        *(f'asks = "{score}", of = {of}, marks = {1 + ("gain" not in score)}' for score in scores),
    ]
    ending = ['asks = "split", marks = 2', 'asks = "prediction"', 'asks = "tree"']
    return Exam(folder / "exam", exam_file(folder, table, *asks, *ending), *flags)


class Exam:
    def __init__(self, folder, *args):
        self.folder = folder
        if args:
            self.result = run("exam", *args, "-o", folder)
            assert self.result.code == 0, self.result.err
        self.record = json.loads((folder / "exam.json").read_text("utf-8"))
        self.variants = self.record["variants"]

    def oracle(self, variant, **options):
        """The oracle, its root, and its nodes by their row labels."""
        rows, label = read(self.folder / variant["table"]), self.record["columns"]["id"]
        oracle = Oracle(rows, ignore=[label], **options)
        root = oracle.grow()
        labels = [row[label] if label else str(number) for number, row in enumerate(rows, 1)]
        return oracle, root, {tuple(labels[at] for at, _ in node.part): node for node in root.walk()}

    def grade(self, *rows):
        """Each row is a dict of answers. Unless it says otherwise, it is a new student's on variant 01."""
        sheet = io.StringIO()
        writer = csv.DictWriter(sheet, ["student", "variant", *key_answers(self.variants[0])])
        writer.writeheader()
        writer.writerows({"student": f"s{number}", "variant": "01"} | row for number, row in enumerate(rows))
        self.graded = run("grade", self.folder, "-", "-o", "-", "--lang", "en", input=sheet.getvalue())
        assert self.graded.code == 0, self.graded.err
        return list(csv.DictReader(io.StringIO(self.graded.out.removeprefix("\ufeff"))))
