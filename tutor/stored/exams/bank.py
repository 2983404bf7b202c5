"""A file of concept questions, version 1. The built-in topics and a teacher's own bank have the same form."""

from functools import cache
from pathlib import Path

from tutor.document.own_words import own_words
from tutor.exams.bank import TOPICS, BankQuestion, topic_file
from tutor.exams.paper.blueprint import UnaskableError
from tutor.exams.questions.words.concept import BANK_KINDS
from tutor.messages import Message
from tutor.stored.exams.requests import QuestionReader, kind_named
from tutor.stored.toml import TomlFile

VERSION = 1
_LANGUAGES = ("en", "zh")


@cache
def built_in_bank(lang: str, topics: tuple[str, ...] = TOPICS) -> tuple[BankQuestion, ...]:
    """In English, for a language that it lacks."""
    return tuple(question for topic in topics for question in _questions(_reader(topic_file(topic)), lang, own=False))


def read_bank(path: Path, lang: str) -> list[BankQuestion]:
    """The teacher's. Every question is checked now, though a paper may draw only a few."""
    reader = _reader(path)
    questions = _questions(reader, lang, own=True)
    for key, text in reader.texts.items():
        with reader.file.blaming(key):
            own_words(text)
    for request in (question.request for question in questions):
        try:
            parts = BANK_KINDS[request.asks].parts(request)
        except UnaskableError as error:
            raise reader.file.fault(error.key, error.problem) from error
        if parts[1:]:
            raise reader.file.fault(f"{request.key}.text", Message("asking.one_blank"))
    return questions


def _reader(path: Path) -> QuestionReader:
    return QuestionReader(TomlFile(path, VERSION, ("version", "topic", "questions")))


def _questions(reader: QuestionReader, lang: str, own: bool) -> list[BankQuestion]:
    file, questions = reader.file, []
    for key, value in reader.tables({"questions": None} | file.record, "", "questions").items():
        if not isinstance(value, dict):
            raise file.fault(key, Message("toml.not_table", name="asks"))
        table = dict(value)
        worded = {name: table.pop(name) for name in _LANGUAGES if name in table}
        if name := next((name for name in (lang.split("-")[0], *_LANGUAGES) if name in worded), None):
            table |= file.table(worded[name], f"{key}.{name}", ("text", "options", "answer", "reasons", "reason"))
        topic = file.text(table.pop("topic", file.record.get("topic")), f"{key}.topic")
        figures, told_by = (None, ()) if own else (table.pop("figures", None), table.pop("told-by", ()))
        if kind_named(str(table.get("asks"))) not in BANK_KINDS:
            raise file.fault(f"{key}.asks", Message("asking.one_of", names=list(BANK_KINDS)))
        if "marks" in table:
            raise file.fault(f"{key}.marks", Message("asking.bank_marks"))
        questions.append(BankQuestion(topic, reader.requests(table, key)[0], figures, frozenset(told_by)))
    return questions
