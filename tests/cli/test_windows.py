"""What differs on Windows, with the platform's name changed."""

import errno
import sys

import pytest

from pylid.cli import app, labels
from pylid.cli.terminal import shell_word


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 1)])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(run, monkeypatch, platform, status):
    def write(*_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(labels, "label", write)
    monkeypatch.setattr(app, "_discard_output", lambda: None)
    assert run("identify", "text").status == status


def test_paths_are_quoted_for_the_platforms_shell(monkeypatch):
    paths = [r"C:\data\a.pylid", "my file's.pylid"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert [*map(shell_word, paths)] == [paths[0], f'"{paths[1]}"']
    monkeypatch.setattr(sys, "platform", "linux")
    assert shell_word("a b") == "'a b'"
