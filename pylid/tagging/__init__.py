"""Word-by-word tagging of text that mixes languages."""
