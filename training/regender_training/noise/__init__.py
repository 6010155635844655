"""Cleans and varies training sentences, language by language."""

from regender_training.noise.arabic import ArabicNoise
from regender_training.noise.base import Noise
from regender_training.noise.serbian import SerbianNoise
from regender_training.noise.spanish import SpanishNoise

__all__ = ["NOISE", "Noise"]

NOISE: dict[str, type[Noise]] = {"ar": ArabicNoise, "es": SpanishNoise, "sr": SerbianNoise}
