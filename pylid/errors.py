"""The ways in which pylid refuses input."""


class PylidError(ValueError):
    """Bad input. The message is one line that names the cause."""


class UnknownLanguageError(PylidError):
    """A language tag that is malformed, or that no profile has."""


class TextTooLongError(PylidError):
    """One text is longer than `pylid.MAX_TEXT_LENGTH`."""


class FileError(PylidError):
    """A file cannot be read or written. The message names the file and the cause."""
