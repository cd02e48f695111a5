"""Set up an environment of the project's own, and run every check in it."""

import os
import subprocess
import sys
import tomllib
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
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

Command = Sequence[str | Path]

# A file's tests stay together because they share a started page, and the slow ones start first.
IN_PARALLEL = (
    "--numprocesses=auto",
    "--maxprocesses=4",
    "--dist=loadfile",
    "--no-loadscope-reorder",
)


def run_checks(dist: Path, pytest_arguments: Sequence[str]) -> None:
    """Run them all, even after one fails, and then name those that did."""
    with ThreadPoolExecutor() as pool:
        environment = pool.submit(_environment)
        browser = pool.submit(ensure_chromium, environment.result)
        with cache_lock():
            tools = downloads.node_tools()
        site.build(dist)
        python = environment.result()
        browser.result()

        static = pool.submit(_failures_of, _static_checks(python, tools))
        pytest: Command = [python, "-m", "pytest", *IN_PARALLEL, *pytest_arguments]
        tests = subprocess.run(pytest, cwd=ROOT, env={**os.environ, "PYLID_DIST": str(dist)})
        failures = static.result()

    for name, output in failures.items():
        say(f"\n== {name}\n{output}")
    if failed := [*failures, *(["pytest"] if tests.returncode else [])]:
        raise BuildError(f"Failed: {', '.join(failed)}.")
    say("\nEvery check passed.")


def _static_checks(python: Path, tools: Path) -> dict[str, Command]:
    biome, tsc = tools / "@biomejs/biome/bin/biome", tools / "typescript/bin/tsc"
    return {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "biome": ["node", biome, "ci", "--error-on-warnings"],
        "tsc": ["node", tsc],
        "tsc (workers)": ["node", tsc, "--project", "tsconfig.workers.json"],
    }


def _failures_of(checks: Mapping[str, Command]) -> dict[str, str]:
    failures = {}
    for name, command in checks.items():
        try:
            run(command)
        except BuildError as error:
            failures[name] = str(error)
    return failures


def _environment() -> Path:
    config = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = [*config["project"]["dependencies"], *config["dependency-groups"]["test"]]

    def install(folder: Path) -> None:
        # Compiling all their modules takes longer than compiling those that the tests import.
        run([create_environment(folder), "-m", "pip", "install", "--no-compile", *packages])

    inputs = [text.encode() for text in (sys.version, str(CACHE), *packages)]
    with cache_lock("venv"):
        folder = cached(CACHE / "venv", inputs, "Making the test environment", install)
    return interpreter_of(folder)
