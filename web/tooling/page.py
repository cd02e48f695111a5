"""What the hosted page and the one-file app share: the module graph and the security policy."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Mapping

from .server import content_type
from .workspace import WEB, BuildError

HEAD_MARK = "<!-- build: head -->"
ICON = "icons/icon.svg"
ENTRY_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')
# A static import or re-export. The formatter keeps them at the start of a line, in double quotes.
IMPORT = re.compile(r'^((?:import|export)\b[^;"`=()]*\bfrom\s*|import\s*)"(\.[^"]+)"', re.MULTILINE)


def resolve(importer: str, specifier: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))


def modules_of(html: str, files: Mapping[str, bytes]) -> list[str]:
    """The page's entry module, then every module that it reaches."""
    found: list[str] = ENTRY_SCRIPT.findall(html)
    if len(found) != 1:
        raise BuildError('index.html must have one <script type="module" src="..."></script>.')
    for module in found:
        if module not in files:
            raise BuildError(f"The page imports web/{module}, which does not exist.")
        for _, specifier in IMPORT.findall(files[module].decode()):
            if (imported := resolve(module, specifier)) not in found:
                found.append(imported)
    return found


def with_head(
    html: str, files: Mapping[str, bytes], policy: Mapping[str, str], tags: list[str]
) -> str:
    """Put the content security policy, then some tags, at the mark in the page's head."""
    if HEAD_MARK not in html:
        raise BuildError(f"index.html must have the line {HEAD_MARK} after its charset.")
    directives = {"default-src": "'none'", "base-uri": "'none'", "form-action": "'none'", **policy}
    content = "; ".join(f"{name} {sources}" for name, sources in directives.items())
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{content}">',
        '<meta name="referrer" content="no-referrer">',
        # Browsers fetch an icon again at each change of view, which would tell the host of it.
        f'<link rel="icon" href="{data_url(ICON, files[ICON])}">',
        *tags,
    ]
    return html.replace(HEAD_MARK, "\n    ".join(head))


def preflight_script() -> str:
    """It goes inline, because it must run when other scripts cannot be loaded."""
    return (WEB / "runtime" / "preflight.js").read_text("utf-8")


def integrity(data: bytes) -> str:
    """A hash as policies and `fetch` take it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def data_url(name: str, data: bytes) -> str:
    return f"data:{content_type(name)};base64,{base64.b64encode(data).decode()}"
