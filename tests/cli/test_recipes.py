"""Runs each program in docs/recipes.md and compares what it prints with what the page shows."""

import re
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.cli.test_models import invented_sentences
from tests.files.samples import SURVEY_CSV, TEXTS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/recipes.md").read_text("utf-8")
# A section that shows no output is a doctest.
RECIPES = dict(part.split("\n", 1) for part in PAGE.split("\n## ") if "```text" in part)
SPACY_ALSO = """
nlp.to_disk("saved")
nlp = spacy.load("saved")
nlp.tokenizer = spacy.blank("en").tokenizer
mixed, empty = nlp.pipe(["I don't know  https://example.org", ""])
mixed = spacy.tokens.Doc(nlp.vocab).from_bytes(mixed.to_bytes())
assert [token._.language for token in mixed] == ["en"] * 4 + ["zxx"] * 2
assert empty._.language == "und"
"""


def declare_spacy_factory():
    """What installing pylid does, for a program that runs in this folder."""
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    installed = Path("pylid-0.dist-info")
    installed.mkdir()
    (installed / "METADATA").write_text("Name: pylid\nVersion: 0\n")
    (installed / "entry_points.txt").write_text(
        f"[spacy_factories]\npylid = {groups['spacy_factories']['pylid']}\n"
    )


@pytest.mark.parametrize("title", RECIPES)
def test_recipe(title, tmp_path, monkeypatch):
    code, printed = re.findall(r"```(?:python|text)\n(.*?)```", RECIPES[title], re.DOTALL)
    for package in re.findall(r"^(?:import|from) (\w+)", code, re.MULTILINE):
        if not find_spec(package):
            pytest.skip(f"needs {package}")
    Path("survey.csv").write_text(SURVEY_CSV, "utf-8")
    Path("corpus.txt").write_text("\n".join(TEXTS * 1000), "utf-8")
    Path("stories.txt").write_text("\n".join(invented_sentences(200)), "utf-8")
    if "crawl/" in code:
        pandas = pytest.importorskip("pandas")
        Path("crawl").mkdir()
        for part in range(4):
            pandas.DataFrame({"text": TEXTS * 250}).to_parquet(f"crawl/part.{part}.parquet")
    if "import spacy" in code:
        declare_spacy_factory()
        code += SPACY_ALSO
    Path("recipe.py").write_text(code, "utf-8")
    for name, value in {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "PYTHONUTF8": "1"}.items():
        monkeypatch.setenv(name, value)
    done = subprocess.run([sys.executable, "recipe.py"], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, printed), done.stderr
