"""The characters that only Simplified or only Traditional Chinese has."""

import gzip
from collections.abc import Mapping, Sequence

import msgpack
import numpy as np
from wordfreq.util import data_path

from profiles.wordlists import Frequencies, letter_uses
from pylid.arrays import Array
from pylid.text.words import from_strings

_PAIR = ("zh", "zh-Hant")
# Unicode pairs 了 with 瞭, though both scripts use 了. A form belongs to one script alone only if
# the other's lists have it less than this share as often. Lists are never quite pure.
_STRAY = 0.1


def arrays(tags: Sequence[str], vocabularies: Mapping[str, Frequencies]) -> dict[str, Array]:
    """What `pylid.model.variants` reads, if the block of these `tags` has the pair."""
    if not set(_PAIR) <= set(tags):
        return {}
    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        simplified = msgpack.load(file, strict_map_key=False)
    forms = set(simplified.values()), set(map(chr, simplified))
    uses = [letter_uses([vocabularies[tag]]) for tag in _PAIR]
    markers = {
        form: side
        for side in (0, 1)
        for form in sorted(forms[side] - forms[1 - side])
        if uses[1 - side][form] <= _STRAY * uses[side][form]
    }
    words = from_strings(list(markers))
    marked, firsts = np.unique(words.stream[words.starts], return_index=True)
    return {
        "variants": np.array([tags.index(tag) for tag in _PAIR], np.uint8),
        "marked": marked,
        "markers": np.array(list(markers.values()), np.uint8)[firsts],
    }
