"""Runs one command, and turns every failure into one line and an exit status."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from pylid.cli.hints import advised
from pylid.cli.parser import parse
from pylid.cli.terminal import Console
from pylid.errors import PylidError

INTERRUPTED = 128 + signal.SIGINT

# Modules are named, not imported, so that no command waits for the others' code.
COMMANDS = {
    "identify": ("labels", "label"),
    "tag": ("labels", "label"),
    "explain": ("explain", "explain"),
    "train": ("training", "train"),
    "stats": ("stats", "stats"),
    "evaluate": ("models", "evaluate"),
    "tune": ("models", "tune"),
    "learn": ("learning", "learn"),
    "languages": ("languages", "languages"),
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
        module, function = COMMANDS[args.command]
        status: int = getattr(import_module(f"pylid.cli.{module}"), function)(args, console)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        console.warn("interrupted")
        return INTERRUPTED
    except PylidError as error:
        console.warn(advised(str(error), error.hints))
        return 1
    except OSError as error:
        if _is_closed_pipe(error):  # `| head` has seen enough
            _discard_output()
            return 0
        console.warn(f"{error.filename or 'output'}: {error.strerror}")
        _discard_output()
        return 1
    finally:
        console.close()
        signal.signal(signal.SIGTERM, previous)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument; a bad path, though, comes with its name."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return invalid or isinstance(error, BrokenPipeError)


def _discard_output() -> None:
    """Or Python would fail once more, and aloud, when it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
