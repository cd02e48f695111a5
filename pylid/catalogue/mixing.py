"""What is known of how languages mix: who lives beside whom, and the affixes put on loans."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pylid.catalogue.languages import guest

AFFIX_TABLE = Path(__file__).with_name("affixes.json")


@cache
def _facts() -> Any:
    return json.loads(Path(__file__).with_name("mixing.json").read_bytes())


@cache
def local_to(tag: str) -> frozenset[str]:
    """The languages whose writers commonly mix `tag` into their own."""
    return frozenset(_facts()["contacts"].get(tag, "").split())


@cache
def wider_than(tag: str) -> frozenset[str]:
    """The languages of wider use where `tag` is spoken. The catalogue's guest is so everywhere.

    >>> sorted(wider_than("fy"))
    ['en', 'nl']
    """
    beside = {wider for wider in _facts()["contacts"] if tag in local_to(wider)}
    return frozenset(beside | {guest()}) - {tag}


@cache
def capitalising() -> frozenset[str]:
    """The languages that give every noun a capital, where a capital does not mark a name."""
    return frozenset(_facts()["capitalised_nouns"].split())


@cache
def affixes() -> Mapping[str, Mapping[str, float]]:
    """By language: each affix, written `pre+` or `+suffix`, and its cost on a loan, in nats."""
    table: dict[str, dict[str, float]] = json.loads(AFFIX_TABLE.read_bytes())
    return table
