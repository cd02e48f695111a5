"""Many files as one, in a form that runtime/worker.js lays out without running any Python."""

import json
from collections.abc import Mapping


def pack(files: Mapping[str, bytes]) -> bytes:
    r"""A line of JSON with each file's path and size, and then their contents.

    >>> pack({"a/b.txt": b"one", "c.txt": b"three"})
    b'[["a/b.txt", 3], ["c.txt", 5]]\nonethree'
    """
    listing = json.dumps([(path, len(data)) for path, data in files.items()])
    return b"".join([listing.encode(), b"\n", *files.values()])
