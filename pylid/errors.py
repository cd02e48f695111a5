"""The ways in which pylid refuses input, and what it suggests instead."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Hint:
    """A setting that may help. The command words it as a flag, and the page as a control."""

    option: str  # the Python parameter, such as "encoding"
    value: str | bool | None = None  # None where the user has to choose
    when: str = ""  # opens the advice: "if letters look wrong", "to read another"


@dataclass(frozen=True, slots=True)
class Note:
    """A guess that the user should be told of, and how to overrule it."""

    message: str
    hints: tuple[Hint, ...] = ()
    private: bool = False  # it tells what the results hide, so it belongs in no log


class PylidError(ValueError):
    """Bad input. The message is one line that names the cause, and no flag or control."""

    def __init__(self, message: str, *hints: Hint) -> None:
        super().__init__(message)
        self.hints = hints


class UnknownLanguageError(PylidError):
    """A language tag that is malformed, or that no profile has."""


class TextTooLongError(PylidError):
    """One text is longer than `pylid.MAX_TEXT_LENGTH`."""


class FileError(PylidError):
    """A file cannot be read or written. The message names the file and the cause."""
