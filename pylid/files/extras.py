"""The libraries that pylid does not install unless asked."""

import importlib.util
import sys

from pylid.errors import FileError


def require_pyarrow(name: str) -> None:
    if importlib.util.find_spec("pyarrow") is None:
        where = "the command, after " if sys.platform == "emscripten" else "a library: "
        raise FileError(f"{name}: Parquet needs {where}pip install pyarrow")
