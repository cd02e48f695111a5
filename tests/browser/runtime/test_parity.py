"""Pyodide has 32-bit integers and its own Unicode tables, and must still answer as CPython does."""

import json

import pytest

from pylid.bridge import handle
from tests.browser.runtime.texts import varied_texts

# As JSON both ways, which keeps lone surrogates.
CALL_EACH = """async (json) => {
  const calls = JSON.parse(json).map(({ op, ...params }) => pylid.call(op, params));
  return JSON.stringify(await Promise.all(calls));
}"""


def roughly(value):
    """The same value, allowing for the rounding of logarithms and sums in single precision."""
    if isinstance(value, dict):
        return {key: roughly(item) for key, item in value.items()}
    if isinstance(value, list):
        return [roughly(item) for item in value]
    return pytest.approx(value, rel=1e-4, abs=1e-4) if isinstance(value, float) else value


def assert_same_answers(page, requests):
    answers = json.loads(page.evaluate(CALL_EACH, json.dumps(requests)))
    for request, answer in zip(requests, answers, strict=True):
        assert answer == roughly(json.loads(handle(json.dumps(request)))["result"]), ascii(request)


@pytest.mark.parametrize(
    "call",
    [
        {"op": "identify", "method": "words"},
        {"op": "identify", "method": "aitchison"},
        {"op": "tag"},
        {"op": "tag", "languages": ["en", "trp"]},
    ],
    ids=lambda call: " ".join(map(str, call.values())),
)
def test_each_text_gets_the_same_answer(embedded, call):
    texts = varied_texts()
    assert len(texts) > 300
    assert_same_answers(embedded, [{**call, "text": text} for text in texts])


@pytest.mark.parametrize("method", ["words", "aitchison"])
def test_a_batch_gets_the_same_answers(embedded, method):
    request = {"op": "identifyMany", "texts": varied_texts() * 5, "method": method}
    assert_same_answers(embedded, [request])
