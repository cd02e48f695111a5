"""Route a JSON request to the function that answers it."""

import json
from dataclasses import asdict
from importlib import import_module
from typing import Any

from pylid.bridge.session import Session
from pylid.errors import PylidError

# Modules are named, not imported: the first answer must not wait for file readers or lessons.
OPERATIONS = {
    "identify": ("texts", "identify"),
    "identifyMany": ("texts", "identify_many"),
    "tag": ("texts", "tag"),
    "explain": ("texts", "explain"),
    "languages": ("texts", "list_languages"),
    "inspect": ("answer", "inspect"),
    "files.check": ("files.opening", "check"),
    "files.open": ("files.opening", "open_file"),
    "files.step": ("files.opening", "step"),
    "files.close": ("files.opening", "close"),
    "files.rows": ("files.browsing", "list_rows"),
    "files.correct": ("files.correcting", "correct"),
    "files.undo": ("files.correcting", "undo"),
    "files.redraw": ("files.correcting", "redraw"),
    "files.alike": ("files.correcting", "find_alike"),
    "files.learn": ("files.learning", "learn"),
    "files.lesson": ("files.learning", "describe"),
    "files.count": ("files.counting", "count"),
    "files.counts": ("files.counting", "export"),
    "files.pseudonyms": ("files.saving", "set_pseudonyms"),
    "files.export": ("files.saving", "export"),
    "learn.letters": ("letter_lessons", "compare_letters"),
    "learn.map": ("letter_lessons", "draw_map"),
    "learn.path": ("path_lesson", "trace_path"),
    "teach.read": ("teaching", "read_texts"),
    "teach.plan": ("teaching", "plan"),
    "teach.receive": ("teaching", "receive"),
    "teach.train": ("teaching", "train"),
    "stages.begin": ("stages", "begin"),
    "stages.step": ("stages", "step"),
    "profiles.add": ("profiles", "add"),
    "profiles.remove": ("profiles", "remove"),
}

_SESSION = Session()


def handle(request: str, session: Session = _SESSION) -> str:
    """Answer `{"op": ..., ...}` with `{"result": ...}` or `{"error": {name, message, hints}}`.

    Every request gets a reply, so that no failure leaves the page waiting.
    """
    try:
        return json.dumps({"result": _run(json.loads(request), session)}, allow_nan=False)
    except Exception as error:
        message = str(error)
        if isinstance(error, MemoryError):
            message = "there is not enough memory for this; try a smaller text or file"
        hints = [*map(asdict, error.hints)] if isinstance(error, PylidError) else []
        failure = {"name": type(error).__name__, "message": message, "hints": hints}
        return json.dumps({"error": failure})


def _run(request: Any, session: Session) -> Any:
    if not isinstance(request, dict):
        raise PylidError('a request must be a JSON object with an "op"')
    operation = request.pop("op", None)
    if operation not in OPERATIONS:
        raise PylidError(f"unknown operation {operation!r}")
    module, function = OPERATIONS[operation]
    return getattr(import_module(f"pylid.bridge.{module}"), function)(session, **request)
