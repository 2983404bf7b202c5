"""What the reader says has a key and slots, and exists in Chinese."""

import re

import pytest

from tests.table.test_text import FORMS
from tutor.messages import Message, TutorError, translated
from tutor.table import describe


def test_a_refusal_carries_its_cell(read):
    with pytest.raises(TutorError) as caught:
        read("Title\n\n风速,打球\n1,是\n2,否\n很大,是\n")
    place = caught.value.args[0].slots["place"]
    assert (place.key, place.slots["row"], place.slots["column"]) == ("table.place.cell", 6, "风速")
    assert "t.csv 第 6 行“风速”列：“很大”不是数值。请改正，或用 --categorical" in translated(caught.value, "zh")


def test_the_description_in_chinese(read):
    assert translated(describe(read("编号,天气,风速,打球\n1,晴,?,是\n2,晴,4,否\n")), "zh") == (
        "共 2 个样本。目标列：打球（2 类）。样本编号：编号。"
        "离散特征：天气。连续特征：风速（缺失 1 个）。可用 --target、--id 更改。"
    )


def test_every_notice_is_a_message_with_its_slots_filled(read):
    notices = [notice for text in FORMS.values() for notice in read(text).notices]
    assert len({notice.key for notice in notices}) > 2
    for notice in notices:
        chinese = translated(notice, "zh")
        assert isinstance(notice, Message) and re.search("[一-鿿]", chinese) and "{{" not in chinese + notice
