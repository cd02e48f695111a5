"""Split the wheel for the browser, which answers as soon as it has the model's first stage."""

import json
import zipfile
from pathlib import Path

from .packs import pack
from .workspace import CACHE, cached

DATA = "pylid/data/"
COMMAND = "pylid/cli/"  # A browser has no use for it.
# A wheel's optional build tag, so that nobody takes this one for the whole.
BUILD_TAG = "1st_stage"


def split(wheel: Path) -> tuple[Path, list[bytes]]:
    """A wheel with the code and the first stage, and a pack of the files of each later stage."""
    with zipfile.ZipFile(wheel) as archive:
        stages = json.loads(archive.read(f"{DATA}index.json"))["stages"]
        later = [[DATA + name for name in stage] for stage in stages[1:]]
        packs = [pack({path: archive.read(path) for path in stage}) for stage in later]

    project, version, tags = wheel.name.split("-", 2)
    first = CACHE / "first-stage" / f"{project}-{version}-{BUILD_TAG}-{tags}"
    left_out = {path for stage in later for path in stage}
    inputs = [wheel, Path(__file__)]
    cached(first.parent, inputs, "Splitting the wheel", lambda _: _copy(wheel, first, left_out))
    return first, packs


def _copy(wheel: Path, copy: Path, left_out: set[str]) -> None:
    def kept(path: str) -> bool:
        return path not in left_out and not path.startswith(COMMAND)

    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.infolist():
            if not kept(member.filename):
                continue
            data = source.read(member)
            if member.filename.endswith(".dist-info/RECORD"):
                rows = data.decode().splitlines(keepends=True)
                data = "".join(row for row in rows if kept(row.split(",")[0])).encode()
            target.writestr(member, data, compresslevel=9)
