"""Assemble the static site."""

import json
from collections.abc import Mapping
from pathlib import Path

from . import assets, output, single_file
from .notices import notices
from .page import integrity, modules_of, preflight_script, with_head
from .wheel import build_wheel
from .workspace import ROOT, WEB, cache_lock, files_under, fingerprint

SERVICE_WORKER = "service-worker.js"
RELEASE_MARK = "/* build: release */ null"
PUBLIC_MODULES = ("pylid", "language-detector")
# Sources that reach the site in another form.
NOT_COPIED = {
    f"runtime/{name}" for name in ("assets.d.ts", "preflight.js", "tags.d.ts", "worker.js")
}


def build(folder: Path) -> None:
    with cache_lock():
        wheel = build_wheel()
        files = assemble(assets.collect(wheel), notices(wheel))
        output.write(folder, {**files, wheel.name: wheel.read_bytes()})  # That one is for pip.


def assemble(runtime: Mapping[str, assets.Asset], licences: bytes) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    html = (WEB / "index.html").read_text("utf-8")
    files = {
        **_sources(),
        **{asset.path: asset.data for asset in runtime.values()},
        assets.LISTING: assets.listing(runtime, _relative_url, single_file=False),
        "runtime/tags.js": _tags_module(),
        "LICENSE.txt": (ROOT / "LICENSE").read_bytes(),
        "NOTICES.txt": licences,
    }
    files["index.html"] = _hosted_page(html, files)
    return {
        **files,
        SERVICE_WORKER: service_worker(files),
        single_file.NAME: single_file.single_file(html, files, runtime),
    }


def service_worker(files: Mapping[str, bytes]) -> bytes:
    """The service worker that keeps exactly these files for offline use."""
    source = (WEB / SERVICE_WORKER).read_text("utf-8")
    hashes = {name: integrity(data) for name, data in sorted(files.items())}
    sizes = {name: len(files[name]) for name in hashes if name.startswith("assets/")}
    version = fingerprint([(source + repr(hashes)).encode()])
    release = {"version": version, "files": hashes, "sizes": sizes}
    return source.replace(RELEASE_MARK, json.dumps(release, indent=2)).encode()


def _sources() -> dict[str, bytes]:
    paths = [WEB / f"{name}{suffix}" for name in PUBLIC_MODULES for suffix in (".js", ".d.ts")]
    paths.append(WEB / "manifest.webmanifest")
    paths += [path for name in ("app", "icons", "runtime") for path in files_under(WEB / name)]
    named = {path.relative_to(WEB).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in named.items() if name not in NOT_COPIED}


def _tags_module() -> bytes:
    index = json.loads((ROOT / "profiles" / "trained" / "index.json").read_bytes())
    tags = json.dumps([tag for tag, *_ in index["languages"]])
    return f"// Written by build.py.\nexport const shippedTags = {tags};\n".encode()


def _relative_url(asset: assets.Asset) -> str:
    return f'new URL("../{asset.path}", import.meta.url).href'


def _hosted_page(html: str, files: Mapping[str, bytes]) -> bytes:
    preflight = preflight_script()
    policy = {
        "script-src": f"'self' 'wasm-unsafe-eval' '{integrity(preflight.encode())}'",
        "worker-src": "'self' blob:",
        "img-src": "'self' data:",
        **dict.fromkeys(["connect-src", "style-src", "manifest-src"], "'self'"),
    }
    tags = [
        f"<script>{preflight}</script>",
        '<link rel="manifest" href="manifest.webmanifest">',
        # All modules in one round trip, instead of one for each level of imports.
        *(f'<link rel="modulepreload" href="{module}">' for module in modules_of(html, files)[1:]),
    ]
    return with_head(html, files, policy, tags).encode()
