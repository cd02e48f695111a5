"""Score pylid against gold labels, and tune the tagger on them."""

from pylid.evaluation.scores import LanguageScores, Mistake, Scores
from pylid.evaluation.trial import evaluate
from pylid.evaluation.tuning import Tuning, tune, tune_with_report
from pylid.files.annotated.gold import Gold, parse_gold, read_gold
from pylid.files.annotated.sentences import GoldError, Sentence

__all__ = [
    "Gold",
    "GoldError",
    "LanguageScores",
    "Mistake",
    "Scores",
    "Sentence",
    "Tuning",
    "evaluate",
    "parse_gold",
    "read_gold",
    "tune",
    "tune_with_report",
]
