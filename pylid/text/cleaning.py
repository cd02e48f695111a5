"""Find what is not language in a text: markup, addresses, handles and codes.

Every pattern is possessive or bounded, and starts only where a token starts, so matching is
linear in the text. Classes are spelt out, since `\\w` depends on the Python version.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator

from pylid.arrays import code_points
from pylid.text import signs
from pylid.text.characters import kinds
from pylid.text.disguises import (
    LATIN_LETTERS,
    decoded_again,
    rejoined,
    without_lookalikes,
    without_small_capitals,
)
from pylid.text.scraps import scrap_spans

_LETTER = f"{LATIN_LETTERS}Ѐ-ӿ"
_WORD = f"{_LETTER}0-9_"
_URL_PART = r"[!#-;=?-~À-ԯ؀-ۿऀ-෿]"
# An address keeps its inner punctuation, and leaves the sentence's own.
_URL_REST = rf"(?:[.,;:!?')\]*]{{0,8}}+{_URL_PART})*+"
_DOMAINS = "com|org|net|edu|gov|info|io|co|app|dev|tv|ly|uk|fr|nl|ru|jp|cn|br|pl|cz|ch|html?|pdf"
# These are words too ("ende.de"), so they count only when nothing else could be meant.
_WORDLIKE_DOMAINS = "de|es|it|in|be|at|se|no|eu|me|us|ca|au|tr|ro|hu|id"

_NOISE = re.compile(
    rf"""
    # Most places are inside a word, or at the start of one that a space ends: these fail at once.
    (?:(?=[<\[`(:;=])|(?<![{_WORD}])(?![{_LETTER}]*+,?\ (?!@)))(?:
      <(?P<element>(?i:script|style))\b[^<>]*+>(?:[^<]++|<(?![/A-Za-z]))*+</(?i:(?P=element))>
    | <[!?][^<>]*+>
    | </?[A-Za-z][A-Za-z0-9:-]*+(?:\s*+/?|\s[^<>=]*+=[^<>]*+)>
    | \[/?(?i:b|i|u|s|url|img|quote|code|color|size)(?:=[^\[\]]*+)?\]
    | ```[^`]*+```
    | \(cid:[0-9]++\)
    | (?<![{_WORD}])(?:
          (?:[A-Za-z]{{2,8}}://|(?i:www\.(?=[0-9]*+[a-z])|mailto:)){_URL_REST}
        | (?:RT\ )?@[{_WORD}]++(?:[.@][{_WORD}]++)*+
        | /?[ur]/[A-Za-z0-9_-]{{3,}}+
        | :[a-z][a-z_]{{2,30}}+:(?![{_WORD}])
      )
    | [:;=]-?[DPpOo](?![{_WORD}'])(?!\ [a-z]{{2}})
    | (?<![{_WORD}.+-])(?:
          [{_WORD}.+-]++@[{_WORD}-]++(?:\.[{_WORD}-]++)++
        | (?:[{_WORD}-]++\.)++(?:[a-z]{{2,6}}/{_URL_REST}|(?:{_DOMAINS})(?![{_WORD}]))
        | [{_WORD}-]{{4,}}+\.(?:{_WORDLIKE_DOMAINS})(?=\s*+\Z|[,.)])
      )
    | (?<![{_WORD}+/-])(?P<code>(?=[A-Za-z_+/-]*+[0-9=])[A-Za-z0-9_+/-]{{4,}}+=*+)(?![{_WORD}])
    )
    """,
    re.VERBOSE | re.ASCII,
)
_DIGIT_BESIDE_LETTER = re.compile(r"[A-Za-z](?=[0-9])|[0-9](?=[A-Za-z])")
_HUMP = re.compile(r"(?<=[a-zß-ÿа-я])(?=[A-ZÀ-ÞА-Я])")
_HASHTAG = re.compile(rf"#[{_WORD}]++")
# Matched on a text's kinds, backwards.
_TRAILING_HASHTAGS = re.compile(rb"(?:(?:[auhm0_ij]++\#)++(?![auh])|[^auh])*+")
ENTITY = re.compile(r"&(?:amp;)?(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
# NFKC would spell these signs out as letters, a space and a mark, or digits that join a word.
_SIGNS = re.compile("[¯¨¸˘-˝‾゛゜￣²³⁴-⁹₂-₉™℠№℃℉℡ℹ₨Ⓜ㊗㊙㍱-㏟\U0001f201-\U0001f251]")
# Python sorts a run of combining marks in quadratic time, so long texts go in slices.
_NORMALISED_AT_ONCE = 512
_LONGEST_SPELT = 20
_WITH_DIGITS = re.compile(rf"(?<![{LATIN_LETTERS}])[{LATIN_LETTERS}]*+[0-9][{LATIN_LETTERS}0-9]*+")
_SPELT = re.compile(
    rf"(?=.*?[aeiouyà-ü])[2-9]?[{LATIN_LETTERS}]++(?:[2-9]{{1,2}}[{LATIN_LETTERS}]++)*+[2-9]?",
    re.IGNORECASE,
)
_DIGIT = re.compile("[0-9]")


def is_spelt_with_digits(token: str) -> bool:
    """Whether the digits in a run of Latin letters and digits stand for sounds.

    They do in a word that has a vowel, no 0 or 1, and about two letters or more to each digit.
    A capital inside the word, or a short word in capitals, makes it a code.

    >>> [token for token in "3andi m3a sba7 2day 10km 3rd covid19 H2O".split()
    ...  if is_spelt_with_digits(token)]
    ['3andi', 'm3a', 'sba7', '2day']
    """
    if len(token) > _LONGEST_SPELT or not _SPELT.fullmatch(token):
        return False
    digits = len(_DIGIT.findall(token))
    plain_case = token[1:].islower() or (token.isupper() and len(token) - digits > 3)
    return plain_case and 0 < digits <= (len(token) + 1) // 3


def _without_numbers(match: re.Match[str]) -> str:
    return match[0] if is_spelt_with_digits(match[0]) else _DIGIT.sub(" ", match[0])


def _is_code(token: str) -> bool:
    """Whether letters and digits look like a hash or base64, and not like `mp3` or `2day`."""
    if is_spelt_with_digits(token):
        return False
    mixes = len(_DIGIT_BESIDE_LETTER.findall(token))
    humps = len(_HUMP.findall(token))
    return mixes >= 3 or mixes + humps + 2 * token.endswith("=") >= 4 or token.endswith("==")


def _markup_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in _NOISE.finditer(text):
        if match["code"] is None or _is_code(match["code"]):
            yield match.span()


def noise_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of `text` that belongs to no language. Some may overlap."""
    found = signs.signs_in(text)
    if found & signs.SCRAPS:
        yield from scrap_spans(without_lookalikes(text) if found & signs.MIXED_SCRIPTS else text)
    if found & signs.NOISE:
        yield from _markup_spans(text)


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    kept, position = [], 0
    for start, end in sorted(spans):
        kept.append(text[position:start])
        position = max(position, end)
    return " ".join([*kept, text[position:]])


def without_markup(text: str) -> str:
    """`text` with markup, addresses, handles and codes blanked."""
    return _blanked(text, _markup_spans(text))


def _with_hashtags_read(text: str) -> str:
    """Hashtags at the end are mostly English whatever the text, so they count only when alone."""
    backwards = kinds().take(code_points(text))[::-1].tobytes()
    tail = _TRAILING_HASHTAGS.match(backwards)
    if tail and tail.end() < len(text) and (last := backwards.rfind(b"#", 0, tail.end())) >= 0:
        text = text[: -last - 1]
    return _HASHTAG.sub(lambda match: _HUMP.sub(" ", match[0]), text)


def slices(text: str, size: int) -> Iterator[str]:
    """`text` in parts of at most `size` characters, cut at white space where there is any."""
    start = 0
    while len(text) - start > size:
        end = start + size
        end = max(text.rfind(" ", start, end), text.rfind("\n", start, end)) + 1 or end
        yield text[start:end]
        start = end
    yield text[start:]


def _normalised(text: str) -> str:
    if len(text) > _NORMALISED_AT_ONCE:
        return "".join(map(_normalised, slices(text, _NORMALISED_AT_ONCE)))
    if unicodedata.is_normalized("NFKC", text):
        return text
    return unicodedata.normalize("NFKC", _SIGNS.sub("^", text).replace("´", "'"))


def unescaped(entity: str) -> str:
    """The character that an HTML entity stands for, even if it was escaped twice."""
    return html.unescape(html.unescape(entity))


def clean(text: str, found: int | None = None) -> str:
    """`text` in NFKC, with disguised words restored and whatever is not language blanked.

    A digit is left beside an ASCII letter only where it is a letter itself. `found` is the text's
    signs, if they are known; a text with none has the same words as it is, and is left so.

    >>> clean("<b>Caf&eacute;</b> #BonneNuit à www.example.org #night").split()
    ['Café', '#Bonne', 'Nuit', 'à']
    """
    found = signs.signs_in(text) if found is None else found
    if not found:
        return text
    plain = decoded_again(text) if found & signs.MISREAD else text
    if "&" in plain:
        plain = ENTITY.sub(lambda match: unescaped(match[0]), plain)
    if plain != text:
        text, found = plain, signs.signs_in(plain)
    if not text.isascii():
        text = _normalised(text)
    if found & signs.UNNORMALISED:
        text = without_small_capitals(text)
    if found & signs.MIXED_SCRIPTS:
        text = without_lookalikes(text)
    if found & signs.NOISE:
        text = without_markup(text)
        if "#" in text:
            text = _with_hashtags_read(text)
    if found & signs.DIGIT_BESIDE_LETTER:
        text = _WITH_DIGITS.sub(_without_numbers, text)
    if found & signs.SPACED_OUT:
        text = rejoined(text)
    if found & signs.SCRAPS and not text.isascii():
        text = _blanked(text, scrap_spans(text))
    return text
