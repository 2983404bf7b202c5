"""The stated limits, and arbitrary input."""

import csv
import io
import random
from contextlib import suppress
from itertools import repeat

import pytest

from tutor.messages import TutorError
from tutor.table import read_cells


def wide(count: int) -> str:
    return ",".join(f"c{index}" for index in range(count)) + "\n" + ",".join("1" * count)


def test_a_table_at_the_limits_is_read(read):
    assert len(read("x,y\n" + "a,p\nb,q\n" * 10_000)) == 20_000
    assert len(read(wide(200), target="c0").features) == 199
    assert len(read(f"x,y\n{'a' * 1000},p\n", target="y").features[0].values[0]) == 1000


def test_a_table_beyond_them_is_refused(refusal):
    assert "20,000 rows" in refusal("x,y\n" + "a,p\n" * 20_001)
    assert "20,000 rows" in refusal("@attribute x real\n@data\n" + "1\n" * 20_001)
    assert "20,000 rows" in refusal(repeat({"x": 1, "y": 2}))
    assert "200 columns" in refusal(wide(201))
    assert 'row 2, column "x": the cell is over' in refusal(f"x,y\n{'a' * 1001},p\n")
    assert "20 MB" in refusal(b"a" * (20 * 2**20 + 1))


@pytest.mark.parametrize("separator", ",;\t")
def test_any_text_that_csv_writes_comes_back(save, separator):
    chance = random.Random(separator)
    pieces = [*"ab1,;|\"'\\#%*-.:，晴@{", " a", "--"]
    for _ in range(150):
        rows = [
            tuple(f"v{''.join(chance.choices(pieces, k=chance.randint(0, 4)))}" for _ in range(3))
            for _ in range(chance.randint(1, 8))
        ]
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows([("x", "z", "y"), *rows])
        grid = read_cells(save(text.getvalue()), encoding="utf-8")
        assert (grid.header, grid.rows) == (("x", "z", "y"), tuple(rows))


@pytest.mark.parametrize(
    "sample",
    [
        'Title\nid,x,y\n1,"2,5",p\n2,3,q\n',
        "| x | y |\n|---|---|\n| 1 | p |\n| 2 | q |\n",
        "@relation r\n@attribute x real\n@attribute y {p,'q'}\n@data\n1,p\n{0 2,1 q}\n",
        "   x  y\n0  1  p\n1  2  q\n",
    ],
)
def test_a_mangled_table_is_read_or_refused(read, sample):
    chance, tables = random.Random(0), []
    assert len(read(sample, encoding="utf-8")) == 2
    for _ in range(200):
        characters = list(sample)
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(characters))
            characters[at : at + chance.randint(0, 3)] = chance.choice("\n\r\t ,;|\"'{}%#-?e9\x00\u200b")
        with suppress(TutorError):
            tables.append(read("".join(characters), encoding="utf-8"))
    assert 0 < len(tables) < 200
    assert all(len(column.values) == len(table) > 0 for table in tables for column in (*table.features, table.target))
