"""The one entry point that a browser calls: JSON in, JSON out."""

from pylid.bridge.dispatch import handle

__all__ = ["handle"]
