"""What a variant may be called, and how its name is known again on a sheet."""

import re
import unicodedata
from collections.abc import Sequence

from tutor.messages import refusal

_VARIANT = re.compile(
    r"['=]?(?:paper|variant|version|试卷(?:编号)?|卷|第)?(?:no\.?|[:#])?0*(.*?)(?:[.,]0*)?[号套]?(?:试?卷)?"
)
_FILE_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)(?=.{1,20}$)[^\W_]+(?:[ _-][^\W_]+)*", re.IGNORECASE)


def check_names(names: Sequence[str]) -> Sequence[str]:
    """Each must be fit to name a file, and must not be taken for another on a sheet."""
    for name in names:
        if not _FILE_NAME.fullmatch(name) or not bare_variant(name):
            raise refusal("asking.variant_name", name=name)
    if not names or len({bare_variant(name) for name in names}) < len(names):
        raise refusal("asking.variants_alike", names=names)
    return names


def squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def bare_variant(text: str) -> str:
    match = _VARIANT.fullmatch(squeezed(text))
    return match[1] if match else text


def variant_tag(id: str) -> str:
    """It opens the question's text, since no column of the export names the variant."""
    return f"[{id}]"
