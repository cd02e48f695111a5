"""The whole app as one HTML file that opens from a disk.

A page on file:// may not import or fetch its neighbours, so each becomes a data: URL.
"""

import gzip
import json
import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from .assets import LISTING, Asset, listing
from .page import (
    ENTRY_SCRIPT,
    IMPORT,
    data_url,
    integrity,
    modules_of,
    preflight_script,
    resolve,
    with_head,
)

NAME = "pylid-offline.html"
LAST_ELEMENT = "end-of-file"  # A copy that lacks it was cut short.
STYLESHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)"\s*/?>')


def single_file(html: str, files: Mapping[str, bytes], assets: Mapping[str, Asset]) -> bytes:
    embedded = {**assets, "notices": Asset("NOTICES.txt", files["NOTICES.txt"])}
    files = {**files, LISTING: listing(embedded, _lookup, single_file=True)}
    modules = modules_of(html, files)
    imports = {module: _module_url(module, files[module]) for module in modules}
    import_map = json.dumps({"imports": imports}, indent=0)
    entry = data_url("entry.js", f'import "{modules[0]}";'.encode())
    preflight = preflight_script()
    inline = " ".join(f"'{integrity(script.encode())}'" for script in (preflight, import_map))
    policy = {
        "script-src": f"data: 'wasm-unsafe-eval' {inline}",
        **dict.fromkeys(["worker-src", "connect-src", "style-src", "img-src"], "data:"),
    }

    for sheet in STYLESHEET.findall(html):
        html = html.replace(f'href="{sheet}"', f'href="{data_url(sheet, files[sheet])}"')
    html = ENTRY_SCRIPT.sub(f'<script type="module" src="{entry}"></script>', html)
    tags = [
        f'<script data-last-element="{LAST_ELEMENT}">{preflight}</script>',
        f'<script type="importmap">{import_map}</script>',
    ]
    html = with_head(html, files, policy, tags)
    # The payload goes last, so that the page is drawn while the browser reads it.
    payload = "".join(map(_embed, embedded.values()))
    return html.replace(
        "</body>", f'{payload}<template id="{LAST_ELEMENT}"></template></body>'
    ).encode()


def _module_url(module: str, source: bytes) -> str:
    # Nothing is relative to a data: URL, so imports go by their names in the import map.
    text = IMPORT.sub(lambda found: f'{found[1]}"{resolve(module, found[2])}"', source.decode())
    return data_url(module, text.encode())


def _embed(asset: Asset) -> str:
    if PurePosixPath(asset.name).suffix == ".wasm":  # The other large files are compressed already.
        url = data_url(f"{asset.name}.gz", gzip.compress(asset.data, 6, mtime=0))
    else:
        url = data_url(asset.name, asset.data)
    return f'<script type="text/plain" id="asset-{asset.name}">{url}</script>\n'


def _lookup(asset: Asset) -> str:
    return f'document.getElementById("asset-{asset.name}").textContent'
