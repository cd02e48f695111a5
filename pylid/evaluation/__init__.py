"""Score pylid against gold labels, and tune the tagger on them."""

from pylid.evaluation.learning import learn
from pylid.evaluation.scores import LanguageScores, Mistake, Scores
from pylid.evaluation.statistics import Counts, LanguageCounts, Statistics, stats
from pylid.evaluation.trial import evaluate
from pylid.evaluation.tuning import Tuning, tune, tune_with_report
from pylid.files.annotated.gold import Gold, parse_gold, read_gold
from pylid.files.annotated.sentences import GoldError, Sentence

__all__ = [
    "Counts",
    "Gold",
    "GoldError",
    "LanguageCounts",
    "LanguageScores",
    "Mistake",
    "Scores",
    "Sentence",
    "Statistics",
    "Tuning",
    "evaluate",
    "learn",
    "parse_gold",
    "read_gold",
    "stats",
    "tune",
    "tune_with_report",
]
