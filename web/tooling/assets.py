"""The large files that the runtime loads, and the generated module that lists them."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import downloads
from .bytecode import compile_libraries, compile_wheel
from .workspace import WEB, fingerprint

LISTING = "runtime/assets.js"  # Its types are in web/runtime/assets.d.ts.
FOLDER = "assets/"


@dataclass(frozen=True)
class Asset:
    name: str
    data: bytes

    @cached_property
    def path(self) -> str:
        """Named by content, so that it can be cached for ever and versions cannot mix."""
        return f"{FOLDER}{fingerprint([self.data])}/{self.name}"


def collect(wheel: Path) -> dict[str, Asset]:
    """Every asset, by the role that it has in the runtime."""
    pyodide = downloads.pyodide()
    archives = {
        "stdlib": compile_libraries("python_stdlib", [pyodide / "python_stdlib.zip"], pyodide),
        "libraries": compile_libraries("numpy-micropip", downloads.wheels("core"), pyodide),
        "readers": compile_libraries("file-readers", downloads.wheels("readers"), pyodide),
        "bytecode": compile_wheel(wheel, pyodide),
        "wheel": wheel,
        "wasm": pyodide / "pyodide.asm.wasm",
        "worker": WEB / "runtime" / "worker.js",
    }
    # A lock file with no packages leaves Pyodide nothing to ask a CDN for.
    lock = {**json.loads((pyodide / "pyodide-lock.json").read_bytes()), "packages": {}}
    loader = re.sub(rb"//# sourceMappingURL=.*", b"", (pyodide / "pyodide.mjs").read_bytes())
    return {
        **{role: Asset(path.name, path.read_bytes()) for role, path in archives.items()},
        "lock": Asset("pyodide-lock.json", json.dumps(lock).encode()),
        # Many servers know no type for .mjs, and browsers refuse a module that has none.
        "loader": Asset("pyodide.js", loader),
        "emscripten": Asset("pyodide.asm.js", (pyodide / "pyodide.asm.mjs").read_bytes()),
    }


def listing(
    assets: Mapping[str, Asset], url_of: Callable[[Asset], str], single_file: bool
) -> bytes:
    """The source of runtime/assets.js. `url_of` gives a JavaScript expression."""
    entries = "".join(
        f'  {role}: {{ name: "{asset.name}", size: {len(asset.data)}, url: {url_of(asset)} }},\n'
        for role, asset in assets.items()
    )
    return (
        "// Written by build.py.\n"
        f"export const singleFile = {json.dumps(single_file)};\n"
        f"export const assets = {{\n{entries}}};\n"
    ).encode()
