"""Writing pylid's tiers, which `elan.py` describes, into an ELAN document."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import IO
from xml.etree import ElementTree

from pympi.Elan import Eaf, to_adocument

from pylid.files.annotated.elan import (
    CHECKED,
    COLUMN_TYPE,
    FIELDS,
    FORMAT_PROPERTY,
    FORMAT_VERSION,
    LABEL_TYPE,
    LANGUAGE,
    OWN_TYPES,
    WORD_LANGUAGE,
    WORDS,
    WORDS_TYPE,
    Place,
    attribute,
    children,
    loaded,
)
from pylid.files.annotated.sentences import AnnotatedRecord
from pylid.files.column_names import unused_name
from pylid.files.labelled import Labelled
from pylid.files.source import Source
from pylid.files.tables import as_text
from pylid.text.escaping import printable

SLOT_MILLISECONDS = 2_000  # given to each message of a file that has no media times

_CLOCK = re.compile(r"(\d\d):(\d\d):(\d\d)[.,](\d{3})")
_ILLEGAL = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LAST_ID = "lastUsedAnnotationId"  # ELAN numbers new annotations from this property
_NAMED_BY = {"TIER": "TIER_ID", "LINGUISTIC_TYPE": "LINGUISTIC_TYPE_ID", "CONSTRAINT": "STEREOTYPE"}
_ORDER = (  # the schema's, up to the last kind of element that pylid adds
    *("LICENSE", "HEADER", "TIME_ORDER", "TIER", "LINGUISTIC_TYPE", "LOCALE", "LANGUAGE"),
    "CONSTRAINT",
)


def write_elan(
    stream: IO[bytes], source: Source, results: Iterable[Labelled], filtered: bool
) -> None:
    """The document that was read with pylid's tiers added, or else a new one, a tier a speaker."""
    items = list(results)
    read = [item.record.original for item in items if isinstance(item.record, AnnotatedRecord)]
    places = [place for place in read if isinstance(place, Place)]
    if filtered or len(places) < len(items) or len({place.document for place in places}) != 1:
        places, document = _new_document(source, items)
    else:
        document = places[0].document
    eaf = loaded(document)
    by_tier = defaultdict[str, dict[str, Labelled]](dict)
    for place, item in zip(places, items, strict=True):
        by_tier[place.tier][place.annotation] = item
    _add_types(eaf, WORDS_TYPE, LABEL_TYPE)
    for tier, labelled in by_tier.items():
        _add_tiers(source, eaf, tier, labelled)
    root = _merged(ElementTree.fromstring(document), eaf, by_tier)
    ElementTree.indent(root, "    ")
    stream.write(ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n")


def _add_types(eaf: Eaf, *names: str) -> None:
    for name in names:
        eaf.constraints.setdefault(OWN_TYPES[name], Eaf.CONSTRAINTS[OWN_TYPES[name]])
        eaf.add_linguistic_type(name, OWN_TYPES[name], timealignable=False)


def _new_document(source: Source, items: Sequence[Labelled]) -> tuple[list[Place], str]:
    eaf = Eaf(author="")
    eaf.remove_tier("default")
    _add_types(eaf, COLUMN_TYPE)
    places, columns = [], []
    for number, item in enumerate(items):
        cells = dict(zip(source.columns, map(as_text, item.record.cells), strict=False))
        named = cells.pop("sender", "") or cells.pop("speaker", "") or "text"
        speaker = _legal(printable(named))
        if speaker not in eaf.tiers:
            eaf.add_tier(speaker, part=speaker)
        start, end = (_milliseconds(cells.get(name)) for name in ("time", "end"))
        if start is None or end is None or end <= start:
            start, end = number * SLOT_MILLISECONDS, (number + 1) * SLOT_MILLISECONDS
        else:
            del cells["time"], cells["end"]
        eaf.add_annotation(speaker, start, end, _legal(item.record.text))
        places.append(Place("", speaker, f"a{eaf.maxaid}"))
        columns.append({k: v for k, v in cells.items() if k and v not in ("", item.record.text)})
    for place, cells in zip(places, columns, strict=True):
        _add_columns(eaf, place, cells)
    return places, ElementTree.tostring(to_adocument(eaf), "unicode")


def _add_columns(eaf: Eaf, place: Place, cells: Mapping[str, str]) -> None:
    taken = [*FIELDS, *(end[1:] for end in (LANGUAGE, WORDS, WORD_LANGUAGE, CHECKED))]
    for column, cell in cells.items():
        tier = f"{place.tier}-{_legal(unused_name(column, taken, 'original_'))}"
        while tier in eaf.tiers and attribute(eaf, tier, "PARENT_REF") != place.tier:
            tier += "_"  # a speaker has that name
        if tier not in eaf.tiers:
            eaf.add_tier(tier, COLUMN_TYPE, place.tier)
        _add_child(eaf, tier, place.annotation, cell)


def _add_child(eaf: Eaf, tier: str, parent: str, value: str, previous: str | None = None) -> str:
    """`add_ref_annotation` finds its parent by time, which is slow, and wrong where two touch."""
    id: str = eaf.generate_annotation_id()
    eaf.tiers[tier][1][id] = (parent, _legal(value), previous, None)
    return id


def _milliseconds(cell: object) -> int | None:
    clock = _CLOCK.fullmatch(str(cell))
    if not clock:
        return None
    hours, minutes, seconds, milliseconds = map(int, clock.groups())
    return ((hours * 60 + minutes) * 60 + seconds) * 1000 + milliseconds


def _legal(text: str) -> str:
    """The text, with the characters that XML cannot hold spelled out."""
    return _ILLEGAL.sub(lambda found: ascii(found[0])[1:-1], text)


def _add_tiers(source: Source, eaf: Eaf, tier: str, labelled: Mapping[str, Labelled]) -> None:
    """Words that the file had keep their ids, since the user's own tiers may refer to them."""
    words = children(eaf, tier + WORDS)
    parents = {LANGUAGE: "", WORDS: "", WORD_LANGUAGE: WORDS, CHECKED: WORDS}
    for end, parent in parents.items():
        name, kind = tier + end, WORDS_TYPE if end == WORDS else LABEL_TYPE
        if name not in eaf.tiers:
            eaf.add_tier(name, kind, tier + parent, part=attribute(eaf, tier, "PARTICIPANT"))
        elif attribute(eaf, name, "LINGUISTIC_TYPE_REF") != kind:
            raise source.error(f'has a tier "{name}" of its own, which would be lost; rename it')
        elif end != WORDS:
            eaf.tiers[name][1].clear()

    for annotation, item in labelled.items():
        _add_child(
            eaf,
            tier + LANGUAGE,
            annotation,
            " ".join(item.tagging.languages if item.tagging else ()),
        )
        ids = list(words[annotation])
        for index, token in enumerate(item.tokens or ()):
            if index == len(ids):
                ids.append(_add_child(eaf, tier + WORDS, annotation, token.text, *ids[-1:]))
            _add_child(eaf, tier + WORD_LANGUAGE, ids[index], token.language)
            if index in item.checked:
                _add_child(eaf, tier + CHECKED, ids[index], "yes")


def _merged(root: ElementTree.Element, eaf: Eaf, tiers: Iterable[str]) -> ElementTree.Element:
    """The user's document with pylid's parts put in: pympi's own copy would lose attributes."""
    own = {tier + end for tier in tiers for end in (LANGUAGE, WORDS, WORD_LANGUAGE, CHECKED)}
    eaf.timeslots.clear()
    written = to_adocument(eaf, pretty=False)
    for tag, key in _NAMED_BY.items():
        present = {element.get(key): element for element in root.findall(tag)}
        for element in written.findall(tag):
            if element.get(key) not in present:
                root.append(element)
            elif element.get(key) in own:
                present[element.get(key)][:] = element
    root[:] = sorted(root, key=lambda e: _ORDER.index(e.tag) if e.tag in _ORDER else len(_ORDER))
    for header in root.findall("HEADER"):
        present = {element.get("NAME"): element for element in header.findall("PROPERTY")}
        for name, value in {FORMAT_PROPERTY: FORMAT_VERSION, _LAST_ID: str(eaf.maxaid)}.items():
            if name not in present:
                present[name] = ElementTree.SubElement(header, "PROPERTY", NAME=name)
            present[name].text = value
    return root
