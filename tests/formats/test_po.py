import io

import pytest

from regender.formats.po import parts

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
HEADER = r"""msgid ""
msgstr ""
"Language: ar_EG\n"
"Content-Type: text/plain; charset=UTF-8\n"

"""
ENTRIES = rf"""#. {HE}
#, fuzzy
msgctxt "{HE}"
msgid "{HE}"
msgstr "أنا WORD جدا.\n"

msgid "One"
msgid_plural "Many"
msgstr[0] ""
"أنا "
"WORD"
" جدا."
msgstr[1] ""
msgstr[2]	"<a href=\"x\">أنا WORD جدا.</a>\\"

#~ msgid "Old"
#~ msgstr "{HE}"
"""


@pytest.mark.parametrize(
    ("charset", "ending"), [("UTF-8", "\n"), ("UTF-8", "\r\n"), ("CP1256", "\n")]
)
def test_only_translations_change(rewrite, charset, ending):
    def saved(word):
        catalog = HEADER.replace("UTF-8", charset) + ENTRIES.replace("WORD", word)
        return catalog.replace("\n", ending).encode(charset)

    done = rewrite("a.po", saved("سعيد"), "--speaker f")
    assert (done.data, done.errors) == (saved("سعيدة"), "")


def test_a_word_may_be_wrapped_or_escaped(rewrite):
    layout = 'msgid "a"\nmsgstr "\\330\\243نا سع"\n"{} جدا."\n'
    assert rewrite("a.po", layout.format("يد")).text == layout.format("يدة")


def test_each_form_gets_its_source():
    catalog = HEADER + 'msgid "One"\nmsgid_plural "Ma" "ny"\nmsgstr[0] "a"\nmsgstr[1] "b\\t"\n'
    found = parts(io.TextIOWrapper(io.BytesIO(catalog.encode()), "utf-8", newline=""))
    read = [(p.line, p.item.text, p.item.source, p.item.lang) for p in found if p.item]
    assert read == [(8, "a", "One", "ar_EG"), (9, "b\t", "Many", "ar_EG")]


def test_a_catalog_with_no_language_needs_the_flag(rewrite):
    catalog = f'msgid "a"\nmsgstr "{HE}"\n'
    assert "no language is set" in rewrite("a.po", catalog, "--speaker f").refusal


def test_a_template_comes_back_as_it_was(rewrite):
    template = HEADER.replace("UTF-8", "CHARSET") + 'msgid "a"\nmsgstr ""\n'
    assert rewrite("a.pot", template).text == template


def test_an_unknown_charset_is_named(rewrite):
    assert 'a.po: unknown encoding "EBC"' in rewrite("a.po", HEADER.replace("UTF-8", "EBC")).refusal


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        (f'msgid "a"\nmsgstr "{HE}\n', 7),
        ('msgid "a"\nmsgid "b"\n', 7),
        ('msgid "a"\nmsgstr[0] "b"\n', 7),
        ('msgid "a"\nmsgstr "b "c" d"\n', 7),
        ('msgid "a"\n', 6),
        ("<<<<<<< HEAD\n", 6),
    ],
)
def test_a_broken_file_gives_its_line_and_no_output(rewrite, entry, line):
    assert f"a.po, line {line}: not valid PO" in rewrite("a.po", HEADER + entry).refusal
