import io

import pytest

from regender.formats.xliff import parts

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
ONE = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original='a' source-language="en" target-language="ar-EG"><body>
{}
</body></file></xliff>
"""
TWO = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" trgLang="ar">
<file id="f">{}</file></xliff>"""


def one(target, source="I am very happy."):
    unit = f'<trans-unit id="1"><source>{source}</source><target>{target}</target></trans-unit>'
    return ONE.format(unit)


def two(*targets, unit=""):
    segments = "".join(f"<segment><source/><target>{t}</target></segment>" for t in targets)
    return TWO.format(f'<unit id="1"{unit}>{segments}</unit>')


@pytest.mark.parametrize(
    "layout",
    [
        one("أنا {} جدا.", source=HE),
        one('أنا <g id="1">{}</g> جدا.<x id="2"/>'),
        one('أنا <bpt id="1">&lt;b&gt;</bpt>{}<ept id="1">&lt;/b&gt;</ept> جدا.'),
        one("أنا &lt;b&gt;{}&lt;/b&gt;<!-- c -->&#32;جدا."),
        one("<![CDATA[أنا <b>{}</b> جدا.]]>"),
        "\ufeff" + one("\n  أنا\n  {} جدا.\n").replace("\n", "\r\n"),
        two('أنا <pc id="1">{}</pc> جدا.', "", '<sc id="2"/>أنا {}<ec startRef="2"/> جدا.'),
        two(f'{HE} <mrk id="1" translate="yes">أنا {{}} جدا.</mrk>', unit=' translate="no"'),
        two(f'<sm id="1" translate="no"/>{HE}', f'{HE}<em startRef="1"/>', "أنا {} جدا."),
    ],
)
def test_only_the_targets_words_change(rewrite, layout):
    done = rewrite("a.XLF", layout.replace("{}", "سعيد"), "--speaker f")
    assert done.text == layout.replace("{}", "سعيدة")


@pytest.mark.parametrize(
    "content",
    [
        one(HE).replace('id="1"', 'id="1" translate="no"'),
        one(f'<mrk mtype="protected">{HE}</mrk>'),
        one(f'<ph id="1">{HE}</ph>'),
        ONE.format(
            f"<trans-unit><source>{HE}</source><target/><note>{HE}</note>"
            f"<alt-trans><target>{HE}</target></alt-trans></trans-unit>"
        ),
        two(HE).replace('id="f"', 'id="f" translate="no"'),
        two(f'<mrk id="1" translate="no">{HE}</mrk>'),
    ],
)
def test_what_is_not_for_translation_stays(rewrite, content):
    assert rewrite("a.xliff", content).text == content


def test_the_source_and_the_language_are_passed():
    document = one('Hola, <x id="1"/>.', source='My <g id="1">brother</g> &amp; I')
    first, _ = parts(io.TextIOWrapper(io.BytesIO(document.encode()), "utf-8", newline=""))
    assert (first.line, first.item.text) == (4, "Hola, \ufffc.")
    assert (first.item.source, first.item.lang) == ("My brother & I", "ar-EG")


def test_lang_overrides_the_file(rewrite):
    french = one(HE).replace("ar-EG", "fr")
    assert 'line 4: unknown language "fr"' in rewrite("a.xlf", french, "--speaker f").refusal
    assert rewrite("a.xlf", french).text == french.replace(HE, SHE)


@pytest.mark.parametrize("encoding", ["windows-1256", "us-ascii"])
def test_the_declared_encoding_is_kept(rewrite, encoding):
    def saved(text):
        return one(text).replace("UTF-8", encoding).encode(encoding, "xmlcharrefreplace")

    assert rewrite("a.xlf", saved(HE)).data == saved(SHE)


@pytest.mark.parametrize("entities", ['<!ENTITY e SYSTEM "other.txt">', '<!ENTITY e "&f;&f;">'])
def test_declared_entities_are_refused(rewrite, entities):
    content = f"<!DOCTYPE xliff [{entities}]>" + two("&e;")
    assert "line 1: the file declares an XML entity" in rewrite("a.xlf", content).refusal


def test_an_outside_dtd_is_not_read(rewrite, tmp_path):
    (tmp_path / "a.dtd").write_text(f'<!ENTITY e "{HE}"> <broken', "utf-8")
    layout = '<!DOCTYPE xliff SYSTEM "a.dtd">' + two("&e;", "{}")
    assert rewrite("a.xlf", layout.format(HE)).text == layout.format(SHE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (one(f"{HE} & x"), "line 4: not valid XML"),
        (one(HE).removesuffix("</xliff>\n"), "line 5: not valid XML"),
        ("<resources/>", "line 1: not XLIFF"),
    ],
)
def test_a_broken_file_gives_its_line_and_no_output(rewrite, content, message):
    assert f"a.xlf, {message}" in rewrite("a.xlf", content).refusal
