"""`check` reads whatever `solve` prints."""

from random import Random

import pytest

import tutor
from tests.support import run

PIECES = [*"?？:：()[]{}|*-+=≠≤<>,'\"#_是ab", "1", "-1", " ", "→", "->", "if a then b", " (x: 1)", "├─ ", "null", "…"]


@pytest.mark.parametrize("method", ["onehot", "id3", "cart"])
def test_a_printed_tree_is_right_whatever_its_names(method):
    draw, solved = Random(method), 0
    for _ in range(150):
        a, b, y, *values = ("".join(draw.choices(PIECES, k=draw.randint(1, 3))) for _ in range(11))
        rows = [{a: draw.choice(values[:3]), b: draw.choice(values[3:6]), y: draw.choice(values[6:])} for _ in range(8)]
        options = {"method": method, "id": "none", "target": y.strip(), "max_depth": draw.choice([0, 2, 2, 2])}
        try:
            printed = repr(tutor.solve(rows, **options))
        except tutor.TutorError:
            continue
        solved += 1
        assert tutor.check(rows, printed + "\n", **options).right, printed
    assert solved > 75


@pytest.mark.parametrize("table", ["playtennis", "regression-stump", "watermelon-missing"])
@pytest.mark.parametrize("depth", [0, 2])
def test_all_that_the_command_prints_can_be_piped(tmp_path, table, depth):
    printed = run("solve", table, "--max-depth", depth, "-f", "md", cwd=tmp_path).out
    assert run("check", table, "-", "--max-depth", depth, input=printed).code == 0


def test_a_printed_tree_with_a_changed_leaf_is_wrong():
    printed = repr(tutor.solve("playtennis"))
    assert not tutor.check("playtennis", printed.replace("Overcast → Yes", "Overcast → No")).right


def test_a_tree_that_was_printed_in_part_names_the_cure():
    rows = [{"a": f"v{k}", "y": "pq"[k % 2]} for k in range(70)] * 2
    with pytest.raises(tutor.TutorError, match='detail="answer"'):
        tutor.check(rows, repr(tutor.solve(rows, method="id3")), method="id3")
