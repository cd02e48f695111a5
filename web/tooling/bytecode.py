"""Prune and precompile what the browser imports: compiling is most of Pyodide's start-up."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from . import downloads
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
    *("asyncio.proactor_events", "asyncio.tools", "asyncio.windows_events", "ctypes.macholib"),
    *("concurrent.interpreters", "logging.config", "logging.handlers", "pyodide.console"),
    *("numpy.lib.recfunctions", "numpy.ma.mrecords", "numpy.ma.testutils"),
)
# Parts of the standard library that only work on files can need. They come with the file readers.
LATER_MODULES = (
    *("_strptime", "argparse", "calendar", "code", "configparser", "filecmp", "fileinput"),
    *("fractions", "getopt", "getpass", "gettext", "http", "mimetypes", "netrc", "pty"),
    *("py_compile", "rlcompleter", "sched", "shelve", "statistics", "stringprep", "symtable"),
    *("tracemalloc", "tty", "uuid", "webbrowser", "xml", "zoneinfo"),
    *("email", "urllib"),
)
# All that micropip imports of those. The rest of each package joins these files later.
FOR_MICROPIP = ("email/__init__.py", "urllib/__init__.py", "urllib/parse.py")
# Tests, type stubs, C headers and metadata, as patterns of a path inside an archive.
UNUSED_FILES = (
    *("*/tests/*", "*_tests.*.so", "*.pyi", "*.pxd", "*.h", "*.c", "*.a", "*.pc", "*.ini"),
    *("*.dist-info/RECORD", "*.dist-info/licenses/*", "numpy/linalg/lapack_lite.*"),
)
EVERYTHING = ["*"]


def standard_library() -> bytes:
    """What Python needs of its own library to start, and pylid to identify."""
    skip = _patterns([*UNUSED_MODULES, *LATER_MODULES])
    return _in_pyodide("stdlib", "standard_library", {_stock_library(): EVERYTHING}, skip)


def core_libraries() -> bytes:
    """NumPy and micropip."""
    wheels = dict.fromkeys(downloads.wheels("core"), EVERYTHING)
    return _libraries("numpy-micropip", {**wheels, _stock_library(): FOR_MICROPIP})


def file_readers() -> bytes:
    """The readers' libraries, and the rest of the standard library."""
    wheels = dict.fromkeys(downloads.wheels("readers"), EVERYTHING)
    return _libraries("file-readers", {**wheels, _stock_library(): _patterns(LATER_MODULES)})


def wheel_caches(wheel: Path) -> bytes:
    """The __pycache__ folders that belong beside the wheel's untouched source."""
    return _in_pyodide("pylid-bytecode", "caches", {wheel: EVERYTHING}, [])


def _libraries(name: str, selection: Mapping[Path, Sequence[str]]) -> bytes:
    return _in_pyodide(name, "libraries", selection, [*UNUSED_FILES, *_patterns(UNUSED_MODULES)])


def _stock_library() -> Path:
    return downloads.pyodide() / "python_stdlib.zip"


def _patterns(modules: Iterable[str]) -> list[str]:
    return [module.replace(".", "/") + end for module in modules for end in (".py", "/*")]


def _in_pyodide(
    name: str, function: str, selection: Mapping[Path, Sequence[str]], skip: Sequence[str]
) -> bytes:
    # Bytecode is particular to one Python release, so Pyodide compiles its own.
    pyodide = downloads.pyodide()
    driver = TOOLING / "run-in-pyodide.mjs"
    scripts = [TOOLING / "compiler.py", TOOLING / "packs.py"]
    output = CACHE / f"compiled-{name}" / "output"
    job = {
        "pyodide": pyodide,
        "scripts": scripts,
        "function": function,
        "selection": list(selection.items()),
        "skip": skip,
        "output": output,
    }
    argument = json.dumps(job, default=str)
    inputs = [driver, *scripts, pyodide / "package.json", *selection]
    cached(
        output.parent,
        [*inputs, argument.encode()],
        f"Compiling {name}",
        lambda _: run(["node", driver, argument]),
    )
    return output.read_bytes()
