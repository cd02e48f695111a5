"""Judging a file's labels all together: those with two meanings, and those with none."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from pylid.errors import Hint
from pylid.files.annotated.labels import NO_LABEL, NOT_LANGUAGES, LabelReader, read_label
from pylid.files.annotated.sentences import GoldError, Sentence
from pylid.files.source import Source, peek

_LABELS_LISTED = 12
# Tags that shared tasks use otherwise: the spellings, that meaning, the language and its letters.
_HOMONYMS = (
    (("ne", "NE", "Ne"), "name", "a named entity", "Nepali", re.compile("[\u0900-\u097f]")),
    (("CS",), "mixed", "a code-switched word", "Czech", re.compile("[čěřšůž]")),
)


def vetted(
    source: Source, sentences: Iterable[Sentence], read: LabelReader, strict: bool
) -> Iterator[Sentence]:
    """The sentences, of which the first settle what `read` makes of a label with two meanings."""
    head, sentences = peek(sentences)
    settle_homonyms(source, head, read)
    if strict:
        refuse_unknown(source, head, read)

    def checked(sentence: Sentence) -> Sentence:
        refuse_unknown(source, [sentence], read)
        return sentence

    return map(checked, sentences) if strict else sentences


def settle_homonyms(source: Source, sentences: Sequence[Sentence], read: LabelReader) -> None:
    """Such a label is rare, and stands beside a pair of languages or on capitalised words."""
    if any(sentence.checked for sentence in sentences):
        return  # work saved by pylid, whose labels mean what they say
    entries = [
        (t, one.strip()) for s in sentences for t, one in zip(s.tokens, s.labels, strict=True)
    ]
    for spellings, label, meaning, language, letters in _HOMONYMS:
        tag, words = spellings[0].lower(), [word for word, one in entries if one in spellings]
        rare = 0 < 10 * len(words) <= 3 * len(entries)
        if tag in read.renamed or not rare or any(map(letters.search, words)):
            continue
        others = {read_label(one) for _, one in entries if one} - NOT_LANGUAGES - {tag}
        if len(others) > 1 or None in others or 2 * sum(w[0].isupper() for w in words) > len(words):
            read.renamed[tag] = label
            hint = Hint("labels", f"{spellings[0]}={language}", f"if it is {language}")
            source.note(f'"{spellings[0]}" is taken as {meaning}', hint)


def refuse_unknown(
    source: Source, sentences: Sequence[Sentence], read: LabelReader, counter: str = "line"
) -> None:
    """Names all that are no label, so that one more try is enough."""
    places: dict[str, str] = {}
    for sentence in sentences:
        for index, label in enumerate(map(str.strip, sentence.labels)):
            if label and not read(label):
                places.setdefault(label, sentence.place(index, counter))
    if not places:
        return
    first, *rest = places
    message = f"{source.name}: {places[first]}: the label {first!r:.60} {NO_LABEL}"
    if rest:
        listed = ", ".join(f"{label!r:.20}" for label in rest[:_LABELS_LISTED])
        message += f"; nor are {listed}{' and more' if rest[_LABELS_LISTED:] else ''}"
    example = f"{first}=TAG,..." if first.isalnum() and len(first) < 20 else None
    raise GoldError(message, Hint("labels", example, "to say what they stand for"))
