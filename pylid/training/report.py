"""How a training went, in figures and in advice."""

from dataclasses import dataclass, fields
from typing import Any

from pylid.catalogue import shipped
from pylid.profile import Profile
from pylid.text.escaping import printable

# Below this, a profile misses many short texts (the table in docs/profiles.md).
ENOUGH_WORDS = 1000
ENOUGH_DISTINCT_WORDS = 300


@dataclass(frozen=True)
class TrainingReport:
    """What `assess` found. `str(report)` is fit to print."""

    profile: Profile  # trained on all of the text
    words: int
    distinct_words: int
    earlier_words: int  # how many of `words` were in the profile that the text was added to
    guest_words: int  # how many were left out as another language's
    guests: tuple[str, ...]  # the commonest of those
    held_back: int  # how many passages were kept from a trial profile, to test it
    accuracy: float | None  # the share of those named rightly, among all languages
    nearest: tuple[tuple[str, float], ...]  # shipped languages, and how much they claim the text
    too_little_text: bool
    extends: bool  # whether it adds to a shipped language
    advice: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"tag": self.profile.tag} | {
            item.name: getattr(self, item.name) for item in fields(self) if item.name != "profile"
        }

    def __str__(self) -> str:
        profile = self.profile
        nearest = (f"{shipped()[tag].name} ({tag}) {share:.0%}" for tag, share in self.nearest)
        lines = [
            f"{'Extended' if self.extends else 'Trained'} {printable(profile.name)} "
            f"({profile.tag}) on {self.words:,} words, {self.distinct_words:,} of them distinct."
        ]
        if self.earlier_words:
            added = self.words - self.earlier_words
            lines.append(f"That adds {added:,} to the {self.earlier_words:,} learnt before.")
        if self.guests:
            examples = ", ".join(self.guests)
            lines.append(f"Words of other languages left out: {self.guest_words:,} ({examples})")
        lines += [
            "There were too few sentences for a held-back test."
            if self.accuracy is None
            else f"Accuracy on {self.held_back:,} held-back passages: {self.accuracy:.1%}",
            f"Nearest shipped languages: {', '.join(nearest) or 'none'}",
            *map(printable, self.advice),
        ]
        return "\n".join(lines)
