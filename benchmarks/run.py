"""Time whole processes side by side with scikit-learn, and print a Markdown table. Needs Linux or macOS."""

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
LOAN = HERE.parent / "tutor" / "examples" / "loan.csv"
Command = list[str | Path]


class Case(NamedTuple):
    work: str
    arguments: Command
    target: str
    rival: Path | None = None
    """The table that scikit-learn fits meanwhile. With it, the target is a ratio."""
    against: Command | None = None
    """Our own command that it is timed against, in place of scikit-learn."""
    trees: int = 0
    """In scikit-learn's forest, if it grows one."""
    statuses: tuple[int, ...] = (0,)


def measure(command: Command, folder: Path, statuses: tuple[int, ...] = (0,)) -> tuple[float, float]:
    """Wall-clock seconds and peak megabytes of one run in an empty folder."""
    folder.mkdir()
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in statuses:
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    shutil.rmtree(folder)
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def compare(
    ours: Command, theirs: Command, runs: int, folder: Path, statuses: tuple[int, ...]
) -> tuple[float, float, float]:
    """Both medians and our peak memory. The two take turns, so that other load falls on both alike."""
    turns = [(measure(ours, folder, statuses), measure(theirs, folder)) for _ in range(runs + 1)][1:]  # one to warm up
    own, other = (statistics.median(turn[side][0] for turn in turns) for side in (0, 1))
    return own, other, max(turn[0][1] for turn in turns)


def cases(folder: Path) -> list[Case]:
    iris, small, large, gaps, tosses = (
        folder / f"{name}.csv" for name in ("iris", "noisy-1000", "noisy-10000", "gaps-300", "random-300")
    )
    exam: Command = ["exam", "loan", "-o", "exam", "--seed", "1", "--variants"]
    sections: Command = ["exam", HERE / "four-sections.toml", *exam[2:]]
    record: Command = ["solve", tosses, "--method", "c45", "-f", "json"]
    grade: Command = ["grade", folder / "sat"]
    fewer, more = (folder / "sat" / f"sheets-{count}.csv" for count in (3000, 6000))
    return [
        Case("`loan`", ["solve", "loan"], "0.6", LOAN),
        Case("Iris", ["solve", iris], "1", iris),
        Case("1,000 rows", ["solve", small], "1", small),
        Case("10,000 rows", ["solve", large], "1.3, 200 MB", large),
        Case("A forest of 100 trees on 1,000 rows", ["solve", small, "--forest", "100"], "10", small, trees=100),
        Case("30 variants, HTML and Moodle", [*exam, "30", "-f", "html,moodle"], "1.5", LOAN),
        Case("30 variants of four sections, against the usual paper", [*sections, "30"], "3", against=[*exam, "30"]),
        *(
            Case(
                f"`{name}` in {program}, against its HTML",
                ["solve", name, "-f", format],
                "2",
                against=["solve", name, "-f", "html"],
            )
            for name in ("loan", "watermelon-missing")
            for program, format in (("Word", "docx"), ("PowerPoint", "pptx"))
        ),
        Case("300 rows, 15% of cells missing, C4.5", ["solve", gaps, "--method", "c45"], "10 s"),
        Case("The record of 300 such rows with random labels", record, "12 s"),
        Case("The default site", ["site"], "10 s"),
        Case("30 variants, PDF", [*exam, "30", "-f", "pdf"], "15 s, 600 MB"),
        Case("Marking 3,000 sheets on 300 variants", [*grade, fewer], "10 s"),
        Case("Marking 6,000 sheets on them", [*grade, more], "10 s"),
        Case("3,000 sheets that all have one name", [*grade, fewer.with_stem("namesakes-3000")], "10 s"),
        Case("6,000 such sheets", [*grade, more.with_stem("namesakes-6000")], "10 s"),
        Case("3,000 sheets, with a report", [*grade, fewer, "--report", "report"], "10 s"),
        *(
            Case(f"Slow: {work}, against `loan`", arguments, "15, 500 MB", against=["solve", "loan"], statuses=statuses)
            for work, arguments, statuses in slow_cases(folder)
        ),
    ]


def slow_cases(folder: Path) -> list[tuple[str, Command, tuple[int, ...]]]:
    """Each with the ways that it may end: 1 is a verdict of wrong, and 2 a refusal."""

    def solve(name: str, *flags: str) -> Command:
        return ["solve", folder / f"{name}.csv", *flags]

    regression = "--criterion", "squared-error"
    variants: Command = ["exam", folder / "small-targets.csv", *regression, "--variants", "2", "--seed", "1", "-o", "e"]
    return [
        ("random labels with missing numbers", solve("gaps", "--method", "c45"), (0, 2)),
        ("20 columns of 12 categories, grouped", solve("subsets", "--book", "tan"), (0,)),
        ("1,000 classes (refused)", solve("classes", "--book", "mitchell"), (2,)),
        ("40 boosted trees on 5,000 rows, the most", solve("regression", *regression, "--boost", "40"), (0,)),
        ("variants with targets near 0.1", variants, (0,)),
        ("pruning 1,100 alternating rows", solve("alternating", "--prune", "cost-complexity"), (0,)),
        ("checking a tree of 360 nodes", ["check", folder / "checked.csv", folder / "checked.txt"], (1,)),
    ]


def row(case: Case, runs: int, folder: Path) -> list[str]:
    ours: Command = [Path(sys.executable).with_name("tree-tutor"), *case.arguments]
    if case.rival or case.against:
        rival = [sys.executable, HERE / "reference.py", case.rival, str(case.trees)]
        theirs = [ours[0], *case.against] if case.against else rival
        own, other, memory = compare(ours, theirs, runs, folder, case.statuses)
        against = [f"{other:.2f} s", f"{own / other:.2f}"]
    else:
        times, memories = zip(*(measure(ours, folder) for _ in range(runs)), strict=True)
        own, memory, against = statistics.median(times), max(memories), ["", ""]
    return [case.work, f"{own:.2f} s", f"{memory:.0f} MB", *against, case.target]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="timed runs of each command (default: 7)")
    parser.add_argument("--only", action="append", metavar="TEXT", help="only the rows with this in their name")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder, wanted = Path(name), [text.casefold() for text in options.only or [""]]
        chosen = [case for case in cases(folder) if any(text in case.work.casefold() for text in wanted)]
        if not chosen:
            parser.error("no row has that in its name")
        # pip has compiled scikit-learn. A checkout is never compiled if PYTHONDONTWRITEBYTECODE is set.
        compileall.compile_dir(Path(find_spec("tutor").origin).parent, quiet=1)
        # In other processes: a child's peak memory starts at its parent's, and scikit-learn is large.
        subprocess.run([sys.executable, HERE / "tables.py", folder], check=True)
        subprocess.run([sys.executable, HERE / "slow.py", folder], check=True)
        if any(case.arguments[0] == "grade" for case in chosen):
            subprocess.run([sys.executable, HERE / "sheets.py", folder / "sat"], check=True)
        print("| work | time | memory | the other | ratio | target |\n|---|--:|--:|--:|--:|--:|")
        for case in chosen:
            print("|", " | ".join(row(case, options.runs, folder / "run")), "|", flush=True)


if __name__ == "__main__":
    main()
