from hypothesis import given, settings
from hypothesis import strategies as st

from regender.tagger import scripts, windows
from regender.tagger.encoding import POSITIONS, ROW_BYTES

PROTECTED = [
    "{listo}",
    "%1$s",
    "https://a.test/listo",
    "@umoran",
    "<i title='listo'>",
    "&amp;",
    "${x}",
]
PHRASES = {
    "es": [
        "Estoy cansado",
        "eres mi amiga",
        "del profesor",
        "de la doctora",
        "SOY INGLÉS",
        "listo",
    ],
    "sr": ["Bio sam umoran", "дошла си", "njegov brat", "sa učiteljem", "ЉУТ САМ", "ga je"],
    "ar": ["أنا سعيد", "هل أنت متأكدة", "كتبتَ", "لكِ", "متعبًا", "أنا صديقكم"],
}
JOINERS = [
    " ",
    " ",
    ". ",
    ", ",
    "\n",
    "«",
    '"',
    "{",
    "}",
    "<b>",
    "</b>",
    "\u200d",
    "\u0301",
    "\u064e",
    "/",
]


@st.composite
def texts(draw):
    lang = draw(st.sampled_from(list(PHRASES)))
    known = st.sampled_from([*PHRASES[lang] * 3, *JOINERS, *PROTECTED])
    parts = st.one_of(known, known.map(" {} ".format), st.text(max_size=6))
    return lang, "".join(draw(st.lists(parts, max_size=14))), draw(st.sampled_from([None, "html"]))


@settings(max_examples=400)
@given(
    texts(), st.sampled_from([{"speaker": "f"}, {"speaker": "m", "addressee": "f"}, {"flip": True}])
)
def test_only_the_edits_change_and_each_result_is_a_variant(rewriter, drawn, target):
    lang, text, markup = drawn
    result = rewriter.rewrite(text, lang=lang, markup=markup, **target)
    rebuilt, done = "", 0
    for edit in result.edits:
        assert done <= edit.start <= edit.end <= len(text)
        assert text[edit.start : edit.end] != edit.text
        rebuilt += text[done : edit.start] + edit.text
        done = edit.end
    assert rebuilt + text[done:] == result.text
    assert (result.status == "rewritten") == (result.text != text)
    found = rewriter.variants(text, lang=lang, markup=markup)
    assert found.truncated or result.text in [variant.text for variant in found.variants]
    for slot in found.slots:
        assert text[slot.start : slot.end] in slot.forms


@settings(max_examples=200)
@given(texts(), st.sampled_from(PROTECTED), texts())
def test_a_protected_span_is_never_touched(rewriter, before, span, after):
    lang, head, markup = before
    result = rewriter.rewrite(f"{head} {span} {after[1]}", lang=lang, markup=markup, flip=True)
    start, end = len(head) + 1, len(head) + 1 + len(span)
    assert all(edit.end <= start or edit.start >= end for edit in result.edits)


@given(st.text(), st.text(), st.text(), st.sampled_from(list(PHRASES)))
def test_no_unicode_fails(rewriter, text, source, context, lang):
    assert (
        rewriter.rewrite(text, lang=lang, source=source, context=context, flip=True).error is None
    )


@given(st.text("abc", min_size=1, max_size=8), st.text("abc", min_size=1, max_size=8))
def test_a_derived_script_makes_its_form(word, form):
    assert scripts.apply(word, scripts.derive(word, form)[0]) == form


@given(
    st.lists(st.tuples(st.sampled_from(["a", "Luego", ".", '"']), st.integers(1, 10)), min_size=1),
    st.integers(1, 12),
    st.integers(0, 30),
)
def test_windows_answer_for_every_word_once_and_fit_the_model(pattern, repeats, first):
    words, sizes = zip(*pattern * repeats, strict=True)
    first = min(first, len(words) - 1)
    found = list(windows.split(list(words), [bytes(size * ROW_BYTES) for size in sizes], first))
    assert [i for window in found for i in window.own if i >= first] == list(
        range(first, len(words))
    )
    for window in found:
        assert set(window.own) <= set(window.words)
        assert sum(sizes[i] for i in window.words) < POSITIONS
