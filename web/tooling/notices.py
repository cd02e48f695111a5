"""One text with the licence of everything in the built site."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from . import downloads
from .workspace import TOOLING

LICENCE_FILE = re.compile(r"(^|/|_)(LICEN[CS]E|COPYING|NOTICE)[^/]*$")


def notices(wheel: Path) -> bytes:
    pyodide = ("Pyodide and what it contains", (TOOLING / "pyodide-notices.txt").read_text("utf-8"))
    libraries = [*downloads.wheels("core"), *downloads.wheels("readers")]
    sections = [*_licences(wheel), pyodide, *(s for path in libraries for s in _licences(path))]
    rule = "=" * 78
    text = "\n".join(f"{rule}\n{title}\n{rule}\n\n{body.strip()}\n" for title, body in sections)
    # With the mark, a browser reads it as UTF-8 whatever the host says.
    return text.encode("utf-8-sig")


def _licences(wheel: Path) -> Iterator[tuple[str, str]]:
    project, version = wheel.name.split("-")[:2]
    with zipfile.ZipFile(wheel) as archive:
        names = filter(LICENCE_FILE.search, archive.namelist())
        for name in sorted(names, key=lambda name: (not name.endswith("NOTICE"), name)):
            short = re.sub(r".*\.dist-info/(licenses/)?", "", name)
            yield f"{project} {version}: {short}", archive.read(name).decode()
