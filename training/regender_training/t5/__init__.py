"""Trains the Arabic T5."""
