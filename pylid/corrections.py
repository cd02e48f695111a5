"""What the tagger has learnt from labelled words, and the file that holds it.

The file is gzipped JSON on one line, which like a profile's first line names its format and
version. In format 1 the other keys are the fields of `Corrections`.
"""

import json
import os
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, TypeAlias

from pylid.atomic import atomic_write
from pylid.catalogue import canonical_tag
from pylid.profile import (
    MAX_COUNT,
    MAX_PROFILE_BYTES,
    Profile,
    ProfileError,
    Refusal,
    packed,
    reading,
    stored_bytes,
    told_apart,
    unpacked,
)

FORMAT = "pylid-corrections"
FORMAT_VERSION = 1
# Every such file starts so, which tells it from a profile.
_OPENING = f'{{"format": "{FORMAT}"'.encode()

Counts: TypeAlias = Mapping[str, Mapping[str, int]]


def key(word: str) -> str:
    """The spelling under which a word is counted.

    >>> key("Don’t")
    "don't"
    """
    return unicodedata.normalize("NFKC", word).lower().replace("’", "'")


@dataclass(frozen=True)
class Gain:
    """Word accuracy on labelled words that were held back, before and after learning the rest."""

    before: float
    after: float
    words: int


@dataclass(frozen=True)
class Corrections:
    """Counts of labelled words. Make one with `pylid.learn`, and pass it as a profile."""

    lexicon: Counts = field(repr=False, hash=False)  # by language, then by word
    transitions: Counts = field(repr=False, hash=False)  # by language, then by the next word's
    profiles: tuple[Profile, ...] = ()  # of the languages that pylid lacked
    gain: Gain | None = None  # None if there was too little to hold any back

    def __post_init__(self) -> None:
        for name in ("lexicon", "transitions"):
            table = {canonical_tag(tag): dict(row) for tag, row in getattr(self, name).items()}
            for count in (count for row in table.values() for count in row.values()):
                if not isinstance(count, int) or not 0 < count <= MAX_COUNT:
                    raise ProfileError(f"{count!r:.30} is not a count of words")
            object.__setattr__(self, name, table)

    @property
    def languages(self) -> list[str]:
        """The tags of the languages that had labelled words."""
        return list(self.lexicon)

    @property
    def words(self) -> int:
        """How many labelled words it was learnt from."""
        return sum(sum(row.values()) for row in self.lexicon.values())

    def to_bytes(self) -> bytes:
        """The file. It holds no date, so the same labels give the same bytes."""
        document = json.dumps({"format": FORMAT, "version": FORMAT_VERSION, **asdict(self)})
        if len(document) > MAX_PROFILE_BYTES:
            raise ProfileError("too many different words for one file; learn from a part of them")
        return packed(document)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file. A failure leaves any older one whole."""
        with atomic_write(path) as file:
            file.write(self.to_bytes())

    @classmethod
    def from_bytes(cls, data: bytes, source: str = "corrections") -> "Corrections":
        """Read what `to_bytes` wrote. An error's message starts with `source`."""
        with reading(source):
            document = _document(unpacked(data))
            profiles = tuple(Profile(**fields) for fields in document["profiles"])
            gain = Gain(**document["gain"]) if document["gain"] else None
            return cls(document["lexicon"], document["transitions"], profiles, gain)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Corrections":
        """Read what `save` wrote."""
        return cls.from_bytes(stored_bytes(path), os.fspath(path))


def _document(text: bytes) -> Any:
    if not text.startswith(_OPENING):
        raise Refusal("not a file that pylid learn wrote")
    document = json.loads(text)
    if document["version"] != FORMAT_VERSION:
        raise Refusal(f"corrections format {document['version']!r:.20} needs a newer pylid")
    return document


# Whatever may be passed as a profile.
Taught: TypeAlias = Profile | Corrections


def opened(given: Taught | str | os.PathLike[str]) -> Taught:
    """A profile or corrections, read from their file if that is what was given."""
    if isinstance(given, Profile | Corrections):
        return given
    data, source = stored_bytes(given), os.fspath(given)
    with reading(source):
        kind = Corrections if unpacked(data).startswith(_OPENING) else Profile
    return kind.from_bytes(data, source)


def profiles_in(taught: Iterable[Taught]) -> tuple[Profile, ...]:
    """The profiles, with those that corrections hold."""
    groups = (each.profiles if isinstance(each, Corrections) else [each] for each in taught)
    return told_apart(profile for group in groups for profile in group)
