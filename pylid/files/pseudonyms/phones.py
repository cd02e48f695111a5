"""Telling phone numbers from dates, times and amounts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pylid.files.pseudonyms.cues import CURRENCIES, CURRENCY_WORDS

SHORTEST = 7  # digits; also how many, from the end, tell whose number it is

_INVISIBLE = "\u200b-\u200f\u202a-\u202e\u2060-\u2069"
_DASH = "\u2010-\u2015\u2212－-"
_GAP = rf"(?:[^\S\n]|[{_INVISIBLE}./·_()（）{_DASH}]){{1,4}}"
_NUMBER = re.compile(rf"(?:[(（]?[+＋] ?|@)?[(（]?\d++(?:{_GAP}\d++)*+")

_DAY, _MONTH, _YEAR = "(?:[0-2]?[0-9]|3[01])", "(?:0?[1-9]|1[0-2])", "(?:19|20)[0-9]{2}"
_HOUR = "(?:[01]?[0-9]|2[0-4])"
_TO = rf"\s?[{_DASH}]\s?"
# A date or a time that stands in a longer run of the same kind, as in 06.12.20.56.78, is neither.
_NOT_A_PHONE = re.compile(
    rf"""(?<![0-9+])(?:
        (?<![0-9][./])(?:
            {_DAY}(?P<a>[./]){_DAY}(?P=a)(?:{_YEAR}|[0-9]{{2}}) | {_DAY}\.\ {_MONTH}\.\ {_YEAR}
          | {_YEAR}(?P<b>[./]\ ?){_MONTH}(?P=b){_DAY} | {_DAY}/{_DAY} | {_HOUR}\.[0-5][0-9]
        )(?![./]?[0-9])
      | (?<![0-9][ -])(?:{_DAY}\ {_MONTH}\ {_YEAR} | {_YEAR}(?:0[1-9]|1[0-2])[0-3][0-9]
          | {_YEAR}(?:{_TO}|/|\ ){_YEAR} | [01][0-9][03]0{_TO}[0-2][0-9][03]0)(?![ -]?[0-9])
      | (?<![0-9]-)(?:{_DAY}-{_DAY}-(?:{_YEAR}|[0-9]{{2}})|{_YEAR}-{_MONTH}-{_DAY})(?!-?[0-9])
      | {_HOUR}:[0-5][0-9](?::[0-5][0-9])?(?![0-9])
    )""",
    re.VERBOSE,
)
# 1 250 000 and 12.500.000 are amounts, but 612 345 678 is how Spain writes a number.
_AMOUNT = re.compile(
    r"[1-9][0-9]?(?P<gap>[.\s])[0-9]{3}(?P=gap)[0-9]{3}(?:\.[0-9]{1,2})?"
    r"|[1-9][0-9]{0,2}(?:[.\s][0-9]{3})+[.\s]000|[1-9][0-9]{0,5}000|[0-9]{1,2}\.[0-9]+"
    r"|[1-9][0-9]{0,6}\.[0-9]{1,2}"
    rf"|[1-9][0-9. ]{{0,8}}0{_TO}[1-9][0-9. ]{{0,8}}00"
)
# Past eight digits, a price is round or has separators. Money is also sent to phone numbers.
_PRICE = re.compile(rf"[1-9](?:[0-9]{{0,7}}|[0-9]*000)(?:[.\s][0-9]{{2,3}})*(?:{_TO}[1-9][0-9.]*)?")
_CURRENCY_BEFORE = re.compile(rf"(?:{CURRENCIES})\s?$")
_CURRENCY_AFTER = re.compile(
    rf"(?:,[0-9]{{2}})?\s?(?:{CURRENCIES}|{CURRENCY_WORDS}|/-)(?!\s?[0-9])"
)


def ending(number: str) -> str:
    """The digits that stay the same however a number is dialled.

    >>> ending("+91 98765 43210"), ending("০৯৮৭৬৫৪৩২১০")
    ('6543210', '6543210')
    """
    return _digits(number)[-SHORTEST:]


def phone_spans(text: str, known: frozenset[str] = frozenset()) -> Iterator[tuple[int, int]]:
    """Where the phone numbers are. One with a `known` ending is one whatever it looks like.

    >>> text = "On 31.12.2020 22.28, pay € 1 250 000 or call (202) 555-0100"
    >>> [text[start:end] for start, end in phone_spans(text)]
    ['(202) 555-0100']
    """
    if len(_digits(text)) < SHORTEST:
        return
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    position = 0
    for found in _NUMBER.finditer(text):
        if ending(found[0]) in known:
            yield from _unknown_phones(text, position, found.start())
            yield found.span()
            position = found.end()
    yield from _unknown_phones(text, position, len(text))


def _unknown_phones(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    blanked = _NOT_A_PHONE.sub(lambda found: "#" * len(found[0]), text[start:end])
    for found in _NUMBER.finditer(blanked):
        number = found[0].lstrip("(")
        if len(_digits(number)) < SHORTEST or _AMOUNT.fullmatch(number):
            continue
        priced = _CURRENCY_BEFORE.search(blanked, max(0, found.start() - 6), found.start())
        if not (
            _PRICE.fullmatch(number) and (priced or _CURRENCY_AFTER.match(blanked, found.end()))
        ):
            # A bracket around the whole number is the sentence's own.
            unclosed = found[0].startswith("(") and ")" not in found[0]
            yield start + found.start() + unclosed, start + found.end()


def _digits(text: str) -> str:
    return "".join(str(int(digit)) for digit in re.findall(r"\d", text))
