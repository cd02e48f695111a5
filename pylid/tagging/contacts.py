"""Which languages are spoken side by side, and so turn up in one text more than their size says."""

from functools import lru_cache

import numpy as np

from pylid.arrays import Array

# Languages of wider use, and those of their regions and diasporas. English is beside them all.
_LOCAL = {
    "ar": "kab zgh ku ckb he so",
    "bn": "trp-Beng as mni",
    "de": "tr lb gsw hsb pl ku",
    "es": "ca eu gl ast qu gn ay",
    "fr": "ar ary kab br oc co lb ht wo ln bm mg",
    "id": "jv su ban min mad bug ace bjn",
    "it": "mt sc scn vec fur lmo lij",
    "nl": "fy li pap tr",
    "pt": "gn",
    "ru": "uk be kk ky tt ba cv sah ce tg uz az hy ka lv et",
    "sv": "fi",
    "tl": "ceb ilo hil war",
    "tr": "ku zza",
}


def _is_wider(tag: str, local: str) -> bool:
    return tag == "en" or local in _LOCAL.get(tag, "").split()


@lru_cache(maxsize=256)
def contacts(tags: tuple[str, ...], host: int) -> tuple[Array, Array]:
    """Which of `tags` are of wider use where `tags[host]` is spoken, and which are strangers."""
    wider = np.array([_is_wider(tag, tags[host]) for tag in tags])
    local = np.array([_is_wider(tags[host], tag) for tag in tags])
    return wider, ~(wider | local)
