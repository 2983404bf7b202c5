"""--help, in the terminal's language and under headings."""

import click

from tutor.cli.language import told
from tutor.messages import Message, worded
from tutor.options import ALL, EXAM
from tutor.pages.formats import FORMATS, SOLUTION_FORMATS

_GROUPS = ("first", "exam", "marking", "reading", "growing", "pruning", "models", "writing", "output")
_FIRST = ("method", "book", "target", "lang", "variants", "roster", "marks")
"""What most people need, besides a command's own flags such as -o."""


class GroupedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {group: [] for group in _GROUPS}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx)):
                rows[self._group(param.name or "")].append(row)
        for group in filter(rows.get, _GROUPS):
            with formatter.section(told(Message(f"help.group.{group}"))):
                formatter.write_dl(rows[group], col_max=24)

    def _group(self, name: str) -> str:
        declared = ALL | EXAM if self.name == "exam" else ALL  # a seed is an exam's before it is a forest's
        return "first" if name in _FIRST or name not in declared else declared[name].group


def add_help(program: click.Group) -> None:
    for command in (program, *program.commands.values()):
        command.help = told(Message(f"help.{command.name}.about"))
        command.short_help = command.help.partition("\n")[0]
        for flag in (param for param in command.params if isinstance(param, click.Option)):
            key = next(filter(worded, (f"help.{command.name}.{flag.name}", f"help.flag.{flag.name}")))
            flag.help = told(Message(key, formats=SOLUTION_FORMATS, exam_formats=tuple(FORMATS)))
