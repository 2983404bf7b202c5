"""The archives that the page unpacks, with Python as byte code: compiling it at each start would take many seconds."""

import marshal
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

PROJECT = Path(__file__).parent.parent
BUILD = PROJECT / "app" / ".build"
Files = Iterator[tuple[str, bytes]]

# What `import sympy` does not load is left out, but for these, which its core imports when first needed.
LATE = "sympy.assumptions.wrapper", "sympy.sets.setexpr", "sympy.tensor.tensor"
UNUSED = "_pyrepl/ _pydatetime. _pyio. bdb. curses/ dbm/ doctest. ftplib. imaplib. mailbox. pdb. pickletools. pstats."
UNUSED += " pydoc. smtplib. sqlite3/ trace. unittest/ wsgiref/ xmlrpc/ mpmath/tests/"


def _packages() -> Files:
    loaded = set((BUILD / "sympy.txt").read_text().split())
    yield from (file for file in _wheels("sympy") if file[0] in loaded)
    yield from _wheels("mpmath", "jinja2", "markdown", "markupsafe")


def _wheels(*names: str) -> Files:
    for name in names:
        yield from _members(next(BUILD.glob(f"wheels/{name}-*.whl")))


def _members(archive: str | Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        for name in opened.namelist():
            unused = name.startswith(tuple(UNUSED.split())) or ".dist-info/" in name
            if not unused and not name.endswith(("/", ".pyi", ".c", "linux-gnu.so")):
                yield name, opened.read(name)


def _own() -> Files:
    for folder, prefix in (("tutor", "tutor"), ("templates", "tutor/templates")):
        for path in sorted((PROJECT / folder).rglob("*.*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield f"{prefix}/{path.relative_to(PROJECT / folder)}", path.read_bytes()


def _write(part: str, files: Iterable[tuple[str, bytes]], optimize: int) -> None:
    """Stored, since the whole is compressed better, and the browser inflates faster than Python can."""
    with zipfile.ZipFile(BUILD / f"{part}.zip", "w") as archive:
        for name, content in files:
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content)


def pack(parts: Iterable[str]) -> None:
    warnings.simplefilter("ignore", SyntaxWarning)
    sources = {
        "stdlib": lambda: _members(next(path for path in sys.path if path.endswith(".zip"))),
        "packages": _packages,
        "readers": lambda: _wheels("chardet", "python_calamine", "xlsxwriter"),
        "tutor": _own,
    }
    for part in parts:
        _write(part, sources[part](), optimize=0 if part == "tutor" else 2)  # our assertions stay


def list_sympy() -> None:
    """Outside Pyodide, where it is quicker."""
    sys.path[:0] = map(str, BUILD.glob("wheels/*-none-any.whl"))
    for name in LATE:
        import_module(name)
    files = (str(module.__file__) for name, module in sys.modules.items() if name.split(".")[0] == "sympy")
    (BUILD / "sympy.txt").write_text("\n".join(Path(file.partition(".whl")[2][1:]).as_posix() for file in files))


if __name__ == "__main__":
    list_sympy()
