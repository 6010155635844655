"""Rewrites the grammatical gender of a text to fit the people in it."""

__version__ = "0.1.0"
