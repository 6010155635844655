"""Trains the models that Regender serves. Serving never imports this package."""
