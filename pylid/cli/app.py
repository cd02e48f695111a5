"""Runs one command, and turns every failure into one line and an exit status."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Sequence

from pylid.cli import labels, models, training
from pylid.cli.explain import explain
from pylid.cli.hints import advised
from pylid.cli.languages import languages
from pylid.cli.parser import parse
from pylid.cli.terminal import Console
from pylid.errors import PylidError

INTERRUPTED = 128 + signal.SIGINT

COMMANDS = {
    "identify": labels.label,
    "tag": labels.label,
    "explain": explain,
    "train": training.train,
    "evaluate": models.evaluate,
    "tune": models.tune,
    "languages": languages,
}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # None if it was closed
    console = Console()
    # Unwinding, unlike dying at once, removes a half-written draft.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        args = parse(argv)
        console.quiet = args.quiet
        status = COMMANDS[args.command](args, console)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # `| head` has seen enough
        _discard_output()
        return 0
    except KeyboardInterrupt:
        console.warn("interrupted")
        return INTERRUPTED
    except PylidError as error:
        console.warn(advised(str(error), error.hints))
        return 1
    except OSError as error:
        console.warn(f"{error.filename or 'output'}: {error.strerror}")
        _discard_output()
        return 1
    finally:
        console.clear_progress()
        signal.signal(signal.SIGTERM, previous)


def _discard_output() -> None:
    """Or Python would fail once more, and aloud, when it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
