"""A cell's number as its format shows it, except that no digit and no time of day is hidden."""

from __future__ import annotations

import datetime
import itertools
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel

from pylid.files.source import Shown

EXCEL_DIGITS = 15

# ECMA-376 18.8.30: built-in formats that each locale spells its own way, East Asian and Thai too.
_LOCAL_DATES = frozenset({14, 22, *range(27, 37), *range(50, 59), *range(71, 82)})
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|am/pm|a/p|general|y+|m+|d+|h+|s+(?:\.0+)?|.', re.IGNORECASE
)
_DIGITS = ("0", "#", "?")
# Names of days, months and eras depend on the reader's locale.
_NAMED = re.compile(r"m{3,}|d{3,}|[abeg]|a/p|\[\$-f.00\]|\[\$-x-.*")


def shown(number: float, code: str, format_id: int, epoch: datetime.datetime) -> object:
    """The number, or a `Shown` if its format matters."""
    local = format_id in _LOCAL_DATES
    if not local and not _is_date(code):
        text = _number(number, code)
        return Shown(number, text, code) if text else number
    try:
        moment = from_excel(number, epoch, timedelta=is_timedelta_format(code))
    except (OverflowError, ValueError):
        return number
    if isinstance(moment, datetime.timedelta):
        minutes, seconds = divmod(round(abs(moment.total_seconds())), 60)
        return Shown(
            moment, f"{'-' * (number < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}", code
        )
    if number < 0:
        return number
    text = None if local else _date(moment, _sections(code)[0])
    is_day = number % 1 == 0 and "h" not in code.lower()
    value = moment.date() if is_day and isinstance(moment, datetime.datetime) else moment
    return Shown(value, text or str(value), None if local else code)


_is_date = lru_cache(is_date_format)


@lru_cache
def _sections(code: str) -> list[list[str]]:
    """The tokens for positive numbers, then any for negative ones and for zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency and its locale
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.removeprefix("\\").strip('"')


def _number(number: float, code: str) -> str | None:
    """None for formats that cannot show every digit: fractions, powers and thousands.

    >>> _number(1067, "00000"), _number(-1234.5, '#,##0.00 "€"'), _number(0.256, "0%")
    ('01067', '-1,234.50 €', '25.6%')
    """
    sections = _sections(code)
    tokens = sections[1] if number < 0 and len(sections) > 1 else sections[0]
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    if not places or {"/", "E", "e"} & {*tokens} or tokens[places[-1] + 1 :][:1] == [","]:
        return None
    exact = Decimal(f"{abs(number):.{EXCEL_DIGITS}g}").scaleb(2 * tokens.count("%"))
    whole, _, fraction = f"{exact:f}".partition(".")
    point = tokens.index(".") if "." in tokens else places[-1] + 1
    before, after = tokens[:point], tokens[point:]
    whole = whole.zfill(before.count("0"))
    if "," in before:
        whole, before = f"{int(whole):,}", [token for token in before if token != ","]
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    suffix = "".join(_literal(token) for token in after if token not in (".", *_DIGITS))
    text = f"{_filled(before, whole)}{'.' if fraction else ''}{fraction}{suffix}".strip()
    signed = tokens is not sections[0] and not {"-", "−", "("}.isdisjoint(text)
    return f"-{text}" if number < 0 and not signed else text


def _filled(tokens: Sequence[str], digits: str) -> str:
    """Digits put into their places from the right. The first place takes all that are left.

    >>> _filled([*"(0) 0-00"], "12345")
    '(12) 3-45'
    """
    first = next((at for at, token in enumerate(tokens) if token in _DIGITS), len(tokens))
    text = ""
    for token in reversed(tokens[first + 1 :]):
        if token in _DIGITS:
            text, digits = digits[-1:] + text, digits[:-1]
        else:
            text = _literal(token) + text
    return "".join(map(_literal, tokens[:first])) + digits + text


def _date(moment: datetime.datetime | datetime.time, tokens: Sequence[str]) -> str | None:
    """None for formats that need a locale, or that leave out part of the date."""
    keys = [token.lower() for token in tokens]
    fields = {at: key[0] for at, key in enumerate(keys) if key[0] in "ymdhs"}
    for one, other in itertools.pairwise(list(fields)):
        if fields[one] + fields[other] in ("hm", "ms"):  # elsewhere, m is the month
            fields[other if fields[one] == "h" else one] = "M"
    values = {"h": moment.hour, "M": moment.minute, "s": moment.second}
    if isinstance(moment, datetime.datetime):
        values |= {"y": moment.year, "m": moment.month, "d": moment.day}
    shows = set(fields.values())
    if any(map(_NAMED.fullmatch, keys)) or not shows ^ {*values} <= {*"hMs"}:
        return None
    if "h" not in shows and shows & {*"Ms"}:
        return None
    if "am/pm" in keys:
        values["h"] = moment.hour % 12 or 12
    seconds = f"{moment.second:02}.{moment.microsecond:06}".rstrip("0").rstrip(".")
    pieces = []
    for at, key in enumerate(keys):
        field = fields.get(at)
        if field is None:
            pieces.append(
                ("AM", "PM")[moment.hour > 11] if key == "am/pm" else _literal(tokens[at])
            )
        elif field == "s":
            pieces.append(seconds)
        else:
            pieces.append(f"{values[field] % (100 if key in ('y', 'yy') else 10_000):0{len(key)}}")
        if field == "M" and "s" not in shows and seconds != "00":
            pieces.append(f":{seconds}")
    if "M" not in shows and (
        moment.minute or seconds != "00" or (moment.hour and "h" not in shows)
    ):
        pieces.append(f" {moment.hour:02}:{moment.minute:02}:{seconds}")
    return "".join(pieces)
