import base64
import json

import pytest

from pylid.bridge import handle
from pylid.bridge.session import Session


class BridgeError(Exception):
    """The error in a reply, as "Name: message"."""


def upload(content):
    return base64.b64encode(content.encode() if isinstance(content, str) else content).decode()


@pytest.fixture
def call():
    """Send requests as a page does, to a session of the test's own."""
    session = Session()

    def send(op, **params):
        reply = json.loads(handle(json.dumps({"op": op, **params}), session))
        if "error" in reply:
            raise BridgeError("{name}: {message}".format(**reply["error"]))
        return reply["result"]

    return send
