"""A language that a user has taught pylid, and the file that holds it.

The file is gzipped UTF-8 text. Its first line is a JSON object that gives the format's version,
and will in every later format. Each further line is `word<TAB>count`, commonest first. In format 1,
words were cut at every apostrophe and digit; in format 2 they may hold both.
"""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pylid.atomic import atomic_write
from pylid.catalogue import NO_LANGUAGE, UNDETERMINED, Language, canonical_tag, shipped
from pylid.errors import PylidError
from pylid.settings import Settings
from pylid.text.characters import UNSPACED, script_codes, script_group

FORMAT = "pylid-profile"
FORMAT_VERSION = 2
SUFFIX = ".pylid"
PRIVACY_NOTICE = (
    "A profile holds words from its training text, names included. "
    "Share it only with people who may read them."
)

MAX_WORDS = 100_000
MAX_WORD_LENGTH = 40
MAX_NAME_LENGTH = 100
MAX_COUNT = 1e15
# Packed or unpacked. A profile within the limits above always fits.
MAX_PROFILE_BYTES = 20_000_000

_GZIP_MAGIC = b"\x1f\x8b"
_WORD = re.compile(rf"[^\x00-&(-1:-@\[-`{{-\xa0\ud800-\udfff]{{1,{MAX_WORD_LENGTH}}}")
_FORMAT_1_WORD = re.compile("[^'2-9]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_FIELDS = ("version", "tag", "name", "script", "ngram_order", "ngram_smoothing")


class ProfileError(PylidError):
    """A profile that cannot be made, read or used."""


@dataclass(frozen=True)
class Profile:
    """The word counts of one language. Make one with `pylid.train`."""

    tag: str
    name: str
    script: str  # ISO 15924
    counts: Mapping[str, float] = field(repr=False, hash=False)  # by folded word
    ngram_order: int = Settings.ngram_order
    ngram_smoothing: float | None = Settings.ngram_smoothing
    version: int = FORMAT_VERSION  # of the format, which says how the words were cut

    def __post_init__(self) -> None:
        tag = canonical_tag(self.tag)
        if tag in (UNDETERMINED, NO_LANGUAGE):
            raise ProfileError(f"the tag {tag!r} is reserved; use a private one, such as 'x-mine'")
        if not isinstance(self.name, str) or not 0 < len(self.name) <= MAX_NAME_LENGTH:
            raise ProfileError(f"a language's name must have 1 to {MAX_NAME_LENGTH} characters")
        if script_group(self.script) not in script_codes()[2:]:
            raise ProfileError(f"unknown script {self.script!r:.20}")
        if self.version not in range(1, FORMAT_VERSION + 1):
            raise ProfileError(f"unknown profile format {self.version!r:.20}")
        if not 0 < len(self.counts) <= MAX_WORDS:
            raise ProfileError(f"a profile must hold 1 to {MAX_WORDS:,} words")
        for word, count in self.counts.items():
            if not _WORD.fullmatch(word) or not 0 < count <= MAX_COUNT:
                raise ProfileError(f"{word!r:.50} with the count {count!r} is not a valid word")
        settings = Settings(ngram_order=self.ngram_order, ngram_smoothing=self.ngram_smoothing)
        object.__setattr__(self, "tag", tag)
        object.__setattr__(self, "name", _SURROGATE.sub("\ufffd", self.name))
        # A word rarer than this beside the commonest would vanish in the model's arithmetic.
        least = max(self.counts.values()) / MAX_COUNT
        counts = {word: max(count, least) for word, count in self.counts.items()}
        object.__setattr__(self, "counts", commonest(counts, MAX_WORDS))
        object.__setattr__(self, "ngram_order", settings.ngram_order)
        object.__setattr__(self, "ngram_smoothing", settings.ngram_smoothing)

    @property
    def has_whole_words(self) -> bool:
        """False if its words were cut at apostrophes and digits: `k'aax` as `k` and `aax`."""
        return self.version > 1

    @property
    def extends(self) -> Language | None:
        """The shipped language that it adds to, unless it is a language of its own."""
        known = shipped().get(self.tag)
        return known if known and script_group(known.script) == script_group(self.script) else None

    @property
    def words(self) -> int:
        """About how many running words it was trained on."""
        if letters_per_word := UNSPACED.get(script_group(self.script)):
            total = sum(len(word) * count for word, count in self.counts.items()) / letters_per_word
        else:
            total = sum(self.counts.values())
        return max(round(total), len(self.counts))  # the counts may be relative frequencies

    def merged(self, other: "Profile") -> "Profile":
        """With the words of another profile of its script, as if trained on both texts."""
        version = min(self.version, other.version)
        counts: dict[str, float] = {}
        for word, count in (*self.counts.items(), *other.counts.items()):
            # One profile's words are all cut alike, so here the older format prevails.
            for piece in [word] if version > 1 else _FORMAT_1_WORD.findall(word):
                counts[piece] = min(counts.get(piece, 0) + count, MAX_COUNT)
        return replace(self, counts=commonest(counts, MAX_WORDS), version=version)

    def to_bytes(self) -> bytes:
        """The profile as a file. It holds no date, so equal profiles give equal bytes."""
        header = {"format": FORMAT}
        header |= {name: getattr(self, name) for name in _FIELDS}
        rows = (
            f"{word}\t{repr(count).removesuffix('.0')}\n" for word, count in self.counts.items()
        )
        return packed(f"{json.dumps(header)}\n{''.join(rows)}")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the profile. A failure leaves any older file whole."""
        with atomic_write(path) as file:
            file.write(self.to_bytes())

    @classmethod
    def from_bytes(cls, data: bytes, source: str = "profile") -> "Profile":
        """Read what `to_bytes` wrote. An error's message starts with `source`."""
        with reading(source):
            first_line, _, rows = unpacked(data).partition(b"\n")
            header = _header(first_line)
            return cls(counts=_counts(rows), **{name: header[name] for name in _FIELDS})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Profile":
        """Read what `save` wrote."""
        return cls.from_bytes(stored_bytes(path), os.fspath(path))


def told_apart(profiles: Iterable[Profile]) -> tuple[Profile, ...]:
    """Keep apart languages that share only a tag, as two people's `qaa` do: the second gets a 2.

    >>> both = [Profile("qaa", name, "Latn", {"word": 1}) for name in ("Zvo", "Xlu", "zvo")]
    >>> [profile.tag for profile in told_apart(both)]
    ['qaa', 'qaa-x-2', 'qaa']
    """
    names: dict[str, list[str]] = {}
    apart = []
    for profile in profiles:
        if profile.tag not in shipped() and profile.name != profile.tag:
            seen, name = names.setdefault(profile.tag, []), profile.name.casefold()
            if name not in seen:
                seen.append(name)
            if place := seen.index(name):
                joint = "-" if "x" in profile.tag.split("-") else "-x-"
                profile = replace(profile, tag=f"{profile.tag}{joint}{place + 1}")
        apart.append(profile)
    return tuple(apart)


def commonest(counts: Mapping[str, float], limit: int) -> dict[str, float]:
    """At most `limit` words, by falling count and then by spelling."""
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return {word: float(count) for word, count in ranked[:limit]}


class Refusal(Exception):
    """A file that is refused for something other than damage."""


@contextmanager
def reading(source: str) -> Iterator[None]:
    """Turns whatever is wrong with a stored file into an error that starts with `source`."""
    try:
        yield
    except Refusal as error:
        raise ProfileError(f"{source}: {error!s:.200}") from None
    except KeyError as error:
        raise ProfileError(f"{source}: the profile is damaged: it has no {error}") from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise ProfileError(f"{source}: the profile is damaged: {error!s:.200}") from None


def stored_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, or enough of them to show that it is past the limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_PROFILE_BYTES + 1)
    except OSError as error:
        raise ProfileError(f"{path}: cannot be read: {error.strerror}") from None


