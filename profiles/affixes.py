"""Learn which affixes each language puts on borrowed words: python -m profiles.affixes DATA

A listed word that is another word with some letters added is a sighting of that affix: on a loan if
the other word is the guest language's (`loadingnya`), or on a native stem (`rumahnya`). Affixes
that are productive on native stems, or often joined to loans by a hyphen, are kept.
"""

import argparse
import json
import lzma
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import wordfreq

from pylid.catalogue import guest, shipped
from pylid.catalogue.mixing import AFFIX_TABLE, local_to
from pylid.tagging.affixes import JOINERS, divisions

_WORD = re.compile(rf"[^\W\d_]+(?:[{JOINERS}][^\W\d_]+)?")
# Frequencies in the guest language: of a word that it lends, and of one that it has at all.
_LENT, _KNOWN = 3e-6, 2e-7
_SHORTEST_LOAN = 5  # shorter stems match by chance
_NATIVE_RATIO = 20
# Lists have few loans, so sightings on native stems count too, for this much.
_NATIVE_WEIGHT = 0.02
# The share of a list's words that must show an affix. One letter more is often chance.
_PRODUCTIVE, _PRODUCTIVE_LETTER = 0.001, 0.006
_FEWEST_NATIVE, _FEWEST_JOINED = 20, 6
_MOST_AFFIXES = 64
_LEAST_PRIOR = -2.5


def _sources(data: Path, tag: str) -> Iterator[Counter[str]]:
    for path in sorted((data / "words" / tag).glob("*.tsv.xz")):
        rows = (
            line.split("\t") for line in lzma.decompress(path.read_bytes()).decode().split("\n")
        )
        yield Counter({row[0]: int(row[1]) for row in rows if _WORD.fullmatch(row[0])})
    for path in sorted((data / "text" / tag).glob("*")):
        stored = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        yield Counter(_WORD.findall(re.sub("\t.*", "", stored.decode().lower())))


def frequencies(data: Path, tag: str) -> dict[str, float]:
    """A language's words, with their hyphens, averaged over its sources."""
    sources = list(_sources(data, tag))
    mean: dict[str, float] = {}
    for counts in sources:
        total = counts.total() * len(sources)
        for word, count in counts.items():
            mean[word] = mean.get(word, 0) + count / total
    return mean


def learnt(own: Mapping[str, float], lender: Mapping[str, float]) -> dict[str, float]:
    """Each affix of a language, and -ln of the share of its words that are a loan with it."""
    loans: Counter[str] = Counter()
    natives: Counter[str] = Counter()
    joined: Counter[str] = Counter()
    for word in own:
        if lender.get(word, 0) > _KNOWN:
            continue
        for affix, start, end, is_joined in divisions(word):
            here, there = own.get(word[start:end], 0), lender.get(word[start:end], 0)
            if there > max(here, _LENT) and (is_joined or end - start >= _SHORTEST_LOAN):
                loans[affix] += 1
                # The affixes of `non-profit`, `follow-up` and `Apple's` are the lender's own.
                bare = affix.strip("+")
                is_own = own.get(bare, 0) > lender.get(bare, 0)
                joined[affix] += is_joined and is_own and "-" in word
            elif here > _NATIVE_RATIO * there:
                natives[affix] += 1

    def is_kept(affix: str) -> bool:
        share = _PRODUCTIVE_LETTER if len(affix) == 2 else _PRODUCTIVE
        productive = natives[affix] >= max(share * len(own), _FEWEST_NATIVE)
        return productive or joined[affix] >= _FEWEST_JOINED

    kept = filter(is_kept, sorted({*loans, *natives}))
    weights = Counter({affix: loans[affix] + _NATIVE_WEIGHT * natives[affix] for affix in kept})
    return {a: round(math.log(len(own) / n), 1) for a, n in weights.most_common(_MOST_AFFIXES)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds words/ and text/")
    data = parser.parse_args().data
    lender = wordfreq.get_frequency_dict(guest())
    widely_written = {tag for tag, language in shipped().items() if language.prior >= _LEAST_PRIOR}
    tags = sorted((local_to(guest()) | widely_written) & shipped().keys() - {guest()})
    script = shipped()[guest()].script
    tags = [tag for tag in tags if shipped()[tag].script == script]
    table = {tag: learnt(frequencies(data, tag), lender) for tag in tags}
    rows = (f'"{tag}": {json.dumps(row, ensure_ascii=False)}' for tag, row in table.items() if row)
    AFFIX_TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
