"""Teach pylid a language."""

from pylid.training.assessment import assess
from pylid.training.report import ENOUGH_WORDS, TrainingReport
from pylid.training.trainer import train

__all__ = ["ENOUGH_WORDS", "TrainingReport", "assess", "train"]
