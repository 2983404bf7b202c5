"""The page in the system's Firefox. Playwright drives only a Firefox of its own, so this speaks Marionette."""

import json
import socket
import subprocess
import time

from tests.support import ROOT, program

SOLVE = """const [text, done] = arguments;
const [box, frame] = ["textarea", "iframe"].map((tag) => document.querySelector(tag));
frame.onload = () => frame.contentDocument.querySelector("math") && done(frame.contentDocument.body.innerText);
box.value = text;
box.dispatchEvent(new InputEvent("input"));
document.querySelector("[type=submit]").click();"""

MARK = """const [done] = arguments;
const shown = async (selector, text = "") => {
  const fits = (part) => part.checkVisibility() && part.textContent.includes(text);
  const find = () => [...document.querySelectorAll(selector)].find(fits);
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 50));
  return find();
};
const enter = (box) => box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
(async () => {
  for (const selector of ["nav [data-view=exam]", "#paper .add", "[data-in=exam] [type=submit]", "#mark-exam"]) {
    (await shown(selector)).click();
  }
  const find = await shown("#find");
  find.value = "Ada";
  find.dispatchEvent(new InputEvent("input"));
  (await shown("#add-student")).click();
  enter(await shown("[data-part=answers]"));
  done((await shown("#students", "· 2")).textContent);
})();"""


def command(stream, name=None, **parameters):
    """Each message is JSON after its length and a colon. With no name, this reads the greeting."""
    if name:
        message = json.dumps([0, 1, name, parameters])
        stream.write(f"{len(message)}:{message}".encode())
        stream.flush()
    return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))


def test_firefox_solves_a_table_and_marks_an_exam(app, tmp_path):
    (tmp_path / "user.js").write_text('user_pref("marionette.port", 0);')
    flags = ["--headless", "--marionette", "--no-remote", "--offline", "--profile", tmp_path]
    firefox, port = subprocess.Popen([program("firefox-esr"), *flags]), tmp_path / "MarionetteActivePort"
    try:
        while not (port.exists() and port.read_text()):
            assert firefox.poll() is None
            time.sleep(0.2)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=300) as connection:
            stream = connection.makefile("rwb")
            command(stream)
            command(stream, "WebDriver:NewSession", timeouts={"script": 120_000})
            command(stream, "WebDriver:Navigate", url=app.as_uri())
            table = (ROOT / "tutor" / "examples" / "playtennis.csv").read_text("utf-8")
            _, _, error, result = command(stream, "WebDriver:ExecuteAsyncScript", script=SOLVE, args=[table])
            marked = command(stream, "WebDriver:ExecuteAsyncScript", script=MARK, args=[])[2:]
    finally:
        firefox.terminate()
        firefox.wait()
    assert error is None and "0.247" in result["value"] and "Outlook = Sunny" in result["value"]
    assert marked == [None, {"value": "Ada · 2"}]  # the usual marks of an entropy
