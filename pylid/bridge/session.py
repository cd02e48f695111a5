"""What Python remembers between one page's requests."""

from collections.abc import Iterator
from typing import Any

import pylid

Json = dict[str, Any]
Candidates = list[str] | dict[str, float] | None


class Session:
    """The user's profiles, the identifier that knows them, and the file being worked on."""

    def __init__(self) -> None:
        self.profiles: dict[str, pylid.Profile] = {}
        self.file: object = None  # only the operations on files look inside it
        self.warming_up: Iterator[None] = iter(())
        self._identifier: pylid.Identifier | None = None

    @property
    def identifier(self) -> pylid.Identifier:
        if self._identifier is None:
            self._identifier = self.identifier_for()
        return self._identifier

    def identifier_for(
        self, languages: Candidates = None, settings: pylid.Settings | None = None
    ) -> pylid.Identifier:
        return pylid.Identifier(languages, tuple(self.profiles.values()), settings)

    def use_profiles(self, profiles: dict[str, pylid.Profile]) -> None:
        """Replace the user's profiles. A failure leaves the old ones in use."""
        self._identifier = pylid.Identifier(profiles=tuple(profiles.values()))
        self.profiles = profiles
