"""Time dist/tree-tutor.html in Chromium against a bare start of the same Pyodide, and print a Markdown table."""

import argparse
import shutil
import statistics
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import tutor

ROOT = Path(__file__).parent.parent
APP = ROOT / "dist" / "tree-tutor.html"
BARE = """async () => {
    const { loadPyodide } = await import("/pyodide.mjs");
    (await loadPyodide()).runPython("1");
    return performance.now();
}"""
# All times are the page's own, so that the driver adds nothing. This types as soon as there is a box to type in.
DRIVER = """if (window === top) {
    window.solve = (text) => new Promise((resolve) => {
        const [box, frame] = ["textarea", "iframe"].map((tag) => document.querySelector(tag));
        frame.onload = () => frame.contentDocument.querySelector("h1") && resolve(performance.now());
        box.value = text;
        box.dispatchEvent(new InputEvent("input"));
        document.querySelector("[type=submit]").click();
    });
    window.typable = new Promise(function look(resolve) {
        if (document.querySelector("textarea")?.checkVisibility()) resolve(performance.now());
        else setTimeout(look, 5, resolve);
    });
}"""

# From typing a mark to the new total, which includes the pause that the page leaves for more typing.
REMARK = """async (mark) => {
    const [box, total] = ["[data-part=marks]", "#script output"].map((selector) => document.querySelector(selector));
    const [before, start] = [total.value, performance.now()];
    box.value = mark;
    box.dispatchEvent(new InputEvent("input"));
    while (total.value === before) await new Promise((resolve) => setTimeout(resolve, 5));
    return performance.now() - start;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def bare(browser: Browser, port: int) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        return float(page.evaluate(BARE))


def ours(browser: Browser) -> tuple[float, float, float]:
    """Until the box can be typed in, until the first solution, and for a later one of another table."""
    tables = [(ROOT / "tutor" / "examples" / f"{name}.csv").read_text("utf-8") for name in ("loan", "playtennis")]
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(DRIVER)
        page.goto(APP.as_uri(), wait_until="commit")
        typable, first = page.evaluate("async text => [await typable, await solve(text)]", tables[0])
        later = page.evaluate("async text => -performance.now() + await solve(text)", tables[1])
        return typable, first, later


def remarking(browser: Browser, students: int = 200) -> float:
    """The median time of one more mark, in a class whose answers are all in."""
    with tempfile.TemporaryDirectory() as name, browser.new_context() as context:
        folder = Path(name)
        tutor.exam("playtennis", variants=["A", "B"], seed=1).write(folder / "exam")
        header = (folder / "exam" / "answers.csv").read_text("utf-8-sig").strip()
        rows = (f"S{n},{'AB'[n % 2]},0.{n:03}" + ",✓" * (header.count(",") - 2) for n in range(students))
        (folder / "answers.csv").write_text("\n".join([header, *rows]), "utf-8")
        archive = shutil.make_archive(str(folder / "exam"), "zip", folder / "exam")
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.goto(APP.as_uri())
        page.set_input_files("#file", [archive, str(folder / "answers.csv")])
        page.select_option("#students", index=0)
        page.wait_for_timeout(2000)
        return float(statistics.median(page.evaluate(REMARK, mark) for mark in ("1", "0.5", "1", "0.5", "1")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="timed runs (default: 5)")
    runs = parser.parse_args().runs
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=ROOT / "app" / "node_modules" / "pyodide"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        turns = [(bare(browser, server.server_port), *ours(browser)) for _ in range(runs)]
        one_more = remarking(browser) / 1000
    start, *times = (statistics.median(column) / 1000 for column in zip(*turns, strict=True))
    print(f"| until | time | against a bare start of {start:.2f} s | target |\n|---|--:|--:|--:|")
    names = "the table can be typed", "the first solution", "a later solution"
    for name, seconds, target in zip(names, times, ("", 1.2, 0.2), strict=True):
        print(f"| {name} | {seconds:.2f} s | {seconds / start:.2f} | {target} |")
    print(f"| one more mark in a class of 200 | {one_more:.2f} s | {one_more / start:.2f} | |")
    print(f"\nThe file is {APP.stat().st_size / 1e6:.1f} MB, and may be 20.")


if __name__ == "__main__":
    main()
