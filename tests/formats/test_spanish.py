"""What needs people other than "I" and "you", which Arabic does not serve."""

import json


def test_a_referent_flag_passes_over_texts_without_it(rewrite):
    layout = "{}\nHoy hace sol.\nEstoy cansado.\n"
    for key in ("profesor", "person1"):
        flags = f"--lang es --referent {key}=f"
        done = rewrite("a.txt", layout.format("El profesor está cansado."), flags)
        assert (done.text, done.errors) == (layout.format("La profesora está cansada."), "")


def test_a_rows_own_referent_must_be_in_its_text(rewrite):
    row = json.dumps({"text": "Hoy hace sol.", "referents": {"profesor": "f"}})
    done = rewrite("a.jsonl", row, "--lang es --referent speaker=f")
    assert (done.code, json.loads(done.data)["status"]) == (1, "error")


def test_words_split_and_join_across_cues(rewrite):
    layout = "1\n00:00:01,000 --> 00:00:02,000\nEs el libro {}\n\n"
    layout += "2\n00:00:02,000 --> 00:00:03,000\n{}.\n"
    done = rewrite("a.srt", layout.format("del", "profesor"), "--lang es --others f")
    assert done.text == layout.format("de la", "profesora")
    done = rewrite("a.srt", layout.format("de", "la profesora"), "--lang es --others m")
    assert done.text == layout.format("del", "profesor")


def test_the_source_keeps_a_gender_that_it_states(rewrite):
    entry = 'msgid "{}"\nmsgstr "{}"\n\n'
    fixed = entry.format("My brother is tired.", "Mi hermano está cansado.")
    layout = fixed + entry.format("The teacher is tired.", "{}")
    done = rewrite("a.po", layout.format("El profesor está cansado."), "--lang es --others f")
    assert done.text == layout.format("La profesora está cansada.")
