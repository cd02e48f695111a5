"""Romanise Chinese, Japanese and Korean, which takes a dictionary or a library of its own.

Each is imported when first used, so that the rest of the build runs without them.
"""

from collections.abc import Callable


def _pinyin() -> Callable[[str], str]:
    from pypinyin import Style, lazy_pinyin

    def romanise(word: str) -> str:
        # People type it by the word and by the syllable alike.
        syllables = lazy_pinyin(word, style=Style.TONE)
        return " ".join(["".join(syllables), *syllables])

    return romanise


def _hepburn() -> Callable[[str], str]:
    from cutlet import Cutlet

    romanise: Callable[[str], str] = Cutlet(use_foreign_spelling=False).romaji
    return romanise


def _by_syllable() -> Callable[[str], str]:
    from anyascii import anyascii

    romanise: Callable[[str], str] = anyascii
    return romanise


LIBRARIES = {"pypinyin": _pinyin, "cutlet": _hepburn, "anyascii": _by_syllable}
