"""Telling phone numbers from dates, times and amounts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pylid.files.pseudonyms.cues import CURRENCIES, CURRENCY_WORDS, PHONE_WORDS, PRICE_WORDS

SHORTEST = 7  # digits; also how many, from the end, tell whose number it is

_INVISIBLE = "\u200b-\u200f\u202a-\u202e\u2060-\u2069"
_DASH = "\u2010-\u2015\u2212－-"
_GAP = rf"(?:[^\S\n]|[{_INVISIBLE}./·_()（）{_DASH}]){{1,4}}"
_NUMBER = re.compile(rf"(?:[(（]?[+＋] ?|@)?[(（]?\d++(?:{_GAP}\d++)*+")

_DAY, _MONTH = "(?:0?[1-9]|[12][0-9]|3[01])", "(?:0?[1-9]|1[0-2])"
_YEAR, _NEAR_YEAR = "(?:19|20)[0-9]{2}", "(?:19[0-9]|20[0-3])[0-9]"
_HOUR = "(?:[01]?[0-9]|2[0-4])"
_TO = rf"\s?[{_DASH}]\s?"
# A date or a time that stands in a longer run of the same kind, as in 06.12.20.56.78, is neither.
_DATE_OR_TIME = re.compile(
    rf"""(?<![0-9+])(?:
        (?<![0-9][./])(?:
            {_DAY}(?P<a>[./]){_DAY}(?P=a)(?:{_YEAR}|[0-9]{{2}}) | {_DAY}\.\ {_MONTH}\.\ {_YEAR}
          | {_YEAR}(?P<b>[./]\ ?){_MONTH}(?P=b){_DAY}
          | (?:{_DAY}/{_DAY} | {_HOUR}\.[0-5][0-9])(?!(?:\ [0-9]{{2,3}}){{2}}(?![.:/]?[0-9]))
        )(?![./]?[0-9])
      | (?<![0-9]-)(?:{_DAY}-{_DAY}-(?:{_YEAR}|[0-9]{{2}})|{_YEAR}-{_MONTH}-{_DAY})(?!-?[0-9])
      | {_HOUR}:[0-5][0-9](?::[0-5][0-9])?(?![0-9])
    )""",
    re.VERBOSE,
)
_ROUND = r"[1-9][0-9]*(?:[.\s][0-9]{3})*(?<=[05]0)"
# Some phone numbers look like these too, so a word such as "call" overrules them. Only a round
# number is an amount by its shape: 1 250 000 is one, but Norway and Oman dial 92 345 678.
_LIKELY_OTHER = re.compile(
    rf"""{_DAY}\ {_MONTH}\ {_NEAR_YEAR} | {_NEAR_YEAR}(?=[0-9]{{4}}){_MONTH}{_DAY}
      | {_NEAR_YEAR}(?:{_TO}|/|\ ){_NEAR_YEAR} | [01][0-9][03]0{_TO}[0-2][0-9][03]0
      | [1-9][0-9]{{0,2}}(?:[.\s][0-9]{{3}})+[.\s]000(?:\.[0-9]{{1,2}})? | [1-9][0-9]{{0,4}}0000
      | [0-9]\.[0-9]+ | [1-9][0-9]{{0,6}}\.[0-9]{{1,2}} | {_ROUND}{_TO}{_ROUND}(?<=00)
    """,
    re.VERBOSE,
)
_CALLING = re.compile(rf"(?:{PHONE_WORDS})[^0-9#\n]{{0,20}}$")
_COSTING = re.compile(rf"{PRICE_WORDS}[^0-9#\n,.;!?]{{0,15}}$")
_THOUSANDS = re.compile(r"[1-9][0-9]?(?P<gap>[.\s])[0-9]{3}(?P=gap)[0-9]{3}")
# Past eight digits, a price is round or has separators. Money is also sent to phone numbers.
_PRICE = re.compile(rf"[1-9](?:[0-9]{{0,7}}|[0-9]*000)(?:[.\s][0-9]{{2,3}})*(?:{_TO}[1-9][0-9.]*)?")
# A currency between two numbers may be the other's: "50 kr 20304050".
_CURRENCY_BEFORE = re.compile(rf"(?<![0-9])(?<![0-9]\s)(?:{CURRENCIES})\s?$")
_CURRENCY_AFTER = re.compile(
    rf"(?:,[0-9]{{2}})?\s?(?:{CURRENCIES}|{CURRENCY_WORDS}|/-)(?!\.?\s?[0-9])"
    r"|(?<=[.\s][0-9]{3}),[0-9]{2}(?![0-9 ]?[0-9])"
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
    blanked = _DATE_OR_TIME.sub(lambda found: "#" * len(found[0]), text[start:end])
    for found in _NUMBER.finditer(blanked):
        if _is_phone(found):
            # A bracket around the whole number is the sentence's own.
            unclosed = found[0].startswith("(") and ")" not in found[0]
            yield start + found.start() + unclosed, start + found.end()


def _is_phone(found: re.Match[str]) -> bool:
    text, number = found.string, found[0].lstrip("(")
    if len(_digits(number)) < SHORTEST:
        return False
    before = max(0, found.start() - 40), found.start()
    priced = _CURRENCY_BEFORE.search(text, *before) or _CURRENCY_AFTER.match(text, found.end())
    if priced and (_PRICE.fullmatch(number) or _LIKELY_OTHER.fullmatch(number)):
        return False
    if _CALLING.search(text, *before):
        return True
    costs = _THOUSANDS.fullmatch(number) and _COSTING.search(text, *before)
    return not (costs or _LIKELY_OTHER.fullmatch(number))


def _digits(text: str) -> str:
    return "".join(str(int(digit)) for digit in re.findall(r"\d", text))
