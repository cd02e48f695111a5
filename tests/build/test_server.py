import gzip
import http.client
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.browser.harness import Host
from web.tooling import single_file
from web.tooling.commands import open_server
from web.tooling.server import LOOPBACK
from web.tooling.workspace import ROOT, BuildError

FILES = {"index.html": b"<p>" * 500, "assets/0123/python.wasm": b"\0asm", "app/main.js": b"go()"}


def get(port, path, headers=None, method="GET"):
    with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=60)) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response, response.read()


@pytest.fixture(scope="module")
def port():
    with Host(FILES) as host:
        yield host.port


def test_types_are_stated(port):
    assert get(port, "/assets/0123/python.wasm")[0].headers["Content-Type"] == "application/wasm"
    assert get(port, "/app/main.js?v=2")[0].headers.get_content_type() == "text/javascript"


def test_it_compresses_for_those_who_accept_it(port):
    response, body = get(port, "/", {"Accept-Encoding": "gzip, br"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(body) == get(port, "/")[1] == FILES["index.html"]


def test_assets_are_cached_for_ever_and_the_rest_is_checked(port):
    assert "immutable" in get(port, "/assets/0123/python.wasm")[0].headers["Cache-Control"]
    page, _ = get(port, "/", method="HEAD")
    assert page.headers["Cache-Control"] == "no-cache"
    assert get(port, "/", {"If-None-Match": page.headers["ETag"]})[0].status == 304
    assert get(port, "/", {"If-None-Match": '"older"'})[0].status == 200


@pytest.mark.parametrize("path", ["/missing", "/app/", "/../build.py", "/%2e%2e/build.py", "/%ff"])
def test_only_the_site_is_served(port, path):
    assert get(port, path)[0].status == 404


def test_thirty_pupils_get_the_whole_app_at_once(site_files):
    names = [name for name in site_files if name != single_file.NAME]

    def visit(port):
        for name in names:
            response, body = get(port, f"/{name}", {"Accept-Encoding": "gzip"})
            compressed = response.headers["Content-Encoding"] == "gzip"
            assert (gzip.decompress(body) if compressed else body) == site_files[name]
        return len(names)

    with Host(site_files) as host, ThreadPoolExecutor(30) as pupils:
        assert sum(pupils.map(visit, [host.port] * 30)) == len(host.requests) == 30 * len(names)


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_the_lan_flag_opens_it_to_others(monkeypatch, lan, address):
    monkeypatch.setattr("web.tooling.commands.SiteServer", lambda files, host, port: host)
    assert open_server(FILES, lan, None) == address


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(port, monkeypatch):
    monkeypatch.setattr("web.tooling.commands.DEFAULT_PORT", port)
    with open_server(FILES, lan=False, port=None) as server:
        assert server.port != port
    with pytest.raises(BuildError, match=f"Cannot listen on port {port}"):
        open_server(FILES, lan=False, port=port)


def test_the_serve_command_prints_an_address_that_works(tmp_path):
    command = [sys.executable, ROOT / "build.py", "serve", "--port", "0", "--out", "site"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
            assert get(int(address[1]), "/")[1] == (tmp_path / "site" / "index.html").read_bytes()
        finally:
            server.terminate()
