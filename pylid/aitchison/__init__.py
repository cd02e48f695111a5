"""The Aitchison classifier: letter and bigram frequencies, compared as compositions."""

from pylid.aitchison.classifier import Classifier
from pylid.aitchison.comparison import Comparison, Compositions, language_map

__all__ = ["Classifier", "Comparison", "Compositions", "language_map"]
