"""Read each language's word lists, clean them, and blend them into one list of frequencies."""

import lzma
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import quantiles

import wordfreq

from profiles.index import Entry
from pylid.text.characters import script_codes
from pylid.text.words import LONGEST_PIECE, count_words, from_strings

Frequencies = dict[str, float]

_WORDFREQ_WORDS = 160_000
_WORDFREQ_NAMES = {"tl": "fil"}
# A list's weight is its size to the power 0.75, times this. Glossaries and ranks are not counts.
_TRUST = {
    "wordfreq": 3.0, "opensubtitles": 1.8, "gatitos": 0.5, "tesseract": 0.3, "tesseract_lstm": 0.15,
    "devanagari": 0.3, "dakshina": 0.15, "wikiapp": 0.5, "bible": 0.5, "keyman": 0.5,
    "colloquial": 0.5, "romanised": 0.5, "mixed subtitles": 0.6,
}  # fmt: skip
# Betawi's lists stand in for the spoken Indonesian that the others lack, with little trust.
_STAND_INS = {"bew": "colloquial"}
# Translations of one English text, which carry the same names into every language.
_PARALLEL = ("ntrex", "seed", "tico19", "wikiapp", "gatitos", "storybooks")
_UNUSABLE = {
    ("zh-Hant", "opensubtitles"),  # wrongly decoded
    ("zh", "wordfreq"),  # traditional characters were mapped into it
    ("hi-Latn", "hinglishtop"),  # its sentences are used instead
}
# Languages whose words leak into their neighbours' lists, as English ones do into all.
_LEAKS = {
    "ru": "uk be kk ky tt ba cv sah tyv ce mn tg uz-Cyrl az-Cyrl os udm kv chm bua ab av",
    "es": "ca eu gl qu gn ay pt",
    "fr": "br oc co lb ht wo mg ca nrf",
    "nl": "fy",
    "de": "lb hsb",
    "it": "co la mt",
    "id": "jv su mad mak bug btx bbc ban",
    "tr": "ku zza",
}
# A word is a leak unless it is this many times commoner than the leak explains.
_LEAK_MARGIN = 6.0
# Slang and content words travel without their grammar, so they leak by at least this share.
_QUOTED, _QUOTED_BELOW = 0.2, 2e-4
# Each count gives this much up to the words that the list never saw.
_DISCOUNT = 0.7


@dataclass
class WordList:
    """One source's words for one language."""

    source: str
    frequencies: Frequencies

    @property
    def weight(self) -> float:
        """Its say in the blend."""
        return math.pow(len(self.frequencies), 0.75) * _TRUST.get(self.source, 1.0)


def word_list(source: str, rows: Frequencies, script: str) -> WordList:
    """Tokenise a source's rows, keep the words of one script, and turn counts into frequencies."""
    counts = count_words(rows)
    in_script = from_strings(list(counts)).scripts == script_codes().index(script)
    counts = {
        word: count
        for (word, count), kept in zip(counts.items(), in_script.tolist(), strict=True)
        if kept and len(word) < 5 * LONGEST_PIECE
    }
    total, discount = sum(counts.values()), 0 if source == "wordfreq" else _DISCOUNT
    return WordList(source, {word: (count - discount) / total for word, count in counts.items()})


def _rows(path: Path) -> Frequencies:
    lines = lzma.decompress(path.read_bytes()).decode().split("\n")
    return {word: float(count) for word, _, count in (r.rpartition("\t") for r in lines if r)}


def _wordfreq_rows(language: str, others: Sequence[WordList]) -> Frequencies:
    rows: Frequencies = {}
    for index, words in enumerate(wordfreq.get_frequency_list(language)):
        if len(rows) >= _WORDFREQ_WORDS:
            break
        rows.update(dict.fromkeys(words, wordfreq.cB_to_freq(-index)))
    # wordfreq writes ß as ss. The other lists know which words have it.
    for word in sorted({w for other in others for w in other.frequencies if "ß" in w}):
        if word.casefold() in rows:
            sharp, plain = (
                sum(other.frequencies.get(w, 0) for other in others)
                for w in (word, word.casefold())
            )
            rows[word] = rows[word.casefold()] * sharp / (sharp + plain) * 0.9
            rows[word.casefold()] -= rows[word]
    return rows


def read_lists(entry: Entry, data: Path) -> list[WordList]:
    """A language's lists from `data/words` and `wordfreq`, not yet cleaned."""
    lists = [
        word_list(_STAND_INS.get(folder, source), _rows(path), entry.group)
        for folder in entry.folders
        for path in sorted((data / "words" / folder).glob("*.tsv.xz"))
        if (entry.tag, source := path.name.split(".")[0]) not in _UNUSABLE
    ]
    name = _WORDFREQ_NAMES.get(entry.tag, entry.tag)
    if name in wordfreq.available_languages() and (entry.tag, "wordfreq") not in _UNUSABLE:
        lists.append(word_list("wordfreq", _wordfreq_rows(name, lists), entry.group))
    return [found for found in lists if found.frequencies]


def parallel_rows(path: Path) -> Iterator[tuple[list[str], set[str]]]:
    """The words of each line of a `text<TAB>English` file, and those of its English side."""
    for line in path.read_text(encoding="utf-8").split("\n"):
        text, _, english = line.partition("\t")
        counts = count_words([text])
        yield [w for w, n in counts.items() for _ in range(int(n))], set(count_words([english]))


def blend(lists: Sequence[WordList]) -> Frequencies:
    """The weighted mean of some lists."""
    total = sum(found.weight for found in lists)
    blended: defaultdict[str, float] = defaultdict(float)
    for found in lists:
        share = found.weight / total
        for word, frequency in found.frequencies.items():
            blended[word] += share * frequency
    return dict(blended)


def _remove_leak(found: WordList, donor: Frequencies, markers: Sequence[str]) -> None:
    """Measure how much of a donor language a list holds, on its commonest words, and remove it."""
    own = found.frequencies
    leak = _LEAK_MARGIN * quantiles((own.get(w, 0) / donor[w] for w in markers), n=5)[1]
    for word in [word for word in own if word in donor]:
        share = max(leak, _QUOTED) if donor[word] < _QUOTED_BELOW and len(word) > 2 else leak
        own[word] -= min(share, 0.7) * donor[word]
        if own[word] <= 0:
            del own[word]


def _remove_shared_names(lists: dict[str, list[WordList]]) -> None:
    for source in _PARALLEL:
        versions = [f for found in lists.values() for f in found if f.source == source]
        spread = Counter(word for f in versions for word in f.frequencies if len(word) > 3)
        names = {word for word, count in spread.items() if count > max(8, len(versions) / 5)}
        for version in versions:
            version.frequencies = {w: f for w, f in version.frequencies.items() if w not in names}


def clean(lists: dict[str, list[WordList]]) -> None:
    """Take leaked words and shared names out of the lists of one script's languages, in place."""
    leaks = {"en": " ".join(lists.keys() - {"en", "pcm"})} | _LEAKS
    for tag in filter(lists.__contains__, leaks):
        donor = blend(lists[tag])
        markers = sorted((w for w in donor if len(w) > 2), key=donor.__getitem__, reverse=True)[:60]
        for taker in leaks[tag].split():
            for found in lists[taker]:
                _remove_leak(found, donor, markers)
    _remove_shared_names({tag: found for tag, found in lists.items() if tag != "en"})
