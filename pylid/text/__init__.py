"""From a string to its words and tokens."""
