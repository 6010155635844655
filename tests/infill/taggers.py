"""Tiny taggers, trained by the real commands, and sentences that they flip rightly.

Import the fixtures by name: `from infill.taggers import classla_dir, stanza_dir`.
"""

from functools import cache
from pathlib import Path

import pytest

from support import cli

LM = "google-bert/bert-base-multilingual-cased"
TREEBANKS = Path(__file__).parent / "treebanks"

# By the default preset, in both directions. All are model-written.
FLIPS = {
    "es": [
        ("Estoy cansado.", "Estoy cansada."),
        ("¿Estás listo?", "¿Estás lista?"),
        ("Soy un buen profesor.", "Soy una buena profesora."),
        ("Él es mi amigo.", "Ella es mi amiga."),
        ("Hablo del director.", "Hablo de la directora."),
        ("Quiero verlo.", "Quiero verla."),
        ("Los niños están contentos.", "Las niñas están contentas."),
        ("Mi padre es una buena persona.", "Mi madre es una buena persona."),
    ],
    "sr": [
        ("Umoran sam.", "Umorna sam."),
        ("Уморан сам.", "Уморна сам."),
        ("Rekao sam da sam došao sam.", "Rekla sam da sam došla sama."),
        ("Gde si bio?", "Gde si bila?"),
        ("On je dobar učitelj.", "Ona je dobra učiteljica."),
        ("Vidim njegovog brata.", "Vidim njenu sestru."),
        ("Video sam ga.", "Videla sam je."),
        ("Mi smo došli.", "Mi smo došle."),
    ],
}
# A preset of the paper, a text and its answer. Serbian's is the neuter, as the paper describes.
PAPER_FLIPS = {
    "es": ("ccer+lo-la", "Ahora lo veo.", "Ahora la veo."),
    "sr": ("ccer+", "Juče je bila.", "Juče je bilo."),
}


@cache
def _trained(library, lang, parent):
    out = parent / library
    arguments = ("--data", TREEBANKS / lang, "--out", out, "--steps", 150)
    done = cli("train", library, *arguments, OMP_NUM_THREADS="1")
    assert done.returncode == 0, done.stderr
    return out


@pytest.fixture(scope="session")
def stanza_dir(tmp_path_factory):
    return _trained("stanza", "es", tmp_path_factory.getbasetemp())


@pytest.fixture(scope="session")
def classla_dir(tmp_path_factory):
    return _trained("classla", "sr", tmp_path_factory.getbasetemp())
