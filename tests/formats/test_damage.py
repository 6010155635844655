"""However a file is damaged, it is either refused with a line or cut into parts without loss."""

import io
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regender.formats import po, subtitles, table, xliff
from regender.formats.part import Withheld
from regender_client import Edit, InputError, Result

CUES = (
    "1\n00:00:01,000 --> 00:00:02,000\n<v Ana>Soy el...\n\n"
    "2\n00:00:02,000 --> 00:00:03,000\n<v Ana>...<i>jefe</i>&nbsp;\n- Sí.\n"
)
UNIT = "<source>é</source><target>Soy <g>el</g><x/> <![CDATA[jefe]]>&#46;\r\n</target>"
SAMPLES = {
    "csv": (partial(table.parts, columns={"text": "text"}), 'id,text\n1,"a ""b""\njefe"\n2,d\n'),
    "tsv": (
        partial(table.parts, columns={"text": "2"}, delimiter="\t"),
        '"1\ta\n2\t"b ""jefe"""\n',
    ),
    "srt": (partial(subtitles.parts, webvtt=False, voices={}), CUES),
    "vtt": (partial(subtitles.parts, webvtt=True, voices={}), f"WEBVTT\n\nNOTE a\n\n{CUES}"),
    "xliff": (xliff.parts, f"<xliff><segment>{UNIT}</segment><segment>{UNIT}</segment></xliff>"),
    "po": (po.parts, 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] ""\n"Soy \\"el\\" "\n"jefe\\n"\n'),
}
DAMAGE = st.tuples(
    st.integers(0, 250), st.integers(0, 4), st.text('\r\n\t "\\<>/&;,-.…x0é\ufeff\0', max_size=3)
)


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=200)
@given(st.lists(DAMAGE, max_size=3))
def test_parts_add_up_to_the_file(kind, damages):
    read, document = SAMPLES[kind]
    for at, removed, added in damages:
        at %= len(document)
        document = document[:at] + added + document[at + removed :]
    try:
        parts = list(read(io.TextIOWrapper(io.BytesIO(document.encode()), "utf-8", newline="")))
    except InputError as error:
        assert str(error).startswith("line ")
        return
    assert "".join(part.raw for part in parts) == document
    for part in parts:
        if part.item and (at := part.item.text.find("jefe")) >= 0:
            text = part.item.text.replace("jefe", "jefa", 1)
            with suppress(Withheld):
                written = part.render(Result(text, "rewritten", [Edit(at, at + 4, "jefa", [])]))
                changed = [(a, b) for a, b in zip(part.raw, written, strict=True) if a != b]
                assert changed == [("e", "a")]
