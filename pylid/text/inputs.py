"""Check what callers pass as text, and group many texts into batches."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, cast

from pylid.errors import TextTooLongError
from pylid.text.words import BATCH_SIZE

MAX_TEXT_LENGTH = 20_000_000  # characters; War and Peace has about 3 million
_TEXTS_AT_ONCE = 1 << 12


def checked_text(text: object, name: str = "text") -> str:
    """`text`, if it is a string of a length that pylid takes."""
    if not isinstance(text, str):
        hint = "; decode it first" if isinstance(text, bytes | bytearray) else ""
        raise TypeError(f"{name} must be a str, not {type(text).__name__}: {text!r:.40}{hint}")
    if len(text) > MAX_TEXT_LENGTH:
        raise TextTooLongError(
            f"{name} has {len(text):,} characters and the limit is {MAX_TEXT_LENGTH:,}; "
            "pass it in parts"
        )
    return text


def _is_missing(value: object) -> bool:
    """None, NaN, or pandas' NA and NaT, which are known by name so as not to import pandas."""
    is_nan = hasattr(value, "is_integer") and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _python_values(texts: Any) -> Iterable[object]:
    """An Arrow array yields scalars of its own, so it is converted, a slice at a time."""
    if not hasattr(texts, "to_pylist"):
        return cast(Iterable[object], texts)
    starts = range(0, len(texts), _TEXTS_AT_ONCE)
    return chain.from_iterable(texts.slice(at, _TEXTS_AT_ONCE).to_pylist() for at in starts)


def checked_texts(texts: Iterable[object]) -> Iterator[list[str]]:
    """Any iterable of texts as lists of a bounded size, with "" for a missing value."""
    if isinstance(texts, str | bytes | Mapping) or not isinstance(texts, Iterable):
        raise TypeError(f"texts must be an iterable of str, not {type(texts).__name__}")
    batch: list[str] = []
    size = 0
    for number, text in enumerate(_python_values(texts)):
        if type(text) is not str or len(text) > MAX_TEXT_LENGTH:
            text = "" if _is_missing(text) else checked_text(text, f"texts[{number}]")
        size += len(text) + 1
        if batch and (size > BATCH_SIZE or len(batch) == _TEXTS_AT_ONCE):
            yield batch
            batch, size = [], len(text) + 1
        batch.append(text)
    if batch:
        yield batch
