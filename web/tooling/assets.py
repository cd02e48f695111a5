"""The large files that the runtime loads, and the generated module that lists them."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import bytecode, downloads, stages
from .workspace import WEB, fingerprint

LISTING = "runtime/assets.js"  # Its types are in web/runtime/assets.d.ts.
FOLDER = "assets/"
STAGE = "stage"


@dataclass(frozen=True)
class Asset:
    name: str
    data: bytes

    @cached_property
    def path(self) -> str:
        """Named by content, so that it can be cached for ever and versions cannot mix."""
        return f"{FOLDER}{fingerprint([self.data])}/{self.name}"


def collect(wheel: Path) -> dict[str, Asset]:
    """Every asset, by the role that it has in the runtime, in the order that they are needed."""
    pyodide = downloads.pyodide()
    first_wheel, later_stages = stages.split(wheel)
    # A lock file with no packages leaves Pyodide nothing to ask a CDN for.
    lock = {**json.loads((pyodide / "pyodide-lock.json").read_bytes()), "packages": {}}
    loader = re.sub(rb"//# sourceMappingURL=.*", b"", (pyodide / "pyodide.mjs").read_bytes())
    return {
        "worker": Asset("worker.js", (WEB / "runtime" / "worker.js").read_bytes()),
        # Many servers know no type for .mjs, and browsers refuse a module that has none.
        "loader": Asset("pyodide.js", loader),
        "emscripten": Asset("pyodide.asm.js", (pyodide / "pyodide.asm.mjs").read_bytes()),
        "lock": Asset("pyodide-lock.json", json.dumps(lock).encode()),
        "wasm": Asset("pyodide.asm.wasm", (pyodide / "pyodide.asm.wasm").read_bytes()),
        # Every host serves .bin as it is. Some would have the browser unpack a .gz on the way.
        "stdlib": Asset("python-stdlib.bin", bytecode.standard_library()),
        "libraries": Asset("numpy-micropip.bin", bytecode.core_libraries()),
        "bytecode": Asset("pylid-bytecode.bin", bytecode.wheel_caches(first_wheel)),
        "wheel": Asset(first_wheel.name, first_wheel.read_bytes()),
        **{
            f"{STAGE}{number}": Asset(f"model-{number}.bin", data)
            for number, data in enumerate(later_stages, 2)
        },
        "readers": Asset("file-readers.bin", bytecode.file_readers()),
    }


def listing(
    assets: Mapping[str, Asset], url_of: Callable[[Asset], str], single_file: bool
) -> bytes:
    """The source of runtime/assets.js. `url_of` gives a JavaScript expression."""
    entries = "".join(
        f'  {role}: {{ name: "{asset.name}", size: {len(asset.data)}, url: {url_of(asset)} }},\n'
        for role, asset in assets.items()
    )
    later = ", ".join(f"assets.{role}" for role in assets if role.startswith(STAGE))
    return (
        "// Written by build.py.\n"
        f"export const singleFile = {json.dumps(single_file)};\n"
        f"export const assets = {{\n{entries}}};\n"
        f"export const laterStages = [{later}];\n"
    ).encode()
