"""What a user does in the page."""

from tests.support import ROOT

TENNIS = (ROOT / "tutor" / "examples" / "playtennis.csv").read_text("utf-8")


def view(page, name):
    page.click(f"nav [data-view={name}]")
    return page.frame_locator("#result")


def solved(page):
    page.click("[type=submit]")
    return page.frame_locator("#result").locator("main")


def saved(page, button):
    if "data-save" in button and page.locator(f"#formats:not([open]) {button}").count():
        page.click("#formats summary")
    with page.expect_download() as download:
        page.click(button)
    return download.value
