"""Find what is not language in a text: markup, addresses, handles and codes.

Every pattern is possessive or bounded, and starts only where a token starts, so matching is
linear in the text. Classes are spelt out, since `\\w` depends on the Python version.
"""

import html
import re
import unicodedata
from collections.abc import Iterator

_WORD = r"A-Za-z0-9_À-ÖØ-öø-ɏЀ-ӿ"
_URL_PART = r"[!#-;=?-~À-ԯ؀-ۿऀ-෿]"
# An address keeps its inner punctuation, and leaves the sentence's own.
_URL_REST = rf"(?:[.,;:!?')\]*]{{0,8}}+{_URL_PART})*+"
_DOMAINS = "com|org|net|edu|gov|info|io|co|app|dev|tv|ly|uk|fr|nl|ru|jp|cn|br|pl|cz|ch|html?|pdf"
# These are words too ("ende.de"), so they count only when nothing else could be meant.
_WORDLIKE_DOMAINS = "de|es|it|in|be|at|se|no|eu|me|us|ca|au|tr|ro|hu|id"

_NOISE = re.compile(
    rf"""
      <(?P<element>(?i:script|style))\b[^<>]*+>(?:[^<]++|<(?![/A-Za-z]))*+</(?i:(?P=element))>
    | <[!?][^<>]*+>
    | </?[A-Za-z][A-Za-z0-9:-]*+(?:\s*+/?|\s[^<>=]*+=[^<>]*+)>
    | \[/?(?i:b|i|u|s|url|img|quote|code|color|size)(?:=[^\[\]]*+)?\]
    | ```[^`]*+```
    | (?<![{_WORD}])(?:
          (?:[A-Za-z]{{2,8}}://|(?i:www\.|mailto:)){_URL_REST}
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
    """,
    re.VERBOSE | re.ASCII,
)
# Most texts hold none of the above, and this says so ten times faster.
_MAY_HOLD_NOISE = re.compile(
    r"[@<&/=#`\[.:;0-9](?:(?<=[@<&/=#`\[])|(?<=[.:;0-9])-?[A-Za-z]|(?<=[A-Za-z][0-9]))"
)
_DIGIT_BESIDE_LETTER = re.compile(r"[A-Za-z](?=[0-9])|[0-9](?=[A-Za-z])")
_HUMP = re.compile(r"(?<=[a-zß-ÿа-я])(?=[A-ZÀ-ÞА-Я])")
_HASHTAG = re.compile(rf"#[{_WORD}]++")
ENTITY = re.compile(r"&(?:amp;)?(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
# NFKC would spell these signs out as letters, or make a footnote's number part of a word.
_SIGNS = re.compile("[²³⁴-⁹₂-₉™℠№℃℉℡ℹ₨Ⓜ㊗㊙㍱-㏟\U0001f201-\U0001f251]")
# Python sorts a run of combining marks in quadratic time, so long texts go in slices.
_NORMALISED_AT_ONCE = 512
_LONGEST_SPELT = 20
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
_WITH_DIGITS = re.compile(rf"(?<![{_LATIN}0-9])(?=[{_LATIN}]*+[0-9])[{_LATIN}0-9]{{2,}}+")
_SPELT = re.compile(
    rf"(?=.*?[aeiouyà-ü])[2-9]?[{_LATIN}]++(?:[2-9]{{1,2}}[{_LATIN}]++)*+[2-9]?", re.IGNORECASE
)
_DIGIT = re.compile("[0-9]")
_PLAIN_LETTERS = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘꞯǫʀꜱᴛᴜᴠᴡʏᴢ", "abcdeffghijklmnopqqrstuvwyz")
_SMALL_CAPITAL = re.compile("[ᴀʙᴄᴅᴇꜰɢʜᴊᴋʟᴍɴᴏᴘꞯꜱᴛᴜᴠᴡʏᴢ]")
_LETTERS = re.compile(f"[{_LATIN}ɐ-ʯᴀ-ᴢꜰꜱꞯЀ-ӿ]+")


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


def _in_plain_letters(match: re.Match[str]) -> str:
    """`ɪ`, `ʀ`, `ǫ` and `ғ` are real letters too, so they stay in an otherwise ordinary word."""
    word = match[0]
    is_styled = _SMALL_CAPITAL.search(word) or not word.strip("ɪʀғsx")
    return word.translate(_PLAIN_LETTERS) if is_styled else word


def _is_code(token: str) -> bool:
    """Whether letters and digits look like a hash or base64, and not like `mp3` or `2day`."""
    if is_spelt_with_digits(token):
        return False
    mixes = len(_DIGIT_BESIDE_LETTER.findall(token))
    humps = len(_HUMP.findall(token))
    return mixes >= 3 or mixes + humps + 2 * token.endswith("=") >= 4 or token.endswith("==")


def noise_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of `text` that belongs to no language."""
    if _MAY_HOLD_NOISE.search(text):
        for match in _NOISE.finditer(text):
            if match["code"] is None or _is_code(match["code"]):
                yield match.span()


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
    return unicodedata.normalize("NFKC", _SIGNS.sub(" ", text).replace("´", "'"))


def unescaped(entity: str) -> str:
    """The character that an HTML entity stands for, even if it was escaped twice."""
    return html.unescape(html.unescape(entity))


def clean(text: str) -> str:
    """`text` in NFKC, with entities read, noise blanked and hashtags split at their capitals.

    A digit is left beside an ASCII letter only where it is a letter itself.

    >>> clean("<b>Caf&eacute;</b> #BonneNuit www.example.org").split()
    ['Café', '#Bonne', 'Nuit']
    """
    if not text.isascii():
        text = _normalised(text)
        if _SMALL_CAPITAL.search(text):
            text = _LETTERS.sub(_in_plain_letters, text)
    if not _MAY_HOLD_NOISE.search(text):
        return text
    if "&" in text:
        text = _normalised(ENTITY.sub(lambda match: unescaped(match[0]), text))
    kept, position = [], 0
    for start, end in noise_spans(text):
        kept.append(text[position:start])
        position = end
    text = " ".join([*kept, text[position:]])
    if "#" in text:
        text = _HASHTAG.sub(lambda match: _HUMP.sub(" ", match[0]), text)
    return _WITH_DIGITS.sub(_without_numbers, text)
