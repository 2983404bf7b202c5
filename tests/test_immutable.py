from dataclasses import field
from unittest.mock import ANY

from tutor.immutable import immutable


@immutable()
class Cut:
    feature: str
    threshold: int
    note: str = field(default="", compare=False)


class OtherCut(Cut):
    pass


def test_objects_are_equal_by_their_class_and_compared_fields():
    assert len({Cut("x", 1, "a"), Cut("x", 1, "b")}) == 1
    assert Cut("x", 1) != Cut("x", 2)
    assert Cut("x", 1) != OtherCut("x", 1)


def test_an_object_of_another_class_has_its_say_as_with_any_dataclass():
    assert Cut("x", 1) == ANY
