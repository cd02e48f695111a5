"""Turn archives of Python source into compressed bytecode. This runs inside Pyodide.

Each result is compressed as a whole, which makes it up to a third smaller than a zip.
"""

import gzip
import importlib.util
import io
import marshal
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from importlib.machinery import FrozenImporter

from .packs import pack

Files = Iterable[tuple[str, bytes]]
# For each archive's path, patterns of the files to take from it.
Selection = Mapping[str, Sequence[str]]

CHECKED_AGAINST_SOURCE_HASH = (0b11).to_bytes(4, "little")  # The flags of PEP 552.
# These only attach docstrings to NumPy's compiled objects.
EMPTIED = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")


def standard_library(selection: Selection, skip: Sequence[str]) -> bytes:
    """A zip, as Python needs in order to start, in gzip, which the browser unpacks by itself."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in _without_sources(_members(selection, skip)):
            built_in = FrozenImporter.find_spec(name.removesuffix(".pyc").replace("/", "."))
            if not built_in:
                # A bare ZipInfo has a fixed date, so the same inputs give the same bytes.
                archive.writestr(zipfile.ZipInfo(name), data)
    return gzip.compress(buffer.getvalue(), 9, mtime=0)


def libraries(selection: Selection, skip: Sequence[str]) -> bytes:
    """Every file, with bytecode in place of each module's source."""
    return _compressed_pack(_without_sources(_members(selection, skip)))


def caches(selection: Selection, skip: Sequence[str]) -> bytes:
    """Only the files that importing each module would leave in __pycache__."""
    return _compressed_pack(
        (importlib.util.cache_from_source(name), _bytecode(name, data, optimize=0))
        for name, data in _members(selection, skip)
        if name.endswith(".py")
    )


def _members(selection: Selection, skip: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for path, wanted in selection.items():
        with zipfile.ZipFile(path) as archive:
            for name in sorted(archive.namelist()):
                if _matches(name, wanted) and not _matches(name, ["*/", *skip]):
                    yield name, b"" if name in EMPTIED else archive.read(name)


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _without_sources(files: Files) -> Files:
    for name, data in files:
        if name.endswith(".py"):
            yield f"{name}c", _bytecode(name, data, optimize=2)  # No docstrings either.
        else:
            yield name, data


def _bytecode(name: str, source: bytes, optimize: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + CHECKED_AGAINST_SOURCE_HASH
    return header + importlib.util.source_hash(source) + marshal.dumps(code)


def _compressed_pack(files: Files) -> bytes:
    zstd = importlib.import_module("compression.zstd")  # Pyodide has it; Python 3.11 does not.
    compressed: bytes = zstd.compress(pack(dict(files)), 19)
    return compressed
