"""Prune and precompile what the browser imports: compiling is most of Pyodide's start-up."""

import json
from collections.abc import Sequence
from pathlib import Path

from .workspace import CACHE, TOOLING, cached, run

# Modules that pylid never imports. tests/build/test_site.py checks that this stays true.
UNUSED_MODULES = (
    *(f"numpy.{name}" for name in ("ctypeslib", "f2py", "fft", "matlib", "polynomial", "random")),
    *(f"numpy.{name}" for name in ("_pyinstaller", "conftest", "doc", "testing")),
    *("_pydatetime", "_pyio", "_pyrepl", "antigravity", "bdb", "cProfile", "cmd", "compileall"),
    *("doctest", "ftplib", "http.cookiejar", "http.cookies", "http.server", "imaplib", "mailbox"),
    *("modulefinder", "multiprocessing", "optparse", "pdb", "pickletools", "plistlib", "poplib"),
    *("profile", "pstats", "pyclbr", "pydoc", "smtplib", "socketserver", "sqlite3", "tabnanny"),
    *("this", "timeit", "tomllib", "trace", "unittest", "wave", "wsgiref", "xmlrpc", "zipapp"),
)
# Tests, type stubs, C headers and metadata, as patterns of a path inside an archive.
UNUSED_FILES = (
    *("*/tests/*", "*_tests.*.so", "*.pyi", "*.pxd", "*.h", "*.c", "*.a", "*.pc", "*.ini"),
    *("*.dist-info/RECORD", "*.dist-info/licenses/*"),
)


def compile_libraries(name: str, archives: Sequence[Path], pyodide: Path) -> Path:
    """Merge archives into one zip, with bytecode in place of source."""
    folders = [module.replace(".", "/") for module in UNUSED_MODULES]
    skip = [*UNUSED_FILES, *(f"{folder}{end}" for folder in folders for end in (".py", "/*"))]
    return _in_pyodide(name, "replace_sources", archives, skip, pyodide)


def compile_wheel(wheel: Path, pyodide: Path) -> Path:
    """A zip of the __pycache__ folders that belong beside the wheel's untouched source."""
    return _in_pyodide("pylid-bytecode", "cache_sources", [wheel], [], pyodide)


def _in_pyodide(
    name: str, function: str, archives: Sequence[Path], skip: list[str], pyodide: Path
) -> Path:
    # Bytecode is particular to one Python release, so Pyodide compiles its own.
    driver, compiler = TOOLING / "run-in-pyodide.mjs", TOOLING / "compiler.py"
    inputs = [driver, compiler, pyodide / "package.json", *archives]

    def compile_into(folder: Path) -> None:
        job = {
            "pyodide": str(pyodide),
            "script": str(compiler),
            "function": function,
            "archives": list(map(str, archives)),
            "skip": skip,
            "output": str(folder / f"{name}.zip"),
        }
        run(["node", driver, json.dumps(job)])

    key: list[Path | bytes] = [*inputs, " ".join(skip).encode()]
    return (
        cached(CACHE / f"compiled-{name}", key, f"Compiling {name}", compile_into) / f"{name}.zip"
    )
