"""Turn archives of Python source into zips of bytecode. This runs inside Pyodide."""

import importlib.util
import marshal
import zipfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

CHECKED_AGAINST_SOURCE_HASH = (0b11).to_bytes(4, "little")  # The flags of PEP 552.


def replace_sources(archives: Iterable[str], skip: Iterable[str], output: str) -> None:
    """Copy every file, swapping each module for bytecode without docstrings."""
    _write(
        output,
        (
            (f"{name}c", _bytecode(name, data, optimize=2))
            if name.endswith(".py")
            else (name, data)
            for name, data in _members(archives, skip)
        ),
    )


def cache_sources(archives: Iterable[str], skip: Iterable[str], output: str) -> None:
    """Write only the files that importing each module would leave in __pycache__."""
    _write(
        output,
        (
            (importlib.util.cache_from_source(name), _bytecode(name, data, optimize=0))
            for name, data in _members(archives, skip)
            if name.endswith(".py")
        ),
    )


def _members(archives: Iterable[str], skip: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    patterns = list(skip)
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                if not name.endswith("/") and not any(fnmatchcase(name, p) for p in patterns):
                    yield name, archive.read(name)


def _bytecode(name: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + CHECKED_AGAINST_SOURCE_HASH
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def _write(output: str, members: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in members:
            # A bare ZipInfo has a fixed date, so the same inputs give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
