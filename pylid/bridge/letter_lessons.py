"""The numbers behind the two lessons on letters: from counts to distances, and the map."""

from dataclasses import replace

import numpy as np

from pylid import Settings
from pylid.aitchison import Classifier, Comparison, language_map
from pylid.aitchison.geometry import closure, clr, smooth
from pylid.arrays import Array
from pylid.bridge.session import Json, Session
from pylid.bridge.triangle import plot_triangle
from pylid.catalogue import shipped
from pylid.errors import PylidError

# The languages of the method's paper. Between them they give the bonus much to do.
_CLASSIC_LANGUAGES = ("en", "de", "tr", "ro", "hu", "nl")
_LANGUAGES_COMPARED = 6
_COMMON_LETTERS_SHOWN = 10
_LETTERS_SHOWN = 14
_NEIGHBOURS = 5


def compare_letters(
    session: Session,
    text: str,
    smoothing: float,
    bonus: float,
    languages: list[str] | None = None,
    corners: list[str] | None = None,
) -> Json:
    """Each step of the Aitchison classifier, for the text beside its nearest language."""
    settings = replace(Settings(), laplace=smoothing, bonus_strength=bonus)
    comparison = _compare(session, text, settings, languages or _usual_rivals(session, text))
    letters = comparison.letters
    order = comparison.scores.argsort(kind="stable").tolist()
    nearest = order[0]
    shown = _telling_letters(letters.text, letters.references[nearest])
    names = [letters.names[part] for part in shown]
    tags = [language.tag for language in comparison.languages]
    pair = smooth(np.vstack([letters.text, letters.references[nearest]]), smoothing)
    return {
        "letters": names,
        "total": float(letters.text.sum()),
        "counts": letters.text[shown].tolist(),
        "shares": closure(pair)[:, shown].tolist(),
        "logRatios": clr(pair)[:, shown].tolist(),
        "scores": [
            {
                "tag": tags[at],
                "letters": float(letters.distances[at]),
                "pairs": float(comparison.bigrams.distances[at]),
                "bonus": float(comparison.bonus[at]),
                "score": float(comparison.scores[at]),
            }
            for at in order
        ],
        "triangle": plot_triangle(
            names,
            smooth(letters.text[shown], smoothing),
            {tags[at]: smooth(letters.references[at, shown], smoothing) for at in order},
            corners,
        ),
    }


def draw_map(session: Session, text: str) -> Json:
    """Every language of the text's script on a plane, nearest first, and the text among them."""
    settings = Settings()
    comparison = _compare(session, text, settings, None)
    if len(comparison.languages) < 2:
        name = comparison.languages[0].name
        raise PylidError(f"only {name} is written in this script, so there is nothing to map")
    points = language_map(comparison, settings.laplace)[:-1]
    distances = comparison.letters.distances + comparison.bigrams.distances
    order = distances.argsort(kind="stable")
    # Projected as the languages are, a short text's many zeros carry it far from its neighbours.
    # So it goes among them, pulled hardest by the nearest.
    neighbours = order[:_NEIGHBOURS]
    here = closure(np.exp(distances.min() - distances[neighbours])) @ points[neighbours]
    tags = [each.tag for each in comparison.languages]
    return {
        "text": here.tolist(),
        "languages": [
            {
                "tag": tags[at],
                "at": points[at].tolist(),
                "distance": float(distances[at]),
                "prior": comparison.languages[at].prior,
            }
            for at in order
        ],
    }


def _compare(session: Session, text: str, settings: Settings, tags: list[str] | None) -> Comparison:
    known = session.identifier.languages()
    candidates = np.array([tags is None or each.tag in tags for each in known], np.bool_)
    classifier = Classifier(known, tuple(session.profiles.values()), settings)
    comparison = classifier.compare(text, candidates)
    if comparison is None:
        raise PylidError("the text has no letters in the script of these languages")
    return comparison


def _usual_rivals(session: Session, text: str) -> list[str]:
    """The text's own language, then others of its script that a student may know."""
    scripts = {each.tag: each.script for each in session.identifier.languages()}
    likeliest = [tag for tag, _ in session.identifier.identify(text).ranking[:1]] or ["en"]
    widely_written = sorted(shipped(), key=lambda tag: -shipped()[tag].prior)
    in_order = dict.fromkeys([*likeliest, *_CLASSIC_LANGUAGES, *widely_written])
    return [tag for tag in in_order if scripts[tag] == scripts[likeliest[0]]][:_LANGUAGES_COMPARED]


def _telling_letters(counts: Array, expected: Array) -> list[int]:
    """The text's commonest letters, then rare or missing ones, where smoothing shows."""
    by_count: list[int] = np.lexsort((-expected, -counts)).tolist()
    present = [part for part in by_count if counts[part]]
    missing = by_count[len(present) :][:2]
    common, rare = present[:_COMMON_LETTERS_SHOWN], present[_COMMON_LETTERS_SHOWN:]
    room = _LETTERS_SHOWN - len(common) - len(missing)
    return common + rare[-room:] + missing
