"""Build, serve or test pylid. `python build.py --help` lists the commands."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("build.py needs Python 3.11 or newer.")

    from web.tooling.commands import main

    sys.exit(main())
