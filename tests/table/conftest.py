from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from tutor.dataset import Dataset
from tutor.messages import TutorError
from tutor.table import ReadOptions, read_table


@pytest.fixture
def save(tmp_path: Path) -> Callable[..., Path]:
    def save(content: str | bytes, name: str = "t.csv") -> Path:
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save: Callable[..., Path]) -> Callable[..., Dataset]:
    """Read a file's content, or any other source, with flags as keywords."""

    def read(source: Any, regression: bool = False, **flags: Any) -> Dataset:
        source = save(source) if isinstance(source, str | bytes) else source
        return read_table(source, ReadOptions(**flags), regression=regression)

    return read


@pytest.fixture
def refusal(read: Callable[..., Dataset]) -> Callable[..., str]:
    """The message with which a table is refused."""

    def refusal(source: Any, **flags: Any) -> str:
        with pytest.raises(TutorError) as caught:
            read(source, **flags)
        message = str(caught.value)
        assert message.count("\n") <= max(1, len(caught.value.readings))
        return message

    return refusal


@pytest.fixture
def columns() -> Callable[[Dataset], dict[str, list[object]]]:
    """A table as plain lists, the target last. A Fraction equals an int, and never a string."""
    return lambda table: {column.name: list(column.values) for column in (*table.features, table.target)}
