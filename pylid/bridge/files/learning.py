"""Learning from the checked words, and labelling the others again."""

import itertools
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from pylid import files
from pylid.bridge.files.job import FileJob, finished_job, identifier_with
from pylid.bridge.session import Json, Session
from pylid.corrections import Corrections
from pylid.errors import PylidError
from pylid.evaluation.learning import learn as learn_from
from pylid.files.source import TABLE_KINDS
from pylid.identifier import Identifier

_STEP_ROWS = 100


def learn(session: Session) -> Json:
    """Learn from the checked words as shown, and start to label the others again."""
    job = finished_job(session)
    gold = [
        [(t.text, t.language if at in row.checked else "unknown") for at, t in enumerate(tokens)]
        for row in job.shown
        if row.checked and (tokens := row.tokens)
    ]
    if not gold:
        raise PylidError("there is nothing to learn from yet; correct or check some words first")
    learnt = learn_from(gold, profiles=(*session.profiles.values(), *job.brought))
    identifier = identifier_with(session, job.languages, [*job.brought, learnt])
    batches = _relabelling(job.rows, identifier, job.source.kind not in TABLE_KINDS)
    session.file = FileJob(
        job.source, True, job.languages, batches, job.brought, job.names, earlier=job.rows
    )
    return {
        "bytes": b64encode(learnt.to_bytes()).decode(),
        "words": learnt.words,
        "gain": learnt.gain and asdict(learnt.gain),
    }


def describe(session: Session, name: str, data: str) -> Json:
    """Check a file that was learnt earlier."""
    return {"words": Corrections.from_bytes(b64decode(data), name).words}


def _relabelling(
    rows: Sequence[files.Labelled], identifier: Identifier, conversation: bool
) -> Iterator[list[files.Labelled]]:
    def batch_of(at: int) -> object:
        return rows[at].record.file if conversation else at // _STEP_ROWS

    for _, batch in itertools.groupby(range(len(rows)), batch_of):
        yield files.retagged([rows[at] for at in batch], identifier, conversation)