def packed(text: str) -> bytes:
    """Gzipped, with no date."""
    stream = io.BytesIO()
    with gzip.GzipFile(fileobj=stream, mode="wb", mtime=0) as file:
        file.write(text.encode())
    return stream.getvalue()


def unpacked(data: bytes) -> bytes:
    """The reverse, within the limit on size."""
    limit = f"the limit of {MAX_PROFILE_BYTES // 1_000_000} MB for a profile"
    if len(data) > MAX_PROFILE_BYTES:
        raise Refusal(f"larger than {limit}")
    if not data.startswith(_GZIP_MAGIC):
        raise Refusal("not a pylid profile" if data else "empty, so not a pylid profile")
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            text = file.read(MAX_PROFILE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise ValueError("it is cut short, or its bytes have changed") from None
    if len(text) > MAX_PROFILE_BYTES:
        raise Refusal(f"unpacks past {limit}")
    return text


def _header(line: bytes) -> dict[str, Any]:
    try:
        header = json.loads(line[:10_000])
    except (ValueError, RecursionError):
        header = None
    if line.startswith(b'{"format": "pylid-corrections"'):
        raise Refusal("holds what pylid learnt from labelled words, not a language's profile")
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise Refusal("not a pylid profile")
    version = header["version"]
    if not isinstance(version, int) or version < 1:
        raise ValueError(f"its format is {version!r:.20}")
    if version > FORMAT_VERSION:
        raise Refusal(
            f"profile format {version} needs a newer pylid; this one reads format {FORMAT_VERSION}"
        )
    return header


def _counts(rows: bytes) -> dict[str, float]:
    if rows.count(b"\n") > MAX_WORDS:
        raise Refusal(f"holds more than the limit of {MAX_WORDS:,} words for a profile")
    counts: dict[str, float] = {}
    for number, row in enumerate(io.BytesIO(rows), start=2):
        try:
            word, count = row.decode().split("\t", 1)
            counts[word] = counts.get(word, 0) + float(count)
        except ValueError:
            raise ValueError(f"line {number} is not a word, a tab and a count") from None
    return counts
