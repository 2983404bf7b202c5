import gc
import os

import pytest

# As the command does. With pandas and scikit-learn loaded, each full collection takes long.
gc.set_threshold(200_000, 20, 100)

# Messages follow the system's language, here and in every process that a test starts.
os.environ["LANGUAGE"] = "en"
if os.environ.get("LC_ALL"):
    os.environ["LC_ALL"] = "C.UTF-8"


@pytest.fixture(scope="session", autouse=True)
def _notes_of_written_files_stay_out_of_home(tmp_path_factory):
    os.environ["XDG_CONFIG_HOME"] = os.environ["LOCALAPPDATA"] = str(tmp_path_factory.mktemp("config"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "app", "site"} & set(item.fixturenames):
            item.add_marker(pytest.mark.full)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skipping_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skipping_in_ci((yield))


def _no_skipping_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skipped test is a failure: {report.longrepr}"
    return report
