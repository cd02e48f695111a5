"""Pinned, hash-checked downloads, through whichever registries pip and npm are set to use."""

import importlib.util
import shutil
import sys
from pathlib import Path

from .workspace import (
    CACHE,
    ROOT,
    TOOLING,
    BuildError,
    cached,
    create_environment,
    interpreter_of,
    run,
)

NPM_FILES = [ROOT / name for name in ("package.json", "package-lock.json", ".npmrc")]

# The Python and the binary interface of the Pyodide release in package.json.
PYODIDE_TAGS = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def pyodide() -> Path:
    """The folder of Pyodide's npm package."""

    def install(folder: Path) -> None:
        version = run(["node", "--version"]).strip()
        if int(version.lstrip("v").split(".")[0]) < 20:
            raise BuildError(f"The build needs Node 20 or newer; this is {version}.")
        for path in NPM_FILES:
            shutil.copy(path, folder)
        run(["npm", "ci", "--omit=dev"], cwd=folder)

    folder = cached(CACHE / "pyodide", NPM_FILES, "Downloading Pyodide", install)
    return folder / "node_modules" / "pyodide"


def node_tools() -> Path:
    """The checkout's node_modules, with the linter, the type checker and the tests' packages."""
    folder = ROOT / "node_modules"
    return cached(
        folder, NPM_FILES, "Installing the JavaScript tools", lambda _: run(["npm", "ci"])
    )


def wheels(group: str) -> list[Path]:
    """The wheels that requirements/<group>.txt pins."""
    requirements = TOOLING / "requirements" / f"{group}.txt"

    def download(folder: Path) -> None:
        options = ["--require-hashes", "--no-deps", "--only-binary=:all:", *PYODIDE_TAGS]
        run(
            [
                _python_with_pip(),
                "-m",
                "pip",
                "download",
                *options,
                "-r",
                requirements,
                "-d",
                folder,
            ]
        )

    folder = cached(CACHE / group, [requirements], f"Downloading wheels ({group})", download)
    return sorted(folder.glob("*.whl"))


def _python_with_pip() -> Path:
    if importlib.util.find_spec("pip"):
        return Path(sys.executable)
    inputs = [sys.version.encode()]
    return interpreter_of(cached(CACHE / "pip", inputs, "Setting up pip", create_environment))
