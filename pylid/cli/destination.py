"""The place that `--output` names: its format, its stream, and that it is no input."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pylid.errors import PylidError
from pylid.files import atomic_write, compressing
from pylid.files.compression import is_named_compressed, plain_suffix


def suffix_format(path: str | None) -> str | None:
    """The format that a file's name asks for, whether or not there is such a one."""
    suffix = plain_suffix(path or "").removeprefix(".")
    if suffix == "json" and is_named_compressed(path or ""):  # as corpora name their JSON Lines
        return "jsonl"
    return {"ndjson": "jsonl", "tab": "tsv", "txt": None, "": None}.get(suffix, suffix)


@contextmanager
def output_to(path: str | None) -> Iterator[IO[bytes]]:
    if not path:
        yield sys.stdout.buffer
        return
    with atomic_write(path) as draft, compressing(draft, path) as stream:
        yield stream


def refuse_to_replace(output: str | None, inputs: Sequence[str | None]) -> None:
    """Refuses an output that is, by any path or link, an input or a file in an input folder."""
    if not output or not os.path.isfile(output):
        return
    target = os.stat(output)
    for path in filter(None, inputs):
        for file in Path(path).rglob("*") if os.path.isdir(path) else [path]:
            with suppress(OSError):  # a missing input is reported when it is opened
                if os.path.samestat(os.stat(sys.stdin.fileno() if file == "-" else file), target):
                    raise PylidError(
                        f"{output}: is an input, and would be lost; choose another --output"
                    )
