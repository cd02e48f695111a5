"""CoNLL-U, through the `conllu` library. A word's language is `Lang=` in its MISC column."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import conllu
from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_dict_value, parse_id_value, parse_line

from pylid.catalogue import NO_LANGUAGE, shipped
from pylid.errors import Hint
from pylid.files.annotated.comments import comment_fields, comment_lines, quoted, unquoted
from pylid.files.annotated.labels import LabelReader, read_label
from pylid.files.annotated.sentences import AnnotatedRecord, GoldError, Sentence
from pylid.files.labelled import Labelled
from pylid.files.source import Source, peek
from pylid.text.escaping import printable, without_controls

LANGUAGE_KEY, CHECKED_KEY = "Lang", "LangChecked"
EXACT_TEXT = (
    "exact_text"  # the text as JSON, where `# text` cannot hold its line breaks or controls
)

_BARE = "(no key)"  # some treebanks write the label alone
# Only the id is parsed, so that the other columns are written back as they came.
_PARSERS = {"id": lambda cells, index: parse_id_value(cells[index].strip())}


class _Block(NamedTuple):
    """One sentence, as its file has it."""

    comments: list[str]
    rows: list[conllu.Token]
    lines: list[int]
    surface: list[list[int]]  # each written token's rows: its own, then a multiword token's words


def sentences(
    source: Source, lines: Iterable[str], read: LabelReader, key: str | None
) -> Iterator[Sentence]:
    """A multiword token counts once, as it is written. `key` names the labels' entry in MISC."""
    head, blocks = peek(_blocks(source, lines))
    entries = [_misc(row) for block in head for row in block.rows]
    if key is None:
        key = _language_key(entries, read)
        if key not in (None, LANGUAGE_KEY.lower()):
            source.note(f"the labels are {key} in MISC", Hint("label_column", when="for others"))
    elif not any(key.lower() in misc for misc in entries):
        found = ", ".join(sorted({name for misc in entries for name in misc})) or "none"
        raise GoldError(f"{source.name}: MISC has no key {key!r}; it has {printable(found):.200}")
    return (_sentence(block, key and key.lower()) for block in blocks)


def _blocks(source: Source, lines: Iterable[str]) -> Iterator[_Block]:
    for filled, group in itertools.groupby(enumerate(lines, 1), lambda pair: bool(pair[1].strip())):
        if not filled:
            continue
        block = _Block([], [], [], [])
        covered = 0  # the last word of the multiword token that was just read
        for number, line in group:
            if line.startswith("#"):
                block.comments.append(line)
            elif not line.startswith("```"):
                block.rows.append(_row(source, number, line))
                block.lines.append(number)
                match block.rows[-1]["id"]:
                    case int(word) if word <= covered and block.surface:
                        block.surface[-1].append(len(block.rows) - 1)
                    case int(covered) | (_, "-", covered):
                        block.surface.append([len(block.rows) - 1])
        if block.rows or block.comments:
            yield block


def _row(source: Source, number: int, line: str) -> conllu.Token:
    try:
        row = parse_line(line.rstrip(), (*DEFAULT_FIELDS, "excess"), _PARSERS)
    except (ParseException, ValueError):
        row = conllu.Token()
    if len(row) != len(DEFAULT_FIELDS) or row["id"] is None or not row["form"]:
        raise GoldError(
            f"{source.name}: line {number}: CoNLL-U needs a word's number and nine more columns, "
            f"parted by tabs; found {line!r:.60}"
        )
    return row


def _misc(row: conllu.Token) -> dict[str, str]:
    entries = (parse_dict_value(row["misc"]) or {}).items()
    return dict(
        (_BARE, key) if value == "" else (key.strip().lower(), value or "")
        for key, value in entries
    )


def _language_key(entries: Sequence[Mapping[str, str]], read: LabelReader) -> str | None:
    """`Lang`, or else a key named like it, or else the one that gives most words a language."""
    totals = Counter(key for misc in entries for key in misc)
    if LANGUAGE_KEY.lower() in totals:
        return LANGUAGE_KEY.lower()
    named = [key for key in totals if key.startswith("lang") and key != CHECKED_KEY.lower()]
    naming = Counter(
        key
        for misc in entries
        for key, value in misc.items()
        if value not in ("No", "Yes") and read(value) in shipped()
    )
    common = [key for key, count in naming.most_common() if 2 * count > len(entries)]
    return next(iter(named + common), None)


