"""`pylid train`."""

from __future__ import annotations

import os
import shlex
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable

import pylid
from pylid.catalogue import canonical_tag
from pylid.cli import inputs
from pylid.cli.models import _saved_to
from pylid.cli.terminal import Console
from pylid.errors import PylidError
from pylid.files import Record, Source
from pylid.files.source import choose
from pylid.text.escaping import printable, without_controls


def train(args: Namespace, console: Console) -> int:
    from pylid.profile import PRIVACY_NOTICE, SUFFIX
    from pylid.training import assess

    if os.path.isfile(args.tag) and os.path.splitext(args.tag)[1]:
        raise PylidError(f"the language's tag comes first: pylid train TAG {args.tag}")
    tag = canonical_tag(args.tag)
    output = _saved_to(args.output, tag + SUFFIX)
    if not output.endswith(SUFFIX):  # a folder's profiles are never read as text
        inputs.refuse_to_replace(output, args.files)
    chosen = {"ngram_order": args.ngram_order, "ngram_smoothing": args.smoothing}
    settings = pylid.Settings(**{key: value for key, value in chosen.items() if value is not None})
    profiles = inputs.profiles_from(args)
    args.by = args.by or "line"  # many short passages make a better held-back part
    with inputs.source_from(args, console) as source:
        reporter = inputs.Reporter(source, console)
        records = reporter.sound_records()
        texts = _counts(source, records, args.counts) if args.counts else (r.text for r in records)
        report = assess(tag, texts, name=args.name, settings=settings, profiles=profiles)
    report.profile.save(output)
    console.clear_progress()
    print(without_controls(str(report)), end="\n\n")
    print(printable(f"Saved {output}. {PRIVACY_NOTICE}"))
    print(printable(f"Use it with: pylid identify --profile {shlex.quote(output)} TEXT"))
    return 1 if reporter.unreadable_files else 0


def _counts(source: Source, records: Iterable[Record], column: str) -> Counter[str]:
    index = choose(source, "column", source.columns, column)
    counts = Counter[str]()
    for record in records:
        cell = str(record.cells[index]).strip()
        if not cell.isdecimal():
            raise source.error(f'line {record.line} has the count "{cell}", not a whole number')
        counts[record.text] += int(cell)
    return counts
