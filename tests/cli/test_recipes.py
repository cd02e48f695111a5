"""Runs each recipe in docs/recipes.md and compares what it prints with what the page shows."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.test_models import invented_sentences
from tests.files.samples import SURVEY_CSV, TEXTS

PAGE = (Path(__file__).parents[2] / "docs/recipes.md").read_text("utf-8")
RECIPES = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])


@pytest.mark.parametrize("title", RECIPES)
def test_recipe(title):
    code, printed = re.findall(r"```(?:python|text)\n(.*?)```", RECIPES[title], re.DOTALL)
    for package in re.findall(r"^import (pandas|dask)", code, re.MULTILINE):
        pytest.importorskip(package)
    Path("survey.csv").write_text(SURVEY_CSV, "utf-8")
    Path("corpus.txt").write_text("\n".join(TEXTS * 1000), "utf-8")
    Path("stories.txt").write_text("\n".join(invented_sentences(200)), "utf-8")
    if "crawl/" in code:
        pandas = pytest.importorskip("pandas")
        Path("crawl").mkdir()
        for part in range(4):
            pandas.DataFrame({"text": TEXTS * 250}).to_parquet(f"crawl/part.{part}.parquet")
    Path("recipe.py").write_text(code, "utf-8")
    done = subprocess.run([sys.executable, "recipe.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, printed), done.stderr
