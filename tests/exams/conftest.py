import pytest

from tests.exams.folder import Exam, in_steps


@pytest.fixture(scope="session")
def thirty(tmp_path_factory):
    return Exam(tmp_path_factory.mktemp("thirty"), "loan", "--variants", 30, "--seed", 1, "--lang", "en")


@pytest.fixture(scope="session")
def loan(tmp_path_factory):
    return in_steps(tmp_path_factory.mktemp("loan"), "loan", ["婚姻_已婚", "婚姻_单身"], "--lang", "en")
