"""Each language's final word frequencies, one script at a time."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from profiles import kokborok, sources, spellings
from profiles.index import Entry
from profiles.sources import Frequencies, WordList

# A language with little data takes this share of its words from a close relative with much, so that
# a word it has not seen counts little against it, and the words that it does have decide.
_LENDERS = {
    "rw": ("rn", 0.2),
    "hi": ("awa mag hne bho", 0.1),
    "es": ("ast", 0.1),
    "ar": ("arz ary apc", 0.1),
    "bm": ("dyu", 0.2),
}
LEND = 1.0
_WORDS_LENT = 15_000


def _borrowing(own: Frequencies, lender: Frequencies, share: float) -> Frequencies:
    result = {word: (1 - share) * frequency for word, frequency in own.items()}
    for word in sorted(lender, key=lender.__getitem__, reverse=True)[:_WORDS_LENT] if share else ():
        result[word] = result.get(word, 0) + share * lender[word]
    return result


def _english(data: Path) -> Frequencies:
    entry = Entry("en", "", "", "Latn", 0, ("en",))
    return {w: f for w, f in sources.blend(sources.read_lists(entry, data)).items() if f > 3e-7}


def _romanised_hindi(data: Path) -> WordList:
    """Sentences' words, without those that stand in the English version too."""
    counts: Counter[str] = Counter()
    kept_in_english: Counter[str] = Counter()
    for words, translation in sources.parallel_rows(data / "text/hi-Latn/hinglishtop.tsv"):
        for word in words:
            (kept_in_english if word in translation else counts)[word] += 1
    rows = {word: float(n) for word, n in counts.items() if n > kept_in_english[word] / 2}
    return sources.word_list("hinglishtop", rows, "Latn")


def read_script(entries: Sequence[Entry], data: Path) -> dict[str, list[WordList]]:
    """The word lists of one script's languages, as their sources have them."""
    lists = {entry.tag: sources.read_lists(entry, data) for entry in entries}
    for tag in lists.keys() & {"trp", "trp-Beng"}:
        lists[tag] = kokborok.read_lists(data, _english(data))
    if "hi-Latn" in lists:
        lists["hi-Latn"].append(_romanised_hindi(data))
    if "sr-Latn" in lists:
        lists["sr-Latn"] += [
            WordList(found.source, spellings.serbian_in_latin(found.frequencies))
            for found in sources.read_lists(Entry("sr", "", "", "Cyrl", 0, ("sr",)), data)
        ]
    return lists


def frequencies(lists: dict[str, list[WordList]], script: str) -> dict[str, Frequencies]:
    """Clean and blend each language's lists, and add the spellings that they lack."""
    sources.clean(lists)
    special = {"trp": kokborok.in_roman, "trp-Beng": kokborok.in_bengali_script}
    blended = {tag: special.get(tag, sources.blend)(found) for tag, found in lists.items()}
    for lender, (borrowers, share) in _LENDERS.items():
        for borrower in borrowers.split() if lender in blended else ():
            blended[borrower] = _borrowing(blended[borrower], blended[lender], share * LEND)
    return {t: spellings.respelt(f, spellings.habits(t, script)) for t, f in blended.items()}
