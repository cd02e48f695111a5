"""`pylid explain`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import asdict

import pylid
from pylid.cli import destination, inputs
from pylid.cli.display import language_label, percent
from pylid.cli.reasons import why_undetermined
from pylid.cli.reporter import Reporter
from pylid.cli.terminal import BOLD, Console, aligned, paint, screen_width, shorten, takes_colour
from pylid.text.escaping import to_json

SHOWN_PARTS = 15
BAR_WIDTH = 12


def explain(args: Namespace, console: Console) -> int:
    identifier = inputs.identifier_from(args)
    names = {language.tag: language.name for language in identifier.languages()}
    destination.refuse_to_replace(args.output, inputs.paths_read(args))
    format = args.format or destination.suffix_format(args.output)
    with inputs.source_from(args, console) as source, destination.output_to(args.output) as stream:
        reporter = Reporter(source, console)
        for number, record in enumerate(reporter.sound_records()):
            analysis = identifier.read(record.text, method=args.method)
            why, found = analysis.explanation, analysis.identification
            if format == "jsonl":
                result = {"text": record.text, "confidence": found.confidence, **asdict(why)}
                if found.reason:
                    result |= {"reason": found.reason, "nearest": found.nearest}
                lines = [to_json(result)]
            else:
                title = paint(shorten(record.text, screen_width()), BOLD, takes_colour(stream))
                lines = [*([""] if number else []), title, *_reasons(why, found, names)]
            console.clear_progress()
            stream.write("".join(f"{line}\n" for line in lines).encode())
            stream.flush()
    return 1 if reporter.unreadable_files else 0


def _reasons(
    why: pylid.Explanation, found: pylid.Identification, names: Mapping[str, str]
) -> Iterator[str]:
    verdict = language_label(why.language, names)
    if found.reason:
        yield f"{verdict}: {why_undetermined(found.reason, found.nearest, names)}."
        return
    if not why.parts or not why.runner_up:
        yield f"{verdict}: there is no runner-up to compare it with."
        return
    yield (
        f"{verdict} ({percent(found.confidence)}) beats {language_label(why.runner_up, names)} "
        f"by {why.margin:.2f}:"
    )
    parts = sorted(why.parts, key=lambda part: -abs(part.weight))
    weights = [
        (shorten(part.text, 32), "" if part.kind == "word" else part.kind, part.weight)
        for part in parts[:SHOWN_PARTS]
    ]
    if others := parts[SHOWN_PARTS:]:
        weights.append((f"{len(others)} more", "", sum(part.weight for part in others)))
    largest = max(abs(weight) for _, _, weight in weights) or 1.0
    rows = [
        [
            f"  {text}",
            kind,
            f"{weight:+7.2f}",
            f"for {why.language if weight > 0 else why.runner_up}" if abs(weight) >= 0.005 else "",
            "█" * round(BAR_WIDTH * abs(weight) / largest),
        ]
        for text, kind, weight in weights
    ]
    yield from aligned(rows)
