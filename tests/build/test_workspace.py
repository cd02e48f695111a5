import shutil
import sys
import threading
import time

import pytest

from web.tooling import chromium, downloads, output, workspace
from web.tooling.workspace import BuildError, cached


def test_a_step_runs_again_only_when_its_input_changes(tmp_path):
    source, runs = tmp_path / "source", []
    for text in ("one", "one", "two"):
        source.write_text(text)
        cached(tmp_path / "step", [source], "Working", lambda _: runs.append(source.read_text()))
    assert runs == ["one", "two"]


def test_an_interrupted_step_starts_afresh(tmp_path):
    def fail(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached(tmp_path / "step", [b"same"], "Working", fail)
    folder = cached(tmp_path / "step", [b"same"], "Working", lambda f: (f / "whole").touch())
    assert [path.name for path in workspace.files_under(folder)] == ["whole"]


def test_builds_take_turns(tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "CACHE", tmp_path)
    events = []

    def build():
        with workspace.cache_lock():
            events.append("start")
            time.sleep(0.05)
            events.append("end")

    threads = [threading.Thread(target=build) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert events == ["start", "end"] * 3


def test_a_missing_or_failing_program_is_explained():
    with pytest.raises(BuildError, match="no-such-program is not on PATH"):
        workspace.run(["no-such-program"])
    with pytest.raises(BuildError, match="failed:\nthe cause"):
        workspace.run([sys.executable, "-c", "raise SystemExit('the cause')"])


def test_a_wheel_with_the_wrong_hash_is_refused(tmp_path, monkeypatch):
    mirror = tmp_path / "mirror"
    shutil.copytree(downloads.wheels("readers")[0].parent, mirror)
    with next(mirror.glob("*.whl")).open("ab") as wheel:
        wheel.write(b"changed")
    monkeypatch.setattr(downloads, "CACHE", tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", mirror.as_uri())
    with pytest.raises(BuildError, match="DO NOT MATCH THE HASHES"):
        downloads.wheels("readers")


def test_a_build_replaces_its_own_files_and_keeps_the_users(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    output.write(tmp_path, {"index.html": b"1", "assets/old/a.zip": b"a"})
    output.write(tmp_path, {"index.html": b"2"})
    assert output.read(tmp_path) == {"index.html": b"2"}
    assert not (tmp_path / "assets" / "old").exists()
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_a_build_never_overwrites_the_users_file(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match=r"index\.html is not from a pylid build"):
        output.write(tmp_path, {"pylid.js": b"", "index.html": b"built"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("on_path", "download_works", "root_on", "expected"),
    [
        (True, True, "debian", []),
        (False, False, "debian", ["apt-get", "apt-get"]),
        (False, True, "ubuntu", ["playwright"]),
        (False, True, None, ["playwright"]),
        (False, False, None, ["playwright", "advice"]),
    ],
)
def test_chromium_comes_from_the_first_source_that_has_it(
    monkeypatch, on_path, download_works, root_on, expected
):
    steps = []

    def run(command, **_):
        steps.append("playwright" if "playwright" in command else command[0])
        if steps[-1] == "playwright" and not download_works:
            raise BuildError("no download")

    monkeypatch.delenv(chromium.SETTING, raising=False)
    monkeypatch.setattr(chromium, "run", run)
    monkeypatch.setattr("shutil.which", lambda name: name if on_path or name == "apt-get" else None)
    monkeypatch.setattr("os.geteuid", lambda: 0 if root_on else 1000, raising=False)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": root_on})
    try:
        chromium.ensure_chromium(lambda: sys.executable)
    except BuildError as error:
        assert chromium.SETTING in str(error)
        steps.append("advice")
    assert steps == expected
