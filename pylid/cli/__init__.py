"""The `pylid` command."""

from pylid.cli.app import main

__all__ = ["main"]
