"""Numbered stand-ins for the people in a chat."""

from pylid.files.pseudonyms.people import Pseudonyms, Report
from pylid.files.pseudonyms.records import Disguise, pseudonymise

__all__ = ["Disguise", "Pseudonyms", "Report", "pseudonymise"]
