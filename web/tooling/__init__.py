"""The Python behind build.py. It uses the standard library alone."""
