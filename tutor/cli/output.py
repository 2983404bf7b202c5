"""Where -f and -o send a command's files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tutor.cli.console import emit, notify
from tutor.messages import Message, refusal
from tutor.options import format_names
from tutor.pages.formats import FORMATS, Output, Saving, file_name


def places(output: str, formats: Sequence[str], name: str, known: tuple[str, ...]) -> dict[str, Path | None]:
    """Where each format goes. None is standard output."""
    wanted = format_names(formats, known)
    if output == "-":
        if len(wanted) > 1:
            raise refusal("files.one_format")
        if wanted == ["post"]:
            raise refusal("files.not_one_file")
        return dict.fromkeys(wanted or ["md"])
    path = Path(output)
    extension = path.suffix[1:].lower()
    if path.is_dir() or output.endswith(("/", "\\")) or not extension.isalpha():
        return {format: path / file_name(name, format) for format in wanted or ["md", "html"]}
    # Such a format is picked by its whole suffix, as in a.slides.html, or by -f with the suffix's end.
    for format in (format for format in known if FORMATS[format].suffix.endswith(f".{extension}")):
        if wanted == [format] or (not wanted and path.name.lower().endswith(file_name("", format))):
            return {format: path}
    if extension not in known:
        raise refusal("files.extension", output=output, formats=known)
    if wanted not in ([], [extension]):
        raise refusal("files.other_format", output=output, extension=extension, formats=",".join(wanted))
    return {extension: path}


def savings(places: Mapping[str, Path | None], options: Mapping[str, Any]) -> dict[str, Saving]:
    def stem(format: str, path: Path | None) -> str:
        return "" if not path else path.name.removesuffix(file_name("", format)).removesuffix(path.suffix)

    return {name: Saving(stem(name, path), options["font"], options["formulas"]) for name, path in places.items()}


def deliver(
    contents: Mapping[str, Output], places: Mapping[str, Path | None], inputs: Sequence[Path], force: bool
) -> list[Message]:
    """What to say of the files that were written, which is nothing for standard output."""
    from tutor.api.replacing import put_files

    if not places:
        return []
    if None in places.values():
        emit(*(output.content for output in contents.values()))
        return []
    paths = {place: contents[name] for name, place in places.items() if place}
    files = {path: output.content for path, output in paths.items()}
    beside = {path.parent / name: data for path, output in paths.items() for name, data in output.beside.items()}
    notify(put_files(files | beside, inputs, force))
    folders = (path.parent / Path(name).parts[0] for path, output in paths.items() for name in output.beside)
    return [Message("files.wrote", file=list(map(str, dict.fromkeys([*files, *folders]))))]
