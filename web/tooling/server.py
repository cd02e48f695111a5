"""Serve a built site from memory, compressed and cacheable, to one person or a class."""

import gzip
import json
import socketserver
import sys
import threading
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from urllib.parse import unquote

from . import assets
from .workspace import fingerprint, run

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

# Stated here because the system's own table can be wrong, notably on Windows.
CONTENT_TYPES = {
    ".css": "text/css;charset=utf-8",
    ".gz": "application/gzip",
    ".html": "text/html;charset=utf-8",
    ".js": "text/javascript;charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ts": "text/plain;charset=utf-8",
    ".txt": "text/plain;charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
}
ALREADY_COMPRESSED = {"application/octet-stream", "application/zip", "image/png"}


def content_type(name: str) -> str:
    return CONTENT_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")


class Resource:
    """One file, compressed once however many ask for it at the same time."""

    def __init__(self, name: str, data: bytes) -> None:
        self.data = data
        self.content_type = content_type(name)
        self.etag = f'W/"{fingerprint([data])}"'
        named_by_content = name.startswith(assets.FOLDER)
        self.cache_control = "max-age=31536000, immutable" if named_by_content else "no-cache"
        self._gzipped: bytes | None = None
        self._lock = threading.Lock()

    def gzipped(self) -> bytes:
        with self._lock:
            if self._gzipped is None:
                self._gzipped = gzip.compress(self.data, 6, mtime=0)
            return self._gzipped


class Handler(BaseHTTPRequestHandler):
    server: "SiteServer"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        resource = self.server.find(self.path)
        if resource is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        unchanged = resource.etag in self.headers.get("If-None-Match", "")
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        self.send_header("ETag", resource.etag)
        self.send_header("Cache-Control", resource.cache_control)
        self.send_header("Vary", "Accept-Encoding")
        if unchanged:
            self.end_headers()
        else:
            self._send_content(resource)

    do_HEAD = do_GET

    def _send_content(self, resource: Resource) -> None:
        body = resource.data
        accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        if accepts_gzip and resource.content_type not in ALREADY_COMPRESSED:
            body = resource.gzipped()
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", resource.content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keep no record of who visited."""


class SiteServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256  # A browser opens six connections, and a class starts together.
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.

    def __init__(
        self,
        files: Mapping[str, bytes],
        host: str = LOOPBACK,
        port: int = 0,
        handler: type[Handler] = Handler,
    ) -> None:
        self.publish(files)
        super().__init__((host, port), handler)
        self.port: int = self.server_address[1]

    def publish(self, files: Mapping[str, bytes]) -> None:
        self._resources = {f"/{name}": self.resource(name, data) for name, data in files.items()}

    def resource(self, name: str, data: bytes) -> Resource:
        return Resource(name, data)

    def find(self, target: str) -> Resource | None:
        path = unquote(target.partition("?")[0])
        return self._resources.get(f"{path}index.html" if path.endswith("/") else path)

    def handle_error(self, request: object, client_address: object) -> None:
        # A closed tab is no error.
        if not isinstance(error := sys.exception(), ConnectionError):
            print(f"A request failed: {error!r}", file=sys.stderr)


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses. Node lists them on every system; Python cannot."""
    interfaces = json.loads(run(["node", "-p", "JSON.stringify(os.networkInterfaces())"]))
    return [
        entry["address"]
        for entries in interfaces.values()
        for entry in entries
        if entry["family"] == "IPv4" and not entry["internal"]
    ]
