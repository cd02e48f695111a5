"""Install as a user does: into a new environment, away from the checkout."""

import json
import shutil

import pytest

from tests.browser.harness import whole_wheel
from web.tooling.workspace import ROOT, create_environment, run

GERMAN = "Wir treffen uns morgen früh vor dem Bahnhof."


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return create_environment(tmp_path_factory.mktemp("environment"))


def assert_installs_and_identifies(python, source, folder):
    clean = {"PYTHONPATH": ""}
    run([python, "-m", "pip", "uninstall", "--yes", "pylid"], cwd=folder, env=clean)
    run([python, "-m", "pip", "install", "--no-compile", source], cwd=folder, env=clean)
    command = [python.with_name("pylid"), "identify", "--format", "jsonl", GERMAN]
    assert json.loads(run(command, cwd=folder, env=clean))["language"] == "de"


def test_from_the_wheel(python, dist, site_files, tmp_path):
    assert_installs_and_identifies(python, dist / whole_wheel(site_files), tmp_path)


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="no git clone")
def test_from_a_git_url(python, tmp_path):
    assert_installs_and_identifies(python, f"git+{ROOT.as_uri()}", tmp_path)
