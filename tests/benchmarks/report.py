"""Markdown tables: printed, and on request written into the docs.

A doc holds a table between `<!-- benchmark: NAME -->` and `<!-- /benchmark -->`.
"""

import argparse
import os
import platform
import re
import sys
from pathlib import Path

import numpy as np

from tests.benchmarks.corpora import ROOT


def parser(description):
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--update-docs", action="store_true", help="write the tables into docs/")
    return options


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def percent(share, digits=1):
    return f"{100 * share:.{digits}f}"


def machine():
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    hardware = f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores"
    software = f"CPython {platform.python_version()}, NumPy {np.__version__}"
    return f"{hardware}, {platform.system()}, {software}"


def publish(name, text, update_docs):
    start, end = f"<!-- benchmark: {name} -->", "<!-- /benchmark -->"
    block = f"{start}\n{text}\n{end}"
    print(block, end="\n\n", flush=True)
    if not update_docs:
        return
    placed = False
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        before, found, rest = path.read_text(encoding="utf-8").partition(start)
        if found and end in rest:
            path.write_text(before + block + rest.partition(end)[2], encoding="utf-8", newline="\n")
            placed = True
    if not placed:
        print(f"No doc has a place for the table {name!r}", file=sys.stderr)
