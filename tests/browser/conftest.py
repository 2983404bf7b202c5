import fcntl
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.driving import view
from tests.site.conftest import browser  # noqa: F401 (a fixture)
from tests.support import ROOT, program

PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def app():
    with (ROOT / "Makefile").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # each worker of pytest comes here
        subprocess.run([program("make"), "app"], cwd=ROOT, check=True)
    return ROOT / "dist" / "tree-tutor.html"


@pytest.fixture(scope="module")
def started(browser, app):  # noqa: F811 (the fixture above)
    page, faults = browser.new_context(locale="en").new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.context.on("request", lambda r: r.url.startswith((app.as_uri(), "data:", "blob:")) or faults.append(r.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(app.as_uri())
    return page, faults


@pytest.fixture
def page(started):
    page, faults = started
    page.set_viewport_size({"width": 1200, "height": 800})
    if page.locator("html").get_attribute("lang") != "en":
        page.click("#language")
    view(page, "table")
    page.click("#clear")
    yield page
    assert [faults.pop() for _ in list(faults)] == []
