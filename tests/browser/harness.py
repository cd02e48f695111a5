"""Servers and browsers for the browser tests and the browser benchmark."""

import threading
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from web.tooling.chromium import find_chromium
from web.tooling.server import LOOPBACK, Handler, Resource, SiteServer

# A name for loopback that browsers do not trust, as a classroom's plain http is not trusted.
CLASSROOM_HOST = "classroom.test"
BLANK_PAGE = b'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'


class Request(NamedTuple):
    method: str
    path: str


class RecordingHandler(Handler):
    def parse_request(self):
        parsed = super().parse_request()
        if parsed:
            self.server.requests.append(Request(self.command, self.path))
        return parsed

    def do_GET(self):
        if self.server.stopped:  # Connections that were kept alive end with the server.
            self.close_connection = True
        elif self.server.stalling and self.path.endswith(self.server.stalling):
            self._send_half_and_stall(self.server.find(self.path))
        else:
            super().do_GET()

    def _send_half_and_stall(self, resource):
        self.send_response(200)
        self.send_header("Content-Type", resource.content_type)
        self.send_header("Content-Length", str(len(resource.data)))
        self.end_headers()
        self.wfile.write(resource.data[: len(resource.data) // 2])
        self.server.stalled.set()
        self.rfile.read(1)  # Until the browser gives up.
        self.close_connection = True


class Host(SiteServer):
    """The real server, running in a thread on loopback and noting every request."""

    resource = staticmethod(cache(Resource))  # Hashed and compressed once for all the tests.

    def __init__(self, files, handler=RecordingHandler):
        super().__init__(files, handler=handler)
        self.url = f"http://{LOOPBACK}:{self.port}/"
        self.requests = []
        self.stopped = False
        self.stalling = None  # The end of the path of a file that stops halfway.
        self.stalled = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self.stopped = True
        self.shutdown()
        self.server_close()

    def __exit__(self, *error):
        self.stop()


def launch_options(*flags):
    # Every other name fails to resolve, so nothing that a test does can leave this computer.
    rules = f"MAP {CLASSROOM_HOST} {LOOPBACK}, MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"
    program = find_chromium()
    return {
        # Without the channel, Playwright takes a cut-down build, which cannot install an app.
        **({"executable_path": program} if program else {"channel": "chromium"}),
        "args": ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules={rules}", *flags],
    }


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(*flags))
        yield browser
        browser.close()


def wait_out_a_stall(page, message):
    """Run the page's clock, which must have been installed, until a message shows."""
    for _ in range(600):  # Other files may still be arriving, which resets the wait.
        if message.is_visible():
            return
        page.clock.run_for(31_000)
        page.wait_for_timeout(100)
    raise AssertionError("no message came")


def open_identifier(page, url, early=False):
    """Open the blank page of a host, and start pylid.js there as `pylid`."""
    page.goto(f"{url}blank.html")
    page.evaluate(
        """async (early) => {
          window.crashes = [];
          window.progress = [];
          const { createIdentifier } = await import("./pylid.js");
          window.pylid = await createIdentifier({
            early,
            onCrash: (error) => crashes.push(error.name),
            onProgress: (report) => progress.push(report),
          });
        }""",
        early,
    )


def whole_wheel(files):
    """The name of the wheel for pip. The browser's, under assets/, has the first stage only."""
    (name,) = (name for name in files if name.endswith(".whl") and "/" not in name)
    return name
