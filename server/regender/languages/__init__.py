"""The languages that Regender serves. A new one needs a module here and a model."""

from regender.languages.arabic import Arabic
from regender.languages.base import Language
from regender.languages.serbian import Serbian
from regender.languages.spanish import Spanish

__all__ = ["LANGUAGES", "Language"]

LANGUAGES: dict[str, Language] = {each.code: each for each in (Arabic(), Spanish(), Serbian())}
