"""`examples/translator.py`."""

import runpy
import subprocess
import sys

from sentences import HE, SHE
from support import ROOT

SCRIPT = ROOT / "examples" / "translator.py"


def test_it_runs(server, client):
    served = {each.code for each in client.info().languages}
    lines = subprocess.check_output([sys.executable, SCRIPT, server.address], text=True)
    assert [line.split("\t")[-1] for line in lines.splitlines()] == [
        SHE,
        "هل أنت متأكدة؟",
        "هل أنت متأكد؟",
        "Estoy cansada." if "es" in served else "Estoy cansado.",
        "Bila sam umorna." if "sr" in served else "Bio sam umoran.",
    ]


def test_any_translator_plugs_in_and_a_failed_item_keeps_its_translation(client, capsys):
    example = runpy.run_path(SCRIPT)
    chat = [example["Message"]("I am very happy.", lang, "f", "m") for lang in ("xx", "ar")]
    assert list(example["fitted"](client, chat, lambda english, lang: HE)) == [HE, SHE]
    assert "unknown language" in capsys.readouterr().err
