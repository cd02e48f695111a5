"""`pylid evaluate` and `pylid tune`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from typing import Any

import pylid
from pylid.cli import destination, inputs
from pylid.cli.terminal import Console, shell_word
from pylid.errors import PylidError
from pylid.text.escaping import to_json, without_controls


def saved_to(output: str | None, default: str) -> str:
    """Checked before the work, not after. A file is replaced only if the user has named it."""
    if output is None and os.path.exists(default):
        raise PylidError(f"{default} exists; to replace it, give --output {default}")
    path = output or default
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise PylidError(f"{path}: cannot be written: no such folder")
    return path


def evaluate(args: Namespace, console: Console) -> int:
    destination.refuse_to_replace(args.output, [args.gold, args.settings, *args.profiles])
    with destination.output_to(args.output) as stream:
        scores = pylid.evaluate(
            inputs.gold_from(args, console), method=args.method, **_scoring(args, console)
        )
        console.clear_progress()
        as_json = args.format == "json" or (not args.format and str(args.output).endswith(".json"))
        report = to_json(scores.to_dict()) if as_json else without_controls(str(scores))
        stream.write(f"{report}\n".encode())
    return 0


def tune(args: Namespace, console: Console) -> int:
    from pylid.evaluation import tune_with_report

    output = saved_to(args.output, "pylid-settings.json")
    destination.refuse_to_replace(output, [args.gold, *args.profiles])
    tuning = tune_with_report(inputs.gold_from(args, console), **_scoring(args, console))
    tuning.settings.save(output)
    console.clear_progress()
    print(to_json(tuning.to_dict()) if args.format == "json" else without_controls(str(tuning)))
    sys.stdout.flush()
    console.say()
    console.say(f"Saved {output}. Use it with: pylid tag --settings {shell_word(output)} TEXT")
    return 0


def _scoring(args: Namespace, console: Console) -> dict[str, Any]:
    keyword = args.languages in (["all"], ["gold"])
    return {
        "languages": args.languages[0] if keyword else inputs.languages_from(args),
        "conversation": args.conversation,
        "profiles": inputs.profiles_from(args),
        "settings": inputs.settings_from(args),
        "progress": lambda done, total: console.progress(done / max(total, 1)),
    }
