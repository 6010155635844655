import io

import pytest

from regender.formats.subtitles import parts

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."


def srt(*cues):
    return "".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n" for n, text in enumerate(cues, 1)
    )


def vtt(*cues):
    return "WEBVTT\n\n" + srt(*cues).replace(",000", ".000").replace(",900", ".900")


def texts(document):
    file = io.TextIOWrapper(io.BytesIO(document.encode()), "utf-8", newline="")
    return [part.item.text.strip() for part in parts(file, False, {}) if part.item]


@pytest.mark.parametrize(("name", "build"), [("a.srt", srt), ("a.VTT", vtt)])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_timing_tags_and_line_breaks_survive(rewrite, name, build, ending):
    cues = build("<i>أنا {}</i>\nجدا.", '{\\an8}<font color="#fff">أنا</font>\n{} جدا.', "", "12")
    layout = "\ufeff" + cues.replace("\n", ending)
    assert rewrite(name, layout.replace("{}", "سعيد")).text == layout.replace("{}", "سعيدة")


def test_a_sentence_spans_cues(rewrite):
    done = rewrite("a.srt", srt("أنا...", "...سعيد جدا.", "أنا", "سعيد جدا."))
    assert done.text == srt("أنا...", "...سعيدة جدا.", "أنا", "سعيدة جدا.")


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["Estoy muy", "cansado.", "Y tú"], ["Estoy muy cansado.", "Y tú"]),
        (["<i>Estoy…</i>", "<i>…cansado.</i>"], ["Estoy cansado."]),
        (["Estoy...", "Da igual."], ["Estoy...", "Da igual."]),
        (["Estoy", "- Cansado."], ["Estoy", "Cansado."]),
        (["<v Ana>Estoy", "<v Luis>cansado."], ["Estoy", "cansado."]),
        (["ANA: Hola.", "Mira: un gato &amp; yo."], ["Hola.", "Mira: un gato & yo."]),
        (["Hola\n\namigo."], ["Hola amigo."]),
        (["a"] * 7, ["a a a a a a", "a"]),
    ],
)
def test_what_makes_one_text(cues, expected):
    assert texts(srt(*cues)) == expected


def test_a_long_pause_ends_a_sentence():
    assert texts(srt("Estoy", "cansado.").replace("00:00:02", "00:01:02")) == ["Estoy", "cansado."]


def test_genders_go_by_voice(rewrite):
    layout = vtt("<v Mona>{}</v>\n<v.loud Abu Ali>- {}", "<v Sami>{}", "Mona: {}", "{}")
    done = rewrite(
        "a.vtt", layout.format(HE, SHE, HE, HE, HE), "--lang ar --voice mona=f --voice 'Abu Ali=m'"
    )
    assert (done.text, done.errors) == (layout.format(SHE, HE, HE, SHE, HE), "")


def test_a_voice_may_set_its_addressee(rewrite):
    done = rewrite("a.vtt", vtt("<v Ali>أنت سعيد جدا."), "--lang ar --voice Ali=m:f")
    assert done.text == vtt("<v Ali>أنت سعيدة جدا.")


def test_a_voice_that_never_speaks_is_refused(rewrite):
    assert '"Mina"' in rewrite("a.vtt", vtt(f"<v Mona>{HE}"), "--lang ar --voice Mina=f").refusal


@pytest.mark.parametrize(
    "cue",
    [
        "- {}\n- نعم.",
        "{}\n-نعم.",
        "<i>- نعم.</i>\n<i>– {}</i>",
        "نعم. - {}",
        "{} -\nنعم. -",
        "\u202b- {}\n\u202b- نعم.",
        "<v Mona>{}\n<v Ali>نعم.",
        "MONA: {}\nALI: نعم.",
    ],
)
def test_a_cue_with_two_unnamed_speakers_is_withheld(rewrite, cue):
    done = rewrite("a.srt", srt(cue.format(HE), f"- {HE}"))
    assert done.text == srt(cue.format(HE), f"- {SHE}")
    assert "withheld: the cue has two speakers" in done.errors


def test_webvtt_keeps_its_other_blocks_and_gives_the_language(rewrite):
    layout = (
        f"WEBVTT - {HE}\nKind: captions\nLanguage: ar\n\nSTYLE\n::cue {{ color: red }}\n\n"
        f"NOTE\n{HE}\n\n{HE}\n00:01.000 --> 00:02.000 align:start\n \n"
        "أنا<00:01.500><c> WORD</c>&nbsp;جدا.\n"
    )
    done = rewrite("a.vtt", layout.replace("WORD", "سعيد"), "--speaker f")
    assert done.text == layout.replace("WORD", "سعيدة")


def test_a_legacy_encoding_must_be_named(rewrite):
    data = srt(HE).encode("cp1256")
    errors = rewrite("a.srt", data).refusal
    assert "a.srt, line 3" in errors
    assert "--encoding" in errors
    done = rewrite("a.srt", data, "--lang ar --speaker f --encoding windows-1256")
    assert done.data == srt(SHE).encode("cp1256")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.srt", srt(HE, HE).replace("02,000 -->", "02,000 ->"), "line 6: the cue's timing"),
        ("a.srt", srt(HE) + "2\n00:00:02,000 --> 00:", "line 6: the cue's timing"),
        ("a.srt", srt(HE) + f"2\n{HE}\n", "line 5: the cue has no timing"),
        ("a.srt", HE, "line 1: not SRT"),
        ("a.vtt", srt(HE), "line 1: not WebVTT"),
        ("a.vtt", vtt(HE) + HE, "line 7: the cue has no timing"),
    ],
)
def test_a_broken_file_gives_its_line_and_no_output(rewrite, name, content, message):
    assert f"{name}, {message}" in rewrite(name, content).refusal