def _sentence(block: _Block, key: str | None) -> Sentence:
    comments = [comment[1:].strip() for comment in block.comments]
    written = comment_fields(comments)
    fields = {name: value if name == "text" else unquoted(value) for name, value in written.items()}
    if EXACT_TEXT in fields:
        fields["text"] = fields.pop(EXACT_TEXT)
    words = [[_misc(block.rows[at]) for at in rows] for rows in block.surface]
    return Sentence(
        tuple(block.rows[rows[0]]["form"] for rows in block.surface),
        tuple(_label(parts, key) if key else "" for parts in words),
        tuple(comments),
        frozenset(index for index, parts in enumerate(words) if any(map(_is_checked, parts))),
        [block.lines[rows[0]] for rows in block.surface],
        fields,
        original=block,
    )


def _is_checked(misc: Mapping[str, str]) -> bool:
    return misc.get(CHECKED_KEY.lower(), "").lower() == "yes"


def _label(parts: Sequence[Mapping[str, str]], key: str) -> str:
    """A token with words of two languages is mixed, as is one that the treebank calls so."""
    labels = {misc[key] for misc in parts if misc.get(key)}
    if any(misc.get("csid", "").lower() == "mixed" and not _is_checked(misc) for misc in parts):
        return "mixed"
    return "mixed" if len(labels) > 1 else next(iter(labels), "other")


def conllu_sentence(item: Labelled, fields: Mapping[str, object], number: int) -> str:
    """The sentence as it was read, or else a new one, with each word's language in MISC."""
    record = item.record
    read = record.original if isinstance(record, AnnotatedRecord) else None
    block = read if isinstance(read, _Block) else _new_block(item, fields, number)
    if not block.rows and not read:
        return ""  # the format has no empty sentence
    rows = [conllu.Token(row) for row in block.rows]
    for index, (token, places) in enumerate(zip(item.tokens or (), block.surface, strict=False)):
        checked = index in item.checked
        parts = [_misc(rows[at]) for at in places]
        was = _label(parts, LANGUAGE_KEY.lower())
        if not checked and token.language in (
            was,
            NO_LANGUAGE if was == "other" else read_label(was),
        ):
            continue  # so a mixed token keeps the languages of its words
        for at, misc in zip(places, parts, strict=True):
            if len(places) == 1 or at != places[0] or LANGUAGE_KEY.lower() in misc:
                rows[at]["misc"] = _with_language(rows[at]["misc"], token.language, checked)
    lines = "".join(f"{comment}\n" for comment in block.comments)
    return without_controls(lines + (conllu.TokenList(rows).serialize() if rows else "\n"))


def _with_language(misc: str, language: str, checked: bool) -> str:
    """
    >>> _with_language("SpaceAfter=No|Lang=de", "tr", True), _with_language("_", "zxx", False)
    ('SpaceAfter=No|Lang=tr|LangChecked=Yes', '_')
    """
    own = [f"{LANGUAGE_KEY}={printable(language)}"] * (language not in (NO_LANGUAGE, "other"))
    own += [f"{CHECKED_KEY}=Yes"] * checked
    replaced = (LANGUAGE_KEY.lower(), CHECKED_KEY.lower(), "_")
    entries = misc.split("|")
    is_old = [entry.partition("=")[0].lower() in replaced for entry in entries]
    kept = [entry for entry, old in zip(entries, is_old, strict=True) if not old]
    at = is_old.index(True) if any(is_old) else 0
    return "|".join(kept[:at] + own + kept[at:]) or "_"


def _new_block(item: Labelled, fields: Mapping[str, object], number: int) -> _Block:
    text, tokens = item.record.text, item.tokens or ()
    shown = " ".join(printable(text).split())
    own = {"text": shown, EXACT_TEXT: quoted(text) if shown != text else ""}
    comments = comment_lines(item.record, {"sent_id": number, **fields}, own)
    rows = []
    for word, token in enumerate(tokens, 1):
        joined = text[token.end : token.end + 1].strip()
        cells = {
            "id": word,
            "form": printable(token.text),
            "misc": "SpaceAfter=No" if joined else "_",
        }
        rows.append(conllu.Token(dict.fromkeys(DEFAULT_FIELDS, "_") | cells))
    return _Block(comments, rows, [], [[index] for index in range(len(rows))])
