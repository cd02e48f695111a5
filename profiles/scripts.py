"""Convert word frequencies into a language's other script, which has little or no text."""

import gzip
import re
from collections import Counter

import msgpack
from wordfreq.util import data_path

from profiles.sources import Frequencies

_SERBIAN = str.maketrans(
    dict(zip("абвгдђежзијклмнопрстћуфхцчш", "abvgdđežzijklmnoprstćufhcčš", strict=True))
    | {"љ": "lj", "њ": "nj", "џ": "dž"}
)
_TATAR = str.maketrans(
    dict(zip("аәбвгдежҗзийклмнңоөпрстуүфхһчшыэ", "aäbwgdejcziyklmnñoöprstuüfxhçşıe", strict=True))
    | {"ё": "yo", "ц": "ts", "щ": "şç", "ю": "yu", "я": "ya", "ъ": "", "ь": ""}
)
# Latin Tatar writes what Cyrillic leaves to vowel harmony. These apply in order.
_TATAR_IN_CONTEXT = [
    (re.compile(pattern), letters)
    for pattern, letters in [
        ("к(?=[аоуыъ])|(?<=[аоуыюя])к(?![әөүие])|(?<=[аоуы][йлнрш])к$", "q"),
        ("г(?=[аоуыъ])|(?<=[аоуыюя])г(?![әөүие])", "ğ"),
        ("(?<=[әиеөү])я|я(?=.{1,2}[әьү])", "yä"),
        ("(?<=[әиеөү])ю|ю(?=.{1,2}[әь])", "yü"),
        ("(?<=[аоуы])е|^е(?=[^әеиүь]*$)", "yı"),
        ("(?<=[әөүи])е|^е", "ye"),
        ("(?<=[аәя])[уү]", "w"),
    ]
]


def serbian_in_latin(frequencies: Frequencies) -> Frequencies:
    """Serbian's two alphabets match letter for letter."""
    return {word.translate(_SERBIAN): frequency for word, frequency in frequencies.items()}


def tatar_in_latin(frequencies: Frequencies) -> Frequencies:
    """In the Zamanälif alphabet."""
    result: Frequencies = {}
    for word, frequency in frequencies.items():
        for pattern, letters in _TATAR_IN_CONTEXT:
            word = pattern.sub(letters, word)
        word = word.translate(_TATAR)
        if word and max(word) < "\u0400":
            result[word] = result.get(word, 0) + frequency
    return result


def chinese_in_traditional(frequencies: Frequencies, traditional: Frequencies) -> Frequencies:
    """Each simplified character becomes the form of it that `traditional` uses most."""
    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        simplified = msgpack.load(file, strict_map_key=False)
    uses: Counter[str] = Counter()
    for word, frequency in traditional.items():
        uses.update(dict.fromkeys(word, frequency))
    table = {ord(form.translate(simplified)): form for form, _ in reversed(uses.most_common())}
    return {word.translate(table): frequency for word, frequency in reversed(frequencies.items())}
