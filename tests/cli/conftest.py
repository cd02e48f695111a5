import io
import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import pylid
from pylid.cli import main


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """An empty folder to work in, from which child processes still find pylid."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(pylid.__file__).parent.parent), prepend=os.pathsep)


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command in this process."""

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(words)
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        records = [json.loads(line) for line in out.splitlines()] if "jsonl" in words else None
        return SimpleNamespace(status=status, out=out, err=err, records=records)

    return run
