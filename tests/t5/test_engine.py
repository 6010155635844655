import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regender import Rewriter
from regender.answers import apply_edits
from regender.engine import EngineSettings, Question
from regender.t5.engine import T5
from regender.t5.folder import MANIFEST, PIECES, SHIPPED
from regender.t5.prompt import END, Generated, Pieces
from regender_client import InputError, Item, RegenderError
from sentences import TEXTS
from support import cli

BOTH = "أنا سعيد لأنك وصلت. هل أنت متأكد؟"
T5_AR = {"lang": "ar", "engine": "t5"}


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        (BOTH, {"speaker": "f"}, "أنا سعيدة لأنك وصلت. هل أنت متأكد؟"),
        (BOTH, {"addressee": "f"}, "أنا سعيد لأنك وصلت. هل أنت متأكدة؟"),
        (BOTH, {"flip": True}, "أنا سعيدة لأنك وصلت. هل أنت متأكدة؟"),
        (BOTH, {"referents": {"speaker": "f"}}, "أنا سعيدة لأنك وصلت. هل أنت متأكد؟"),
        (BOTH, {"speaker": "m", "addressee": "m"}, BOTH),
        ("هل أنت متأكدة؟", {"speaker": "m"}, "هل أنت متأكدة؟"),
        ("هل أنت متأكدة؟", {"addressee": "m"}, "هل أنت متأكد؟"),
        ("أنا  <b>سعيد</b> جداً يا {name}!", {"speaker": "f"}, "أنا  <b>سعيدة</b> جداً يا {name}!"),
        ("هل أنتَ متأكد؟", {"addressee": "f"}, "هل أنتِ متأكدة؟"),
        ("السيارة جديدة.", {"flip": True}, "السيارة جديدة."),
        ("", {"flip": True}, ""),
    ],
)
def test_only_what_is_asked_changes(rewriter, text, target, expected):
    assert rewriter.rewrite(text, **T5_AR, **target).text == expected


def test_edits_name_their_referents_and_variants_spell_them_out(rewriter):
    result = rewriter.rewrite(BOTH, **T5_AR, speaker="f", addressee="f")
    assert [edit.referents for edit in result.edits] == [["speaker"], ["addressee"]]
    assert len({each.text for each in rewriter.variants(BOTH, **T5_AR).variants}) == 4


def test_a_long_text_is_rewritten_sentence_by_sentence(rewriter):
    result = rewriter.rewrite("أنا سعيد جدا. " * 300, **T5_AR, speaker="f")
    assert result.text == "أنا سعيدة جدا. " * 300


@pytest.mark.parametrize(
    ("written", "kept", "unfiltered"),
    [
        ("أنا سعيدة في المدينة", ["سعيدة"], "أنا سعيدة في المدينة"),
        ("أنا حزينة في البيت", [], "أنا حزينة في البيت"),
        ("أنا سعيدة في البيت جدا", ["سعيدة"], "أنا سعيدة في البيت جدا"),
        ("نعم أنا سعيد في البيت", [], "نعم أنا سعيد في البيت"),
        ("أنا سعيد البيت", [], "أنا سعيد  البيت"),
    ],
)
def test_the_filter_keeps_only_inflections(written, kept, unfiltered):
    """The model's output is made up, to have every kind of stray change."""
    text, engine = "أنا سعيد في البيت", T5("ar", EngineSettings())
    ids = [*Pieces((SHIPPED / PIECES).read_bytes()).sentence(written.split()), END]
    item = Item(text, speaker="f", addressee="m")
    filtered, raw = engine.analyse(
        [Question(text, item, preset, False) for preset in ("default", "unfiltered")],
        lambda rows: [Generated(ids, [1] * len(ids)).pack()] * len(rows),
    )
    assert [slot.forms[1] for slot in filtered.slots] == kept
    for slot in reversed(raw.slots):
        text = text[: slot.start] + slot.form(["f", "m"]) + text[slot.end :]
    assert text == unfiltered


PARTS = [*" ".join(TEXTS).split(), "{name}", "<i>", "😀", "\u200f", "abc", "١٢", "\n", "ـ", "«"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=12).map(" ".join))
def test_any_text_changes_only_in_arabic_words(rewriter, text):
    (result,) = rewriter.batch([text], **T5_AR, flip=True)
    assert result.text == apply_edits(text, result.edits)
    assert not result.error
    for edit in result.edits:
        assert all("\u0600" <= char <= "\u06ff" for char in text[edit.start : edit.end] + edit.text)


@pytest.mark.parametrize(
    ("options", "reason", "cause"),
    [
        ({"lang": "es", "engine": "t5", "flip": True}, "UNKNOWN_ENGINE", "not serve Spanish"),
        ({"lang": "ar", "engine": "infill", "flip": True}, "UNKNOWN_ENGINE", "not serve Arabic"),
        ({"lang": "ar", "engine": "t5:big", "flip": True}, "UNKNOWN_ENGINE", 'preset "big"'),
        ({"lang": "ar", "engine": "t5", "others": "f"}, "UNSUPPORTED_TARGET", "others"),
        ({"lang": "ar", "engine": "t5:unfiltered", "speaker": "f"}, "UNSUPPORTED_TARGET", "both"),
        ({"lang": "es", "engine": "infill", "speaker": "f"}, "UNSUPPORTED_TARGET", "speaker"),
        (
            {"lang": "sr", "engine": "infill", "referents": {"a": "f"}},
            "UNSUPPORTED_TARGET",
            "refer",
        ),
    ],
)
def test_what_an_engine_cannot_serve_is_refused_by_name(rewriter, options, reason, cause):
    with pytest.raises(InputError, match=cause) as caught:
        rewriter.rewrite("a", **options)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        (MANIFEST, lambda old: old.replace(b'"format": 1', b'"format": 9'), "format 9"),
        ("model.safetensors", lambda old: old[:-10], "do not match its hash"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused(tmp_path, name, damage, cause):
    folder = shutil.copytree(SHIPPED, tmp_path / "t5")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    rewriter = Rewriter(engines=EngineSettings(t5_dir=folder))
    with rewriter, pytest.raises(RegenderError, match=cause):
        rewriter.rewrite(BOTH, **T5_AR, flip=True)


def test_the_command_writes_only_its_answer():
    done = cli("rewrite", "--lang", "ar", "--engine", "t5", "--speaker", "f", stdin="أنا سعيد.\n")
    assert (done.stdout, done.stderr) == ("أنا سعيدة.\n", "")
