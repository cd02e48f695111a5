"""The forms in which a caller may give gold labels."""

import os
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeAlias

from pylid.files.annotated.gold import Gold, read_gold, validated
from pylid.files.annotated.sentences import GoldError, Sentence
from pylid.files.source import Source

GoldLike: TypeAlias = (
    str | os.PathLike[str] | Gold | Iterable[Sequence[tuple[str, str]]] | Iterable[tuple[str, str]]
)


def as_gold(gold: GoldLike, encoding: str | None = None) -> Gold:
    """Gold from a path, from sentences of (token, label) pairs, or from (text, label) pairs."""
    if isinstance(gold, Gold):
        return gold
    if isinstance(gold, str | os.PathLike):
        return read_gold(gold, encoding=encoding)
    given: list[Any] = list(gold)
    unit = "text" if given and _is_pair(given[0]) else "word"
    sentences = []
    for number, item in enumerate(given, 1):
        pairs = list(item) if unit == "word" and isinstance(item, Iterable) else [item]
        for pair in pairs:
            if not _is_pair(pair):
                raise GoldError(f"gold: item {number}: {pair!r:.60} is not a text and its label")
        if pairs := [(text, label) for text, label in pairs if text or unit == "text"]:
            tokens, labels = zip(*pairs, strict=True)
            sentences.append(Sentence(tokens, labels, lines=[number] * len(pairs)))
    return validated(Source("gold"), unit, sentences, counter="item")


def _is_pair(item: object) -> bool:
    if isinstance(item, str) or not isinstance(item, Collection):
        return False
    return len(item) == 2 and all(isinstance(cell, str) for cell in item)
