"""Set an exam of 300 variants in a folder, and write the answer sheets of simulated classes beside it."""

import csv
import json
import sys
from pathlib import Path
from random import Random
from typing import Any

import tutor

VARIANTS = 300


def answer(question: dict[str, Any], habit: str, random: Random) -> str:
    if habit == "invents" or random.random() < 0.1:
        if "answer" in question:
            return f"{random.random():.3f}"
        return str(random.choice(question.get("classes") or [option["text"] for option in question["options"]]))
    wrong = {each["mistake"]: each["answer"] for each in question.get("mistakes", [])}
    return str(wrong.get(habit) or question.get("answer") or question["accepted"][0])


def write_sheets(folder: Path, count: int, one_name: bool = False) -> None:
    """One student in six invents her figures and one copies them, which are the slowest sheets to mark."""
    variants, random = json.loads((folder / "exam.json").read_text("utf-8"))["variants"], Random(1)
    with (folder / f"{'namesakes' if one_name else 'sheets'}-{count}.csv").open(
        "w", encoding="utf-8", newline=""
    ) as file:
        sheet = csv.writer(file)
        sheet.writerow(["student", "variant", *(q["id"] for q in variants[0]["questions"] + variants[0]["by_hand"])])
        for number in range(count):
            habit = random.choice(["careful", "careful", "natural-log", "unweighted", "invents", "copies"])
            own, source = (variants[(number + shift) % len(variants)] for shift in (0, habit == "copies"))
            answers = (answer(question, habit, random) for question in source["questions"])
            sheet.writerow(
                ["Student" if one_name else f"Student {number + 1}", own["id"], *answers, random.randrange(5)]
            )


if __name__ == "__main__":
    tutor.exam("playtennis", variants=VARIANTS, seed=1).write(sys.argv[1], "svg")
    for size in (3000, 6000):
        write_sheets(Path(sys.argv[1]), size)
        write_sheets(Path(sys.argv[1]), size, one_name=True)
