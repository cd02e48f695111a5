"""Set up an environment of the project's own, and run every check in it."""

import os
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from . import downloads, site
from .chromium import ensure_chromium
from .workspace import (
    CACHE,
    ROOT,
    BuildError,
    cache_lock,
    cached,
    create_environment,
    interpreter_of,
    run,
    say,
)


def run_checks(dist: Path, pytest_arguments: Sequence[str]) -> None:
    """Run them all, even after one fails, and then name those that did."""
    with cache_lock():
        python = _environment()
        tools = downloads.node_tools()
    ensure_chromium(python)
    site.build(dist)

    tsc = tools / "typescript" / "bin" / "tsc"
    checks: dict[str, list[str | Path]] = {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "biome": [
            "node",
            tools / "@biomejs" / "biome" / "bin" / "biome",
            "ci",
            "--error-on-warnings",
        ],
        "tsc": ["node", tsc],
        "tsc (workers)": ["node", tsc, "--project", "tsconfig.workers.json"],
        "pytest": [python, "-m", "pytest", *pytest_arguments],
    }
    env = {**os.environ, "PYLID_DIST": str(dist)}
    failed = []
    for name, command in checks.items():
        say(f"\n== {name}")
        if subprocess.run(command, cwd=ROOT, env=env).returncode:
            failed.append(name)
    if failed:
        raise BuildError(f"Failed: {', '.join(failed)}.")
    say("\nEvery check passed.")


def _environment() -> Path:
    config = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = [*config["project"]["dependencies"], *config["dependency-groups"]["test"]]

    def install(folder: Path) -> None:
        run([create_environment(folder), "-m", "pip", "install", *packages])

    inputs = [text.encode() for text in (sys.version, str(CACHE), *packages)]
    return interpreter_of(cached(CACHE / "venv", inputs, "Making the test environment", install))
