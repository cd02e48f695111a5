"""Numbered stand-ins for the people in a chat."""

from __future__ import annotations

import re
from collections.abc import Iterable

_PHONE = r"[@+]\d[\d ()\u2011-]{6,20}\d|\d{10,13}"
_EMAIL = r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_MENTION = r"@\u2068[^\u2069]{1,100}\u2069"
_NAME_PART = re.compile(r"[^\s\d~+()\"',.]{3,}")


class Pseudonyms:
    """Numbers senders in the order of their first message.

    >>> people = Pseudonyms(["Alice Example", "Bob"])
    >>> people.of("Bob"), people.hide("Ask Alice, or call +1 202 555 0100")
    ('Person 2', 'Ask @Person1, or call @someone')
    """

    def __init__(self, senders: Iterable[str]) -> None:
        self._numbers = {name: number for number, name in enumerate(dict.fromkeys(senders), 1)}
        self._spellings: dict[str, int] = {}
        for name, number in self._numbers.items():
            for spelling in (name, name.lstrip("~ "), *_NAME_PART.findall(name)):
                self._spellings.setdefault(spelling.lower(), number)
        longest_first = sorted(filter(None, self._spellings), key=len, reverse=True)
        names = "|".join([_EMAIL, _PHONE, *map(re.escape, longest_first)])
        self._pattern = re.compile(rf"{_MENTION}|(?<!\w)@?(?:{names})(?!\w)", re.IGNORECASE)

    def of(self, sender: str) -> str:
        return f"Person {self._numbers[sender]}"

    def hide(self, text: str) -> str:
        """Names, mentions, phone numbers and addresses become handles, which have no language."""
        return self._pattern.sub(self._handle, text)

    def _handle(self, match: re.Match[str]) -> str:
        number = self._spellings.get(match[0].strip("@\u2068\u2069").lower())
        return f"@Person{number}" if number else "@someone"
