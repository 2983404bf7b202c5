"""Where -f and -o send a command's files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tutor.cli.console import emit, notify
from tutor.messages import Message, refusal
from tutor.options import format_names
from tutor.pages.formats import file_name


def places(output: str, formats: Sequence[str], name: str, known: tuple[str, ...]) -> dict[str, Path | None]:
    """Where each format goes. None is standard output."""
    wanted = format_names(formats, known)
    if output == "-":
        if len(wanted) > 1:
            raise refusal("files.one_format")
        return dict.fromkeys(wanted or ["md"])
    path = Path(output)
    extension = path.suffix[1:].lower()
    if path.is_dir() or output.endswith(("/", "\\")) or not extension.isalpha():
        return {format: path / file_name(name, format) for format in wanted or ["md", "html"]}
    named_slides = not wanted and "slides" in known and path.name.lower().endswith(".slides.html")
    if extension == "html" and (wanted == ["slides"] or named_slides):
        return {"slides": path}
    if extension not in known:
        raise refusal("files.extension", output=output, formats=known)
    if wanted not in ([], [extension]):
        raise refusal("files.other_format", output=output, extension=extension, formats=",".join(wanted))
    return {extension: path}


def deliver(
    contents: Mapping[str, bytes], places: Mapping[str, Path | None], inputs: Sequence[Path], force: bool
) -> list[Message]:
    """What to say of the files that were written, which is nothing for standard output."""
    from tutor.api.replacing import put_files

    if None in places.values():
        emit(*contents.values())
        return []
    files = {place: contents[name] for name, place in places.items() if place}
    notify(put_files(files, inputs, force))
    return [Message("files.wrote", file=path) for path in files]
