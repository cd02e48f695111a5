"""`pylid train`."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator

import pylid
from pylid.catalogue import canonical_tag
from pylid.cli import destination, inputs
from pylid.cli.reporter import Reporter
from pylid.cli.terminal import Console, shell_word
from pylid.corrections import profiles_in
from pylid.errors import Hint, PylidError, UnknownLanguageError
from pylid.files import Record, Source
from pylid.files.annotated.sentences import AnnotatedRecord
from pylid.files.source import choose
from pylid.profile import PRIVACY_NOTICE, SUFFIX, Profile, ProfileError
from pylid.text.escaping import printable, without_controls
from pylid.training import assess
from pylid.training.labelled import texts_by_label
from pylid.training.naming import free_tag

# As spreadsheets write one. 1.000 is left out, since it may be one or a thousand.
_WHOLE_NUMBER = re.compile(r"(\d{1,15}|\d{1,3}(?:[,\s]\d{3}){1,4})(?:\.00?)?")
_LONG_LIST = 50  # among so many words, no real one is as common as all the others together


def train(args: Namespace, console: Console) -> int:
    if os.path.isfile(args.tag) and os.path.splitext(args.tag)[1]:
        raise PylidError(f"the language's tag comes first: pylid train TAG {args.tag}")
    tag = _tag(args.tag)
    output = args.output or tag + SUFFIX
    if not output.endswith(SUFFIX):  # a folder's profiles are never read as text
        destination.refuse_to_replace(output, args.files)
    older = _saved_at(output, args.replace)
    if older and args.replace:
        console.warn(f"{output}: {older.name} will forget the {older.words:,} words learnt before")
    onto = None if args.replace else older
    profiles = profiles_in(inputs.profiles_from(args))
    args.by = args.by or "line"  # many short passages make a better held-back part
    with inputs.source_from(args, console) as source:
        reporter = Reporter(source, console)
        records = reporter.sound_records()
        texts = _counts(source, records, args.counts) if args.counts else _texts(records, tag)
        report = assess(
            tag,
            texts,
            name=args.name,
            settings=_settings(args, onto),
            onto=onto,
            keep_guests=args.keep_guests,
            profiles=profiles,
        )
    reporter.report()
    report.profile.save(output)
    console.clear_progress()
    print(without_controls(str(report)), end="\n\n")
    print(printable(f"Saved {output}. {PRIVACY_NOTICE}"))
    print(printable(f"Use it with: pylid identify --profile {shell_word(output)} TEXT"))
    return 1 if reporter.unreadable_files else 0


def _tag(spelling: str) -> str:
    """What is no tag is most likely the language's name."""
    try:
        return canonical_tag(spelling)
    except UnknownLanguageError as error:
        own = f"pylid train {free_tag(spelling)} --name {shell_word(spelling)} FILE"
        cause = str(error) if str(error).endswith("?") else f"{error}."
        raise PylidError(f"{cause} A new language needs a tag of its own: {own}") from None


def _saved_at(path: str, replace: bool) -> Profile | None:
    """The profile that is there already. A path that will not do is refused before the work."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise PylidError(f"{path}: cannot be written: no such folder")
    if not os.path.isfile(path) or not os.path.getsize(path):
        return None
    try:
        return Profile.load(path)
    except ProfileError as error:
        if replace:
            return None
        raise ProfileError(str(error), Hint("replace", True, "to write over it")) from None


def _settings(args: Namespace, onto: Profile | None) -> pylid.Settings:
    """What the options leave unsaid stays as the older profile has it."""
    usual = onto or pylid.Settings()
    return pylid.Settings(
        ngram_order=usual.ngram_order if args.ngram_order is None else args.ngram_order,
        ngram_smoothing=usual.ngram_smoothing if args.smoothing is None else args.smoothing,
    )


def _texts(records: Iterable[Record], tag: str) -> Iterator[str]:
    """Where words carry labels, and some carry `tag`, only those are learnt."""
    labelled = []
    for record in records:
        if isinstance(record, AnnotatedRecord):
            labelled.append(record)
        else:
            yield record.text
    by_label = texts_by_label(record.tokens for record in labelled)
    yield from by_label.get(tag) or (record.text for record in labelled)


def _counts(source: Source, records: Iterable[Record], column: str) -> Counter[str]:
    index = choose(source, "column", source.columns, column)
    rows = []
    for record in records:
        cell = "" if record.cells[index] is None else str(record.cells[index]).strip()
        if not (number := _WHOLE_NUMBER.fullmatch(cell)):
            raise source.error(f'line {record.line} has the count "{cell}", not a whole number')
        rows.append((record.text, int(re.sub(r"\D", "", number[1]))))
    if (total := _total_among([count for _, count in rows])) is not None:
        source.note(f'the row "{rows.pop(total)[0]}" is taken for a total, and left out')
    counts = Counter[str]()
    for word, count in rows:
        counts[word] += count
    return counts


def _total_among(counts: list[int]) -> int | None:
    """The place of a total, which is told by its size since it may be named in any language.

    >>> _total_among([5, 3, 8]), _total_among([2, 1, 1]), _total_among([900] + [5] * 50)
    (2, None, 0)
    """
    if len(counts) >= _LONG_LIST:  # it may be the head of a longer one, with the total of that
        return counts.index(max(counts)) if 2 * max(counts) >= sum(counts) else None
    return len(counts) - 1 if len(counts) > 2 and 2 * counts[-1] == sum(counts) else None
