"""Read a language's files as word lists, cut into words as pylid cuts a text."""

import lzma
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import wordfreq

from profiles import facts
from profiles.inventory import Holding, holdings
from profiles.wordlists import Frequencies, WordList
from pylid.text.characters import UNSPACED, script_codes
from pylid.text.words import LONGEST_PIECE, count_words, from_strings

_WORDFREQ_WORDS = 160_000
# Each count gives this much up to the words that the list never saw.
_DISCOUNT = 0.7


def lines(path: Path) -> list[str]:
    """The lines of a file, compressed or not."""
    content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return [line for line in content.decode().split("\n") if line]


def frequencies_in(counts: Frequencies, script: str, discount: float = _DISCOUNT) -> Frequencies:
    """The discounted frequencies of the words of one script."""
    if not counts:
        return {}
    in_script = from_strings(list(counts)).scripts == script_codes().index(script)
    counts = {
        word: count
        for (word, count), kept in zip(counts.items(), in_script.tolist(), strict=True)
        if kept and len(word) < 5 * LONGEST_PIECE
    }
    # A run of an unspaced script is seldom seen twice, however common its words.
    total, discount = sum(counts.values()), 0 if script in UNSPACED else discount
    return {word: (count - discount) / total for word, count in counts.items() if count > discount}


def _untranslated_left_out(pairs: Iterable[str], suffixes: Sequence[str]) -> Frequencies:
    """Count `text<TAB>English` lines, less the words that the English side has too."""
    counts: Counter[str] = Counter()
    untranslated: Counter[str] = Counter()
    for pair in pairs:
        text, _, english = pair.partition("\t")
        translation = count_words([english]).keys()
        for word, count in count_words([text]).items():
            stems = {word, word + "s", word.removesuffix("s")}
            stems |= {word.removesuffix(end) for end in suffixes if len(word) > 6}
            (untranslated if stems & translation else counts)[word] += int(count)
    return {word: float(n) for word, n in counts.items() if n > untranslated[word]}


def _counts(tag: str, path: Path) -> Frequencies:
    if path.name.endswith(".txt.xz"):
        return count_words(lines(path))
    if path.suffix == ".tsv":
        return _untranslated_left_out(lines(path), facts.suffixes(tag))
    rows = (line.rpartition("\t") for line in lines(path))
    return count_words({word: float(count) for word, _, count in rows})


def _wordfreq_rows(path: Path, others: Sequence[WordList]) -> Frequencies:
    rows: Frequencies = {}
    for index, words in enumerate(wordfreq.read_cBpack(str(path))):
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


def _read(tag: str, script: str, holding: Holding, earlier: Sequence[WordList]) -> Frequencies:
    if holding.source.name != "wordfreq":
        return frequencies_in(_counts(tag, holding.path), script)
    return frequencies_in(count_words(_wordfreq_rows(holding.path, earlier)), script, discount=0)


def read_lists(tag: str, script: str, data: Path) -> list[WordList]:
    """A language's lists, not yet cleaned."""
    lists: list[WordList] = []
    for holding in holdings(tag, data):
        if frequencies := _read(tag, script, holding, lists):
            lists.append(WordList(holding.source, frequencies))
    return lists
