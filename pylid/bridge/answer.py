"""What the Identify view shows. Its panels are all drawn from one reply, so they agree.

The verdict and the tagger weigh words differently, and the Aitchison method judges only whole
texts, so they can name different languages. This module alone decides what is then shown:

- Where the tagger finds mixed text, the language with the most words leads.
- Otherwise the verdict leads, and the words are marked to match.
"""

from dataclasses import replace

from pylid import Identification, Tagging, Token
from pylid.analysis import Analysis
from pylid.bridge import why
from pylid.bridge.session import Candidates, Json, Session
from pylid.bridge.texts import describe_opening
from pylid.catalogue import NO_LANGUAGE, UNDETERMINED, shipped
from pylid.text.characters import script_codes, script_group
from pylid.text.words import split

MAX_MARKED_TOKENS = 1_500
# A language with less of the words than this is mentioned, but stays out of the headline.
HEADLINE_SHARE = 0.1


def inspect(
    session: Session, text: str, languages: Candidates = None, method: str = "words"
) -> Json:
    """The headline, the bars, the marked words and the reasons, from one reading of the text."""
    analysis = session.identifier.read(text, languages=languages, method=method)
    found, tagging = analysis.identification, analysis.tagging
    shares, tokens = tagging.languages, tagging.tokens[: MAX_MARKED_TOKENS + 1]
    leader = next(iter(shares), UNDETERMINED)
    guests = _guests(analysis)
    reasons: Json | None
    if guests:
        found = _as_mixed(found, tagging)
        reasons = why.by_count(tagging.word_counts, tokens)
    else:
        if leader != found.language or method != "words":
            shares = {found.language: 1.0} if shares else {}
            tokens = _marked_as(session, found, tokens)
        reasons = why.by_evidence(session, analysis, tokens)
    return {
        **found.to_dict(),
        "mixedWith": guests,
        "shares": list(shares.items()),
        "words": describe_opening(text, tokens, MAX_MARKED_TOKENS),
        "why": reasons,
    }


def _guests(analysis: Analysis) -> list[str]:
    """The languages that the headline names after the leading one."""
    shares = analysis.tagging.languages
    leader, *others = shares or [UNDETERMINED]
    if analysis.method != "words" or UNDETERMINED in (leader, analysis.identification.language):
        return []
    return [tag for tag in others if tag != UNDETERMINED and shares[tag] >= HEADLINE_SHARE]


def _as_mixed(found: Identification, tagging: Tagging) -> Identification:
    """The verdict on a mixture. Its own languages are no rivals; any other language still is."""
    shares = tagging.languages
    leader = next(iter(shares))
    rivals = [(tag, chance) for tag, chance in found.ranking if tag not in shares]
    words = [token.confidence for token in tagging.tokens if token.language != NO_LANGUAGE]
    confidence = min(1 - sum(chance for _, chance in rivals), sum(words) / len(words))
    return Identification(leader, confidence, [(leader, confidence), *rivals])


def _marked_as(session: Session, found: Identification, tokens: list[Token]) -> list[Token]:
    """The words of the verdict's script take the verdict, and any others are left unmarked."""
    known = session.profiles.get(found.language) or shipped().get(found.language)
    script = known and script_group(known.script)
    words = split(["" if token.language == NO_LANGUAGE else token.text for token in tokens])
    pairs = zip(words.owners.tolist(), words.scripts.tolist(), strict=True)
    judged = {owner for owner, each in pairs if script_codes()[each] == script}
    return [
        replace(token, language=found.language, confidence=found.confidence, parts=())
        if token.language != NO_LANGUAGE and (at in judged or not judged)
        else replace(token, language=NO_LANGUAGE, parts=())
        for at, token in enumerate(tokens)
    ]
