"""Just enough WebDriver to use the page in Firefox and WebKit, as the system has them.

Playwright drives only its own builds of these two, which no package registry has.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest

from tests.browser.harness import Host
from web.tooling.server import LOOPBACK

PATIENCE_SECONDS = 120
NO_GRAPHICS_CARD = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}  # Emulating one takes half the time.
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for a reference to one.


def eventually(attempt, what):
    """The first result that is true. Refused connections and missing files are tried again."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError, FileNotFoundError):
            if result := attempt():
                return result
        time.sleep(0.1)
    pytest.fail(f"Gave up waiting for {what()}")


class Browser:
    """`send` takes a command's name in Marionette, its path in WebDriver, and its parameters."""

    def __init__(self, send):
        self._send = send

    def open(self, url):
        self._send("Navigate", "url", {"url": url})

    def reload(self):
        """By way of a blank page: Firefox's Refresh is a hard one, which skips service workers."""
        url = self.evaluate("location.href")
        self.open("about:blank")
        self.open(url)

    def evaluate(self, expression, *arguments):
        script = {"script": f"return {expression}", "args": arguments}
        return self._send("ExecuteScript", "execute/sync", script)

    def click(self, selector):
        self._on_element(selector, "ElementClick", "click")

    def type(self, selector, text):
        self._on_element(selector, "ElementSendKeys", "value", text=text)

    def paste(self, selector, text):
        script = (
            "(arguments[0].value = arguments[1], arguments[0].dispatchEvent(new Event('input')))"
        )
        self.evaluate(script, self._find(selector), text)

    def expect(self, selector, text=""):
        eventually(
            lambda: self.evaluate(
                "document.querySelector(arguments[0])?.textContent.includes(arguments[1])",
                selector,
                text,
            ),
            lambda: f"{text!r} in {selector}, on:\n{self.evaluate('document.body.innerText')}",
        )

    def _find(self, selector):
        self.expect(selector)
        return self.evaluate("document.querySelector(arguments[0])", selector)

    def _on_element(self, selector, command, path, **parameters):
        element = self._find(selector)[ELEMENT]
        self._send(command, f"element/{element}/{path}", {"id": element, **parameters})


@contextmanager
def firefox(folder):
    program = _installed("firefox-esr")
    # Firefox's own requests go to this empty host, so none can leave the computer.
    with Host({}) as proxy:
        settings = {"marionette.port": 0, "network.proxy.type": 1}
        for scheme in ("http", "ssl"):
            settings[f"network.proxy.{scheme}"] = LOOPBACK
            settings[f"network.proxy.{scheme}_port"] = proxy.port
        settings["network.proxy.failover_direct"] = settings["network.proxy.allow_bypass"] = False
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
        (folder / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
        with _running(command, folder):
            port = eventually((folder / "MarionetteActivePort").read_text, lambda: "Firefox")
            with socket.create_connection((LOOPBACK, int(port)), PATIENCE_SECONDS) as connection:
                yield Browser(_marionette_session(connection.makefile("rwb")))


def _marionette_session(stream):
    """Firefox's built-in form of WebDriver: each message is its length, a colon and JSON."""

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or pytest.fail("Firefox closed"), b":"))
        return json.loads(stream.read(int(length)))

    def send(command, _path, parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        stream.write(b"%d:%s" % (len(message), message))
        stream.flush()
        _, _, error, result = receive()
        assert not error, error
        return (result or {}).get("value")

    receive()
    send("NewSession", None, {})
    return send


@contextmanager
def webkit(folder):
    driver, virtual_screen = _installed("WebKitWebDriver"), _installed("xvfb-run")
    with socket.create_server((LOOPBACK, 0)) as unused:
        port = unused.getsockname()[1]

    def post(path, parameters):
        connection = HTTPConnection(LOOPBACK, port, timeout=PATIENCE_SECONDS)
        connection.request("POST", path, json.dumps(parameters))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _running([virtual_screen, "--auto-servernum", driver, f"--port={port}"], folder):
        started = eventually(lambda: post("/session", {"capabilities": {}}), lambda: "WebKit")
        session = f"/session/{started['sessionId']}"
        yield Browser(lambda _command, path, parameters: post(f"{session}/{path}", parameters))


def _installed(program):
    return shutil.which(program) or pytest.skip(
        f"{program} is not on PATH; on Debian, install firefox-esr, webkit2gtk-driver and xvfb"
    )


@contextmanager
def _running(command, home):
    """Run a program in a home and a process group of its own, and end all that it started."""
    with (home / "output.txt").open("w") as output:
        process = subprocess.Popen(
            command,
            env={**os.environ, "HOME": str(home), **NO_GRAPHICS_CARD},
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
