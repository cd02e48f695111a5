"""The words method: what a lexicon and character n-grams say about each word."""
