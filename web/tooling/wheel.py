"""Build pylid's own wheel, which holds the whole model."""

import os
import sys
from pathlib import Path

from . import downloads
from .workspace import CACHE, ROOT, BuildError, cached, files_under, run

MAX_WHEEL_BYTES = 24_000_000
ANY_SIZE = "PYLID_ALLOW_LARGE_WHEEL"


def build_wheel() -> Path:
    backend = downloads.wheels("backend")
    inputs = [
        *backend,
        *(ROOT / name for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE")),
        *(ROOT / "profiles").glob("LICENSE*"),
        *files_under(ROOT / "pylid"),
        *files_under(ROOT / "profiles" / "trained"),
    ]

    def build(folder: Path) -> None:
        # The backend runs straight from its pinned wheels; -S and -P hide every other package.
        run(
            [sys.executable, "-S", "-P", "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
            env={"PYTHONPATH": os.pathsep.join(map(str, backend))},
        )

    (wheel,) = cached(CACHE / "wheel", inputs, "Building the wheel", build).glob("*.whl")
    check_size(wheel)
    return wheel


def check_size(wheel: Path) -> None:
    size = wheel.stat().st_size
    if size > MAX_WHEEL_BYTES and not os.environ.get(ANY_SIZE):
        raise BuildError(
            f"{wheel.name} has {size:,} bytes, and the limit is {MAX_WHEEL_BYTES:,}: "
            "every visitor downloads it. Make profiles/trained smaller, "
            f"or set {ANY_SIZE}=1 for an experiment."
        )
