"""What a label means, however it is spelt."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED, canonical_tag, shipped
from pylid.errors import PylidError, UnknownLanguageError

# Labels that name no one language, with the spellings that published corpora use.
_SPELLINGS = {
    "other": "other oth o _ univ sym punct punctuation symbol number num emoji url",
    "name": "name named-entity named_entity entity",
    "mixed": "mixed mix mul",
    "unknown": "unknown unk undef ambiguous fw acro ?",
    NO_LANGUAGE: NO_LANGUAGE,
    UNDETERMINED: UNDETERMINED,
}
NOT_LANGUAGES = frozenset(_SPELLINGS)
# What each counts as in shares and switches.
COUNTED_AS = dict.fromkeys(NOT_LANGUAGES, NO_LANGUAGE) | dict.fromkeys(
    ("unknown", UNDETERMINED, ""), UNDETERMINED
)
NO_LABEL = "is not a language tag, nor other, name, mixed or unknown"
_MIXED = re.compile(r"mix(?:ed)?[-_]|[a-z]{2}\+[a-z]{2}(?:_|$)")  # as in en+hi_suffix
_MAY_BE_TAG = re.compile(
    r"(?:[a-z]{2,3}(?:[-_][a-z]{4})?(?:[-_][a-z0-9]{2,3})?|(?:[a-z_-]*[-_])?x[-_].+)"
)


@cache
def _by_name() -> dict[str, str]:
    names = {language.name.lower(): tag for tag, language in shipped().items()}
    return {name: tag for name, tag in names.items() if len(name) > 3} | {
        spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings.split()
    }


@lru_cache(4096)
def read_label(cell: str) -> str | None:
    """A tag in pylid's spelling, one of `NOT_LANGUAGES`, or None for what is no label.

    >>> [read_label(cell) for cell in ("ENG", "Kokborok", "hi_latn", "Punct", "lang1")]
    ['en', 'trp', 'hi-Latn', 'other', None]
    """
    spelling = cell.strip().lower().removeprefix("__label__")
    if spelling in _by_name():
        return _by_name()[spelling]
    if _MIXED.match(spelling):
        return "mixed"
    # Refusing a tag means searching for the nearest one, which is too slow to do for every word.
    if not _MAY_BE_TAG.fullmatch(spelling):
        return None
    try:
        return canonical_tag(spelling)
    except UnknownLanguageError:
        return None


class LabelReader:
    """`read_label`, after a corpus's own labels have been renamed.

    >>> read = LabelReader({"Lang1": "English", "0": "name"})
    >>> [read(cell) for cell in ("lang1", "0", "DE", "lang2")]
    ['en', 'name', 'de', None]
    """

    def __init__(self, renamed: Mapping[str, str] | None = None) -> None:
        self.renamed = {}
        for old, new in (renamed or {}).items():
            if not (label := read_label(new)):
                raise PylidError(f"{old!r} cannot stand for {new!r}, which {NO_LABEL}")
            self.renamed[str(old).strip().lower()] = label

    def __call__(self, cell: str) -> str | None:
        return self.renamed.get(cell.strip().lower()) or read_label(cell)
