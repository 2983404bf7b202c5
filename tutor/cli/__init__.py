"""The `tree-tutor` command. Only this package prints, exits or decides where files go.

Each command imports the calculator inside its function, so that `--help` need not wait for it.
"""

import gc
import os
import sys

import click

from tutor.cli.check import check
from tutor.cli.console import prepare_streams
from tutor.cli.draw import draw
from tutor.cli.entropy import entropy
from tutor.cli.exam import exam
from tutor.cli.examples import examples
from tutor.cli.grade import grade
from tutor.cli.help import add_help
from tutor.cli.language import choose_language, told
from tutor.cli.logic import logic
from tutor.cli.site import site
from tutor.cli.solve import solve
from tutor.messages import Message, TutorError

tree_tutor = click.version_option(package_name="tree-tutor")(
    click.Group(
        "tree-tutor",
        [solve, check, exam, grade, site, entropy, logic, draw, examples],
        context_settings={"help_option_names": ["-h", "--help"]},
    )
)


def main() -> None:
    gc.set_threshold(2_000_000, 20, 100)  # a run is short and frees little, so collecting often would only slow it
    prepare_streams()
    try:
        choose_language(sys.argv[1:])
        add_help(tree_tutor)
        tree_tutor(prog_name="tree-tutor", windows_expand_args=False)  # or else --missing "*" would name files
    except TutorError as error:
        _fail(error)
    except OSError as error:
        # Whatever standard output still holds would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _fail(Message("files.failed", file=error.filename or Message("files.output"), reason=error.strerror or error))
    finally:
        gc.freeze()  # spares the interpreter a last sweep of everything on its way out


def _fail(message: object) -> None:
    click.echo(told(Message("common.error", message=message)), err=True)
    sys.exit(2)
