"""tree-tutor examples"""

from collections import Counter
from pathlib import Path

import click

from tutor.cli.console import say
from tutor.cli.language import terminal_language
from tutor.cli.options import flags
from tutor.examples import EXAMPLES
from tutor.messages import Message, flag, translated


@flags("lang")
@click.command()
def examples(lang: str | None) -> None:
    from tutor.stored.exams.bank import built_in_bank

    width = max(map(len, EXAMPLES)) + 2
    for example in EXAMPLES.values():
        say(f"{example.name:{width}}{example.source_in(terminal_language())}")
        shown = {name: value for name, value in example.options.items() if name != "id" and not isinstance(value, Path)}
        typed = [flag(name, ",".join(value) if isinstance(value, tuple) else value) for name, value in shown.items()]
        say(" " * width + (" ".join(typed) or "--method onehot"))
    counts = Counter(question.topic for question in built_in_bank("en"))
    say("")
    say(Message("asking.topics"))
    for topic, count in counts.items():
        say(f"{topic:{width}}" + translated(Message(f"asking.topic.{topic}", n=count), terminal_language()))
