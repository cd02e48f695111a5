"""Write the site into a folder, touching no file there that a build did not write."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .workspace import BuildError

RECORD = ".pylid-files"


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    earlier = _recorded(folder)
    changed = [name for name, data in files.items() if not _holds(folder / name, data)]
    for name in changed:
        if name not in earlier and (folder / name).exists():
            raise BuildError(f"{folder / name} is not from a pylid build. Move it, or use --out.")

    # The record grows first and shrinks last, so that an interrupted build can be resumed.
    _record(folder, earlier | files.keys())
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # Its folder goes too, if that is now empty.
            (folder / name).parent.rmdir()
    _record(folder, set(files))


def read(folder: Path) -> dict[str, bytes]:
    """The files that the last build wrote."""
    return {name: (folder / name).read_bytes() for name in _recorded(folder)}


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _recorded(folder: Path) -> set[str]:
    record = folder / RECORD
    return set(record.read_text("utf-8").splitlines()) if record.exists() else set()


def _record(folder: Path, names: set[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECORD).write_bytes("".join(f"{name}\n" for name in sorted(names)).encode())
