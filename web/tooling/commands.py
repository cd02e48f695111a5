"""The command line of build.py."""

import argparse
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from . import output, site
from .checks import run_checks
from .server import EVERY_INTERFACE, LOOPBACK, SiteServer, network_addresses
from .workspace import ROOT, BuildError, say

DEFAULT_PORT = 8000


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    options, rest = parser.parse_known_args(argv)
    if rest and options.command != "test":
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    dist = getattr(options, "out", ROOT / "dist").resolve()
    try:
        if options.command == "test":
            run_checks(dist, rest)
        else:
            site.build(dist)
            say(f"Built {dist}")
        if options.command == "serve":
            _serve(output.read(dist), options.lan, options.port)
    except (BuildError, OSError) as error:
        say(f"build.py: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--out",
        type=Path,
        metavar="FOLDER",
        default=argparse.SUPPRESS,  # So that it counts before or after the command.
        help="where to write the site (default: dist)",
    )
    parser = argparse.ArgumentParser(
        prog="python build.py", description="With no command, build the site.", parents=[common]
    )
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", parents=[common], help="build the site and serve it")
    serve.add_argument("--lan", action="store_true", help="let others on this network open it")
    serve.add_argument("--port", type=int, help=f"default: {DEFAULT_PORT}, or a free one")
    commands.add_parser(
        "test", parents=[common], help="set up and run every check; other arguments go to pytest"
    )
    return parser


def open_server(files: Mapping[str, bytes], lan: bool, port: int | None) -> SiteServer:
    host = EVERY_INTERFACE if lan else LOOPBACK
    try:
        return SiteServer(files, host, DEFAULT_PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return SiteServer(files, host, 0)
        raise BuildError(f"Cannot listen on port {port}: {error}") from error


def _serve(files: Mapping[str, bytes], lan: bool, port: int | None) -> None:
    with open_server(files, lan, port) as server, suppress(KeyboardInterrupt):
        print(f"Open http://{LOOPBACK}:{server.port}/")
        if lan:
            urls = [f"http://{address}:{server.port}/" for address in network_addresses()]
            print(f"Others open {' or '.join(urls)}" if urls else "This computer is on no network.")
        print("Press Ctrl-C to stop.", flush=True)
        server.serve_forever()
