"""Where the build works: its folders, its cache and the programs that it runs."""

import hashlib
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

TOOLING = Path(__file__).resolve().parent
WEB = TOOLING.parent
ROOT = WEB.parent
CACHE = ROOT / ".build"


class BuildError(Exception):
    """A failure that one message explains, with no traceback."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(
    command: Sequence[str | Path], *, cwd: Path = ROOT, env: Mapping[str, str] | None = None
) -> str:
    """Run a program and return what it printed, which is shown only if it fails."""
    program = shutil.which(command[0])
    if program is None:
        raise BuildError(f"{command[0]} is not on PATH. The build needs Python 3.11+ and Node 20+.")
    result = subprocess.run(
        [program, *command[1:]],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        output = (result.stdout + result.stderr).strip()[-4000:]
        raise BuildError(f"`{' '.join(map(str, command))}` failed:\n{output}")
    return result.stdout


def files_under(folder: Path) -> list[Path]:
    """Every file below a folder, in a fixed order, without bytecode and hidden files."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts
        )
    )


def fingerprint(parts: Iterable[Path | bytes]) -> str:
    """A short hash of some bytes, and of the names and contents of some files."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            digest.update(os.fsencode(part))
        digest.update(
            hashlib.sha256(part.read_bytes() if isinstance(part, Path) else part).digest()
        )
    return digest.hexdigest()[:16]


def cached(
    folder: Path, inputs: Iterable[Path | bytes], doing: str, make: Callable[[Path], object]
) -> Path:
    """Have `make` fill a folder afresh, unless it was last filled from the same inputs."""
    stamp, key = folder / ".inputs", fingerprint(inputs)
    if not (stamp.exists() and stamp.read_text() == key):
        say(f"{doing}...")
        if folder.exists():
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(key)  # Last, so that an interrupted step runs again.
    return folder


@contextmanager
def cache_lock(part: str = "site") -> Iterator[None]:
    """Make builds that run at once take turns. The system frees the lock if one dies."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{part}.lock").open("a") as file:
        while not _try_lock(file.fileno()):
            time.sleep(0.2)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def create_environment(folder: Path) -> Path:
    """Make a virtual environment and return its interpreter."""
    run([sys.executable, "-m", "venv", folder])
    return interpreter_of(folder)


def interpreter_of(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
