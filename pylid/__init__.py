"""Which language a text is in, and which language each word of mixed text is in."""

__version__ = "0.1.0"
