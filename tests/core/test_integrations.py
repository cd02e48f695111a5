"""Runs the programs in docs/moving.md, in a process that sees pylid's entry points."""

import os
import re
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/moving.md").read_text("utf-8")
SPACY_ALSO = """
nlp.to_disk("saved")
nlp = spacy.load("saved")
nlp.tokenizer = spacy.blank("en").tokenizer
mixed, empty = nlp.pipe(["I don't know  https://example.org", ""])
mixed = spacy.tokens.Doc(nlp.vocab).from_bytes(mixed.to_bytes())
assert [token._.language for token in mixed] == ["en"] * 4 + ["zxx"] * 2
assert empty._.language == "und"
"""


@pytest.mark.parametrize(
    ("package", "also"), [("datasets", ""), ("spacy", SPACY_ALSO)], ids=["datasets", "spacy"]
)
def test_the_page_prints_what_it_shows(package, also, tmp_path):
    if not find_spec(package):
        pytest.skip(f"needs {package}")
    section = next(
        part for part in PAGE.split("\n## ") if re.search(f"^(from|import) {package}", part, re.M)
    )
    code, printed = re.findall(r"```(?:python|text)\n(.*?)```", section, re.DOTALL)
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    installed = tmp_path / "pylid-0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: pylid\nVersion: 0\n")
    (installed / "entry_points.txt").write_text(
        f"[spacy_factories]\npylid = {groups['spacy_factories']['pylid']}\n"
    )
    (tmp_path / "program.py").write_text(code + also, "utf-8")
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "program.py"],
        cwd=tmp_path,
        env=os.environ | offline | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stdout) == (0, printed), done.stderr
