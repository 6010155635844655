"""Finds the words of a text and the parts that must not be edited."""
