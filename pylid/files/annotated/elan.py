"""Reading ELAN `.eaf`, through `pympi`.

Under a tier `T` of transcription, pylid keeps four of its own:

    T-language           the annotation's languages, the commonest first
    T-words              its tokens
      T-word-language    each token's label
      T-checked          "yes" where a person has checked that label

A document made from another format also has a tier `T-<column>` for each other column.
"""

from __future__ import annotations

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pympi.Elan import Eaf

from pylid.errors import Hint
from pylid.files.annotated.sentences import Sentence
from pylid.files.column_names import find_name, numbered
from pylid.files.source import Source, choose

FORMAT_PROPERTY, FORMAT_VERSION = "pylid.format", "1"

LANGUAGE, WORDS, WORD_LANGUAGE, CHECKED = "-language", "-words", "-word-language", "-checked"
WORDS_TYPE, LABEL_TYPE, COLUMN_TYPE = "pylid-words", "pylid-label", "pylid-column"
OWN_TYPES = {
    WORDS_TYPE: "Symbolic_Subdivision",
    LABEL_TYPE: "Symbolic_Association",
    COLUMN_TYPE: "Symbolic_Association",
}
FIELDS = ("time", "end", "speaker", "text")  # of every annotation


class Place(NamedTuple):
    document: str
    tier: str
    annotation: str


def sentences(source: Source, lines: Iterable[str], wanted: str | None) -> list[Sentence]:
    """The annotations of the tiers that `wanted` lists, or of every speaker's, in order of time."""
    document = re.sub(r"\A\s*<\?xml[^>]*>", "", "\n".join(lines))  # it is decoded already
    try:
        eaf = loaded(document)
        found = {tier: list(_annotations(eaf, document, tier)) for tier in eaf.tiers}
    except MemoryError:
        raise
    except Exception as error:  # pympi raises nothing narrower
        raise source.error("is damaged, or is not an ELAN file") from error
    if dict(eaf.properties).get(FORMAT_PROPERTY, FORMAT_VERSION) != FORMAT_VERSION:
        raise source.error("was saved by a later pylid; update this one")
    own = {tier for tier in eaf.tiers if attribute(eaf, tier, "LINGUISTIC_TYPE_REF") in OWN_TYPES}
    source.tiers = [tier for tier in eaf.tiers if tier not in own]
    if wanted:
        names = [wanted] if find_name(source.tiers, wanted) is not None else wanted.split(",")
        tiers = [source.tiers[choose(source, "tier", source.tiers, name)] for name in names]
    else:
        labelled = [tier for tier in source.tiers if tier + WORDS in own]
        tiers = labelled or list(_transcriptions(eaf, source.tiers, None))
        if not tiers:
            raise source.error(
                f"no tier is plainly text among {numbered(source.tiers)}", Hint("tier")
            )
        if any(found[tier] for tier in source.tiers if tier not in tiers):
            listed = ", ".join(f'"{tier}"' for tier in tiers)
            source.note(f"the text is in {listed}", Hint("tier", when="for other tiers"))
    chosen = (sentence for tier in dict.fromkeys(tiers) for sentence in found[tier])
    return sorted(chosen, key=lambda sentence: str(sentence.fields["time"]))


def loaded(document: str) -> Eaf:
    with tempfile.TemporaryDirectory() as folder:  # pympi reads nothing but a path
        path = Path(folder, "document.eaf")
        path.write_text(document, "utf-8")
        return Eaf(path, suppress_version_warning=True)


def attribute(eaf: Eaf, tier: str, name: str) -> str | None:
    value: str | None = eaf.tiers[tier][2].get(name)
    return value


def _values(eaf: Eaf, tier: str) -> dict[str, str]:
    aligned, referring, *_ = eaf.tiers[tier]
    return {id: entry[2] for id, entry in aligned.items()} | {
        id: entry[1] for id, entry in referring.items()
    }


def children(eaf: Eaf, tier: str) -> dict[str, dict[str, str]]:
    """A dependent tier's annotations by their parent: each one's id and value."""
    found = defaultdict[str, dict[str, str]](dict)
    for id, (parent, value, *_) in eaf.tiers.get(tier, ({}, {}))[1].items():
        if value.strip():
            found[parent][id] = value
    return found


def _transcriptions(eaf: Eaf, tiers: Sequence[str], parent: str | None) -> Iterator[str]:
    """The top tiers that hold words. Under one that holds only ids, the first that does."""
    for tier in tiers:
        if attribute(eaf, tier, "PARENT_REF") != parent:
            continue
        values = [value for value in _values(eaf, tier).values() if value.strip()]
        ids = sum(map(_is_id, values))
        if 2 * ids < len(values):
            yield tier
            if parent:
                return
        else:
            yield from _transcriptions(eaf, tiers, tier)


def _is_id(value: str) -> bool:
    """
    >>> _is_id("story_01.002"), _is_id("story 7"), _is_id("at 7 then")
    (True, True, False)
    """
    numbered = len(value.split()) <= 2 and any(map(str.isdigit, value))
    return numbered or not any(map(str.isalpha, value))


def _annotations(eaf: Eaf, document: str, tier: str) -> Iterator[Sentence]:
    words, labels, marks = (children(eaf, tier + end) for end in (WORDS, WORD_LANGUAGE, CHECKED))
    columns = {
        name.removeprefix(f"{tier}-"): children(eaf, name)
        for name in eaf.tiers
        if attribute(eaf, name, "LINGUISTIC_TYPE_REF") == COLUMN_TYPE
        and attribute(eaf, name, "PARENT_REF") == tier
    }
    start = end = 0
    for id, text in _values(eaf, tier).items():
        if not text.strip():
            continue
        first, last = (eaf.timeslots[slot] for slot in _time_slots(eaf, id))
        start = end if first is None else first  # a subdivision need not be aligned
        end = start if last is None else last
        speaker = attribute(eaf, tier, "PARTICIPANT") or tier
        fields = dict(zip(FIELDS, (_clock(start), _clock(end), speaker, text), strict=True))
        others = {name: "".join(values[id].values()) for name, values in columns.items()}
        yield Sentence(
            tuple(words[id].values()),
            tuple("".join(labels[word].values()) for word in words[id]),
            checked=frozenset(index for index, word in enumerate(words[id]) if marks[word]),
            fields=fields | {name: cell for name, cell in others.items() if name not in fields},
            original=Place(document, tier, id),
        )


def _time_slots(eaf: Eaf, id: str) -> Sequence[str]:
    for _ in eaf.tiers:  # no chain of references is longer, but for a circle
        aligned, referring, *_ = eaf.tiers[eaf.annotations[id]]
        if id in aligned:
            slots: Sequence[str] = aligned[id][:2]
            return slots
        id = referring[id][0]
    raise LookupError(id)


def _clock(milliseconds: int) -> str:
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"
