"""Change over to a stage of the model that has just arrived, without holding up other calls."""

from pylid.bridge.session import Session


def begin(session: Session) -> None:
    """Prepare to load the tables. Until the last `step`, the earlier stages go on answering."""
    session.warming_up = session.identifier_for().warm_up()


def step(session: Session) -> bool:
    """Load one table or, if none is left, change over. True once that is done."""
    for _ in session.warming_up:
        return False
    session.use_profiles(session.profiles)
    return True
