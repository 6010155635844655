"""Training and loading the taggers."""

import gzip
import hashlib
import json
import random
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from infill.stand_ins import serving
from infill.taggers import FLIPS, LM
from regender.infill.morphology import Morphology
from regender.languages import LANGUAGES
from regender_client import InputError, RegenderError
from regender_training.morphology import speech, treebanks
from regender_training.morphology.treebanks import Token
from support import cli

LIBRARIES = [("stanza", "es"), ("classla", "sr")]


@pytest.mark.parametrize(("library", "lang"), LIBRARIES)
def test_a_folder_without_models_names_the_cure(library, lang, tmp_path):
    with pytest.raises(RegenderError, match=f"regender train {library}") as raised:
        Morphology(library, lang, tmp_path)
    assert raised.value.reason == "MODEL_MISSING"


def test_a_missing_classla_names_its_own_install_command(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "classla", None)
    with pytest.raises(InputError, match="pip install --no-deps classla"):
        Morphology("classla", "sr", tmp_path)


def _publish(trained, site, lang, url):
    """Lays a tagger out as a download site, with a tokenizer and a splitter of tokens beside it."""
    shutil.copytree(trained / lang, site / lang)
    index = json.loads((trained / "resources.json").read_text())[lang]
    for part in ("tokenize", "mwt") if lang == "es" else ():
        (site / lang / part).mkdir()
        (site / lang / part / "standard.pt").write_text("never loaded")
        index[part], index["packages"]["default"][part] = {"standard": {}}, "standard"
    for file in (site / lang).glob("*/standard.pt"):
        link = str(file.relative_to(site))
        md5 = hashlib.md5(file.read_bytes()).hexdigest()
        index[file.parent.name]["standard"] |= {"link": link, "md5": md5}
    address = url + "/{lang}/{filename}" if lang == "es" else url
    (site / "resources_1.json").write_text(json.dumps({lang: index, "url": address}))


@pytest.mark.parametrize(("library", "lang"), LIBRARIES)
def test_with_no_folder_the_library_downloads_its_models(library, lang, request, tmp_path):
    site = tmp_path / "site"
    masculine, feminine = FLIPS[lang][4]
    with serving(partial(SimpleHTTPRequestHandler, directory=site)) as server:
        _publish(request.getfixturevalue(f"{library}_dir"), site, lang, server.url)
        places = {"URL": server.url, "VERSION": "1", "DIR": str(tmp_path / "cache")}
        variables = {f"{library.upper()}_RESOURCES_{key}": value for key, value in places.items()}
        arguments = ("--lang", lang, "--flip", "--engine", "infill", "--infill-lm", LM)
        done = cli("rewrite", *arguments, stdin=masculine, **variables)
    assert done.stdout.strip() == feminine, done.stderr
    assert (tmp_path / "cache" / lang / "pos" / "standard.pt").exists()


def test_treebanks_of_each_layout_are_read(tmp_path):
    (tmp_path / "a.conllu").write_text(
        "1-2\tKućom\t_\t_\t_\t_\n1\tКућа\t_\tNOUN\tNcf\tDegree=Pos|Gender=Fem\t_\t_\t_\t_\n"
    )
    (tmp_path / "b.conllu").write_text("1\tVoda\t_\t_\tNcf\t_\n\n1\tEh\t_\t_\tI\t_\n")
    (tmp_path / "deeper").mkdir()
    with gzip.open(tmp_path / "deeper" / "c.conllup.gz", "wt") as file:
        file.write("# global.columns = ID TOKEN NORM LEMMA UPOS XPOS FEATS NER_TYPE")
        file.write("1\tAna\tAna\tAna\tPROPN\tNpf\tGender=FemB-per\n")
    found = [("Kuća", "NOUN"), ("Voda", "NOUN"), ("Ana", "PROPN")]
    assert treebanks.read(tmp_path, LANGUAGES["sr"]) == [[(*each, "Gender=Fem")] for each in found]


def test_a_folder_without_treebanks_is_refused(tmp_path):
    with pytest.raises(InputError, match="conllu"):
        treebanks.read(tmp_path, LANGUAGES["es"])


def test_news_is_cut_into_clauses_about_the_speakers():
    verb = Token("firmó", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin")
    words = [("Madrid", "PROPN"), ("no", "ADV"), verb, ("ayer", "ADV"), (",", "PUNCT")]
    sentence = [each if each is verb else Token(*each, "_") for each in words]
    rng = random.Random(0)
    found = (c for _ in range(20) for c in speech.clauses(sentence, rng, speech.spanish_person))
    expected = {f"No {form} ayer" for form in ("firmé", "firmaste", "firmamos")}
    assert {" ".join(token.form for token in clause[:-1]) for clause in found} == expected
