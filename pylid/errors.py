"""The ways in which pylid refuses input."""


class PylidError(ValueError):
    """Bad input. The message is one line that names the cause."""


class UnknownLanguageError(PylidError):
    """A language tag that is malformed, or that no profile has."""


class TextTooLongError(PylidError):
    """One text is longer than `pylid.MAX_TEXT_LENGTH`."""
