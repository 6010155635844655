import json

import pytest

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
FLAGS = "--lang ar --speaker f"
LAYOUTS = {
    "a.txt": "\n{}\n",
    "a.csv": "id,text\n1,{}\n",
    "a.tsv": "id\ttext\n1\t{}\n",
    "a.srt": "00:00:01,000 --> 00:00:02,000\n{}\n",
    "a.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n{}\n",
    "a.xlf": "<xliff>\n<trans-unit><target>{}</target></trans-unit></xliff>\n",
    "a.po": 'msgid "a"\nmsgstr "{}"\n',
}
every_format = pytest.mark.parametrize("name", LAYOUTS)


@every_format
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_gives_the_encoding(rewrite, name, encoding):
    def saved(text):
        return ("\ufeff" + LAYOUTS[name].format(text).replace("\n", "\r\n")).encode(encoding)

    assert rewrite(name, saved(HE)).data == saved(SHE)
    assert rewrite(name, saved(SHE)).data == saved(SHE)


@every_format
def test_an_empty_file_stays_empty(rewrite, name):
    assert rewrite(name, "").text == ""


@every_format
def test_diff_shows_the_changes_and_writes_nothing(rewrite, tmp_path, name):
    content = LAYOUTS[name].format(HE)
    line = content[: content.index(HE)].count("\n") + 1
    done = rewrite(name, content, f"{FLAGS} --diff -o {name}")
    assert done.text == f"{name}:{line}\n- {HE}\n+ {SHE}\n"
    assert (tmp_path / name).read_bytes() == content.encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_jsonl_with_a_byte_order_mark_gives_valid_json(rewrite, encoding):
    data = rewrite("a.jsonl", f'{{"text": "{HE}"}}\r\n'.encode(encoding)).data
    assert json.loads(data.decode(encoding.removesuffix("-sig")))["output"] == SHE


def test_utf_16_with_no_mark_must_be_named(rewrite):
    data = f"{HE}\n".encode("utf-16-le")
    assert "--encoding" in rewrite("a.txt", data).refusal
    done = rewrite("a.txt", data, f"{FLAGS} --encoding utf-16")
    assert done.data == f"{SHE}\n".encode("utf-16-le")


@pytest.mark.parametrize("extension", ["json", "XML", "docx", "xlsx", "ass", "yaml", "csv.gz"])
def test_a_format_that_is_not_read_is_refused(rewrite, extension):
    errors = rewrite(f"a.{extension}", HE).refusal
    assert f".{extension.lower().removeprefix('csv.')} files are not read" in errors
    assert rewrite(f"a.{extension}", HE, f"{FLAGS} --format text").text == SHE


@pytest.mark.parametrize("flag", ["--column 2", "--voice Mona=f"])
def test_another_formats_option_is_refused(rewrite, flag):
    assert f"{flag.split()[0]} is for" in rewrite("a.txt", HE, f"{FLAGS} {flag}").refusal
