"""What only a real process shows: terminals, pipes and signals."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.files.samples import ENGLISH, GERMAN

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX terminals and signals")

PYLID = [sys.executable, "-m", "pylid"]
HOSTILE = "\x1b]0;title\x07 \x9b2J \x08 \u202e"


def on_terminal(*words, typed="", **environment):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen(
        [*PYLID, *words], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ):
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with suppress(OSError):  # how Linux says that the other side has closed
            while block := os.read(ours, 65536):
                shown += block
    os.close(ours)
    return shown.decode()


def test_words_are_coloured_unless_no_color_is_set():
    text = f"{GERMAN} {ENGLISH}"
    colours = re.findall(rf"\x1b\[([\d;]+)m(?:{GERMAN}|{ENGLISH})", on_terminal("tag", text))
    assert len(set(colours)) == 2
    plain = on_terminal("tag", text, NO_COLOR="1")
    assert "\x1b" not in plain
    assert "de German" in plain


def test_typed_lines_are_answered_one_by_one():
    shown = on_terminal("identify", typed=f"{GERMAN}\n{ENGLISH}\n\x04", NO_COLOR="1")
    assert re.findall("German|English", shown) == ["German", "English"]


@pytest.mark.parametrize("words", ["identify", "tag", "explain", "tag --format csv"])
def test_control_characters_never_reach_a_terminal(words):
    name = f"{HOSTILE}.csv"
    Path(name).write_text(f"id,a{HOSTILE}\n1,{ENGLISH} {HOSTILE} {ENGLISH}\n", "utf-8")
    shown = on_terminal(*words.split(), "--file", name, NO_COLOR="1")
    assert "lovely" in shown
    assert not set(shown) & set("\x1b\x07\x9b\x08\u202e")


def test_head_ends_it_quietly_even_on_endless_input():
    command = f"yes '{ENGLISH}' | {{ \"$0\" -m pylid identify; echo $? >&2; }} | head -n 2"
    done = subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, timeout=60)
    assert done.stdout.count(b"\n") == 2
    assert [line for line in done.stderr.splitlines() if not line.startswith(b"yes")] == [b"0"]


@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, "2"), (signal.SIGTERM, "1")])
def test_an_interruption_loses_nothing(number, jobs):
    Path("out.csv").write_text("old")
    with subprocess.Popen(
        [*PYLID, "identify", "--output", "out.csv", "--jobs", jobs],
        start_new_session=True,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(f"{ENGLISH}\n".encode() * 60_000)
        process.stdin.flush()
        while len(os.listdir()) == 1 and process.poll() is None:
            time.sleep(0.01)
        os.killpg(process.pid, number)  # as a terminal does
        assert process.communicate(timeout=60)[1] == b"pylid: interrupted\n"
    assert (process.returncode, os.listdir(), Path("out.csv").read_text()) == (
        130,
        ["out.csv"],
        "old",
    )


def test_an_ascii_locale_changes_nothing():
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([*PYLID, "identify", GERMAN], capture_output=True, env=environment)
    assert f"{GERMAN}\tde\t" in done.stdout.decode()
