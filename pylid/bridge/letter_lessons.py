"""The numbers behind the two lessons on letters: from counts to distances, and the map."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from pylid import Settings
from pylid.aitchison import Comparison, language_map
from pylid.aitchison.geometry import closure, clr, smooth
from pylid.arrays import Array
from pylid.bridge.lesson_text import LessonText, lesson_text
from pylid.bridge.rounding import distance_rows
from pylid.bridge.session import Json, Session
from pylid.bridge.triangle import plot_triangle
from pylid.errors import PylidError

# The languages of the method's paper. Between them they give the bonus much to do.
_CLASSIC_LANGUAGES = ("en", "de", "tr", "ro", "hu", "nl")
_LANGUAGES_COMPARED = 6
_COMMON_LETTERS_SHOWN = 10
_LETTERS_SHOWN = 14
_NEIGHBOURS = 5
_NEAREST_MAPPED = 8
_MOST_MAPPED = 60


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
    lesson = lesson_text(session, text, languages)
    rivals = [each.tag for each in lesson.languages] if languages else _usual_rivals(lesson)
    comparison = _compare(session, lesson.text, rivals, settings)
    letters = comparison.letters
    order = comparison.scores.argsort(kind="stable").tolist()
    nearest = order[0]
    shown = _telling_letters(letters.text, letters.references[nearest])
    names = [letters.names[part] for part in shown]
    tags = [language.tag for language in comparison.languages]
    rows = distance_rows(comparison)
    pair = smooth(np.vstack([letters.text, letters.references[nearest]]), smoothing)
    return {
        "leftOut": lesson.left_out,
        "letters": names,
        "alphabet": len(letters.names),
        "total": float(letters.text.sum()),
        "counts": letters.text[shown].tolist(),
        "shares": closure(pair)[:, shown].tolist(),
        "logRatios": clr(pair)[:, shown].tolist(),
        "scores": [rows[at] for at in order],
        "triangle": plot_triangle(
            names,
            smooth(letters.text[shown], smoothing),
            {tags[at]: smooth(letters.references[at, shown], smoothing) for at in order},
            corners,
        ),
    }


def draw_map(session: Session, text: str) -> Json:
    """The nearest and the best-known languages of a script on a plane, and the text among them."""
    lesson = lesson_text(session, text)
    if len(lesson.languages) < 2:
        name = lesson.languages[0].name
        raise PylidError(f"only {name} is written in this script, so there is nothing to map")
    distances = session.identifier.aitchison.distances(lesson.text)
    nearest = sorted(distances, key=distances.__getitem__)
    best_known = [each.tag for each in lesson.languages if each.tag in distances]
    tags = [*dict.fromkeys(nearest[:_NEAREST_MAPPED] + best_known)][:_MOST_MAPPED]
    comparison = _compare(session, lesson.text, tags)
    points = language_map(comparison, Settings().laplace)[:-1]
    places = {each.tag: at for each, at in zip(comparison.languages, points.tolist(), strict=True)}
    # Projected as the languages are, a short text's many zeros carry it far from its neighbours.
    # So it goes among them, pulled hardest by the nearest.
    gaps = np.array([distances[tag] for tag in tags[:_NEIGHBOURS]])
    here = closure(np.exp(gaps[0] - gaps)) @ np.array([places[tag] for tag in tags[:_NEIGHBOURS]])
    return {
        "leftOut": lesson.left_out,
        "text": here.tolist(),
        "inScript": len(distances),
        "languages": [{"tag": tag, "at": places[tag], "distance": distances[tag]} for tag in tags],
    }


def _compare(
    session: Session, text: str, tags: Collection[str], settings: Settings | None = None
) -> Comparison:
    classifier = session.identifier.aitchison.with_settings(settings or Settings())
    comparison = classifier.compare(text, classifier.mask(tags))
    if comparison is None:
        raise PylidError("the text has no letters in the script of these languages")
    return comparison


def _usual_rivals(lesson: LessonText) -> list[str]:
    """The text's own language, then others of its script that a student may know."""
    own, *others = (language.tag for language in lesson.languages)
    others.sort(key=lambda tag: tag not in _CLASSIC_LANGUAGES)
    return [own, *others][:_LANGUAGES_COMPARED]


def _telling_letters(counts: Array, expected: Array) -> list[int]:
    """The text's commonest letters, then rare or missing ones, where smoothing shows."""
    by_count: list[int] = np.lexsort((-expected, -counts)).tolist()
    present = [part for part in by_count if counts[part]]
    missing = by_count[len(present) :][:2]
    common, rare = present[:_COMMON_LETTERS_SHOWN], present[_COMMON_LETTERS_SHOWN:]
    room = _LETTERS_SHOWN - len(common) - len(missing)
    return common + rare[-room:] + missing
