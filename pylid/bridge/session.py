"""What Python remembers between one page's requests."""

from functools import cached_property

import pylid

Candidates = list[str] | dict[str, float] | None


class Session:
    """The state behind one page."""

    @cached_property
    def identifier(self) -> "pylid.Identifier":
        return pylid.Identifier()
