"""A block's file: one line of JSON, then its arrays, compressed one after another.

The line lists each array's name, its type, and the packed size of each of its planes: all the
lowest bytes, then all the next. Apart, a plane's few common values get short codes.
"""

import json
import zlib
from collections.abc import Mapping

import numpy as np

from pylid.arrays import Array


def _deflated(plane: bytes) -> bytes:
    # Most planes are noise with uneven odds, where a search for repeats only wastes bits.
    packers = [
        zlib.compressobj(9, memLevel=9, strategy=strategy)
        for strategy in (zlib.Z_HUFFMAN_ONLY, zlib.Z_RLE, zlib.Z_FILTERED)
    ]
    return min((packer.compress(plane) + packer.flush() for packer in packers), key=len)


def packed(arrays: Mapping[str, Array]) -> bytes:
    """The file that holds some one-dimensional arrays."""
    contents, body = [], []
    for name, array in arrays.items():
        by_byte = np.ascontiguousarray(array).view(np.uint8).reshape(-1, array.itemsize)
        planes = [_deflated(plane.tobytes()) for plane in by_byte.T]
        contents.append([name, array.dtype.str, [len(plane) for plane in planes]])
        body += planes
    return json.dumps(contents).encode() + b"\n" + b"".join(body)


def unpacked(data: bytes) -> dict[str, Array]:
    """The inverse of `packed`."""
    position = data.index(b"\n") + 1
    arrays = {}
    for name, kind, sizes in json.loads(data[:position]):
        planes = []
        for size in sizes:
            planes.append(
                np.frombuffer(zlib.decompress(data[position : position + size]), np.uint8)
            )
            position += size
        arrays[name] = np.stack(planes, axis=1).view(kind).reshape(-1)
    return arrays
