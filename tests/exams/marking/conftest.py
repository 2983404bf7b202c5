"""Ten marks on PlayTennis: H = 0.940 (2), gains of 0.247 and 0.048 (1 each), the root (2) and the tree (4)."""

import pytest

from tests.exams.folder import Exam, exam_file


@pytest.fixture(scope="session")
def quiz(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    asks = (
        'asks = "impurity", marks = 2',
        'asks = "gain", of = ["Outlook", "Wind"], marks = 1',
        'asks = "split", marks = 2',
        'asks = "tree", marks = 4',
    )
    return Exam(folder / "exam", exam_file(folder, "playtennis", *asks, top='title = "Quiz"')).folder
