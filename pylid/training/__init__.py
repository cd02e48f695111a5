"""Teach pylid a language."""

from pylid.training.assessment import ENOUGH_WORDS, TrainingReport, assess
from pylid.training.counting import train

__all__ = ["ENOUGH_WORDS", "TrainingReport", "assess", "train"]
