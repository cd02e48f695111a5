"""The constants that a caller may change, in one frozen object that saves as JSON."""

import json
import math
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from numbers import Real
from pathlib import Path

from pylid.atomic import atomic_write
from pylid.catalogue import canonical_tag
from pylid.errors import PylidError

FORMAT = "pylid-settings"
FORMAT_VERSION = 1
MAX_NGRAM_ORDER = 8
_MAX_FILE_SIZE = 1 << 20

_POSITIVE = (1e-9, 1e6)
_NOT_NEGATIVE = (0.0, 1e6)
_LIMITS = {
    "lexicon_weight": (0.0, 1.0),
    "stay": (0.0, 1.0),
    "word_cap": (1.0, 30.0),
    "name_cap": (1.0, 30.0),
    "ngram_order": (1, MAX_NGRAM_ORDER),
    "ngram_smoothing": _POSITIVE,
    "laplace": _POSITIVE,
    "letter_weight": _NOT_NEGATIVE,
    "bigram_weight": _NOT_NEGATIVE,
    "bonus_decay": _NOT_NEGATIVE,
    "bonus_strength": _NOT_NEGATIVE,
}
_OPTIONAL = ("stay", "ngram_smoothing")


def _checked(name: str, value: object, low: float, high: float) -> float:
    number = value if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if number < low or not number <= high:
        raise PylidError(f"{name} must be a number from {low:g} to {high:g}, not {value!r:.40}")
    return float(number)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The constants of both methods. Change one with `dataclasses.replace`."""

    # The words method and the tagger.
    lexicon_weight: float = 0.9  # λ: the lexicon's share of P(word | language)
    stay: float | None = None  # P_stay; None also lets single words be borrowed
    # The probability that a sentence starts in a language; those not named share the rest.
    first_word_bias: Mapping[str, float] = field(default_factory=dict, hash=False)
    word_cap: float = 14.0  # the most, in nats, that one word can count against a language
    name_cap: float = 4.0  # the same for a capitalised word, which may be a name

    # Training.
    ngram_order: int = 5
    ngram_smoothing: float | None = None  # an additive constant; None is Witten-Bell

    # The Aitchison classifier.
    laplace: float = 0.1
    letter_weight: float = 1.0  # λc
    bigram_weight: float = 1.0  # λb
    bonus_decay: float = 0.05  # α
    bonus_strength: float = 2.0  # β

    def __post_init__(self) -> None:
        for name, limits in _LIMITS.items():
            if getattr(self, name) is not None or name not in _OPTIONAL:
                object.__setattr__(self, name, _checked(name, getattr(self, name), *limits))
        if self.ngram_order != int(self.ngram_order):
            raise PylidError(f"ngram_order must be a whole number, not {self.ngram_order}")
        object.__setattr__(self, "ngram_order", int(self.ngram_order))
        if not isinstance(self.first_word_bias, Mapping):
            raise PylidError("first_word_bias must map language tags to probabilities")
        bias = {
            canonical_tag(tag): _checked(f"first_word_bias[{tag!r}]", probability, 0, 1)
            for tag, probability in self.first_word_bias.items()
        }
        if sum(bias.values()) > 1 + 1e-9:
            raise PylidError("the probabilities of first_word_bias add up to more than 1")
        object.__setattr__(self, "first_word_bias", bias)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the settings as JSON. A failure leaves any older file whole."""
        document = {"format": FORMAT, "version": FORMAT_VERSION, **asdict(self)}
        with atomic_write(path) as file:
            file.write(json.dumps(document, indent=2).encode() + b"\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Settings":
        """Read what `save` wrote. A constant that the file lacks keeps its default."""
        try:
            with Path(path).open("rb") as file:
                document = json.loads(file.read(_MAX_FILE_SIZE))
        except OSError as error:
            raise PylidError(f"{path}: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            raise PylidError(f"{path}: not a settings file: {error}") from None
        if not isinstance(document, dict) or document.pop("format", FORMAT) != FORMAT:
            raise PylidError(f"{path}: not a settings file")
        version = document.pop("version", FORMAT_VERSION)
        if version != FORMAT_VERSION:
            raise PylidError(f"{path}: settings format {version!r:.20} needs a newer pylid")
        for name in sorted(document.keys() - {item.name for item in fields(cls)}):
            raise PylidError(f"{path}: unknown setting {name!r:.40}")
        try:
            return cls(**document)
        except PylidError as error:
            raise PylidError(f"{path}: {error}") from None
