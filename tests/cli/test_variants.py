import json

from icu4py.messageformat import MessageFormat

from regender.variation.stream import stream_variants
from regender_client import InputError, Item
from support import cli

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
BOTH = "أنا سعيد وأنت حزين."
NEUTRAL = "الجو جميل اليوم."
MESSAGE = f"{{speaker, select, f {{{SHE}}} other {{{HE}}}}}"


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_text_lists_each_lines_variants():
    done = cli("variants", "--lang", "ar", stdin=f"{SHE}\n\n{NEUTRAL}")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == f"{HE}\n{SHE}\n\n{NEUTRAL}\n"


def test_a_cut_list_is_reported():
    done = cli("variants", "--lang", "ar", "--max-variants", 2, stdin=BOTH)
    assert done.stdout == f"{BOTH}\nأنا سعيدة وأنت حزين.\n"
    assert "cut at --max-variants: 1" in done.stderr


def test_text_becomes_jsonl():
    done = cli("variants", "--lang", "ar", "--format", "jsonl", stdin=HE.encode() + b"\n\xff\n")
    row, broken = rows(done)
    assert (row["text"], row["truncated"]) == (HE, False)
    assert [(each["id"], each["gender"]) for each in row["referents"]] == [("speaker", "m")]
    assert [(s["start"], s["end"], s["forms"]) for s in row["slots"]] == [(4, 8, ["سعيد", "سعيدة"])]
    assert row["variants"] == [
        {"text": HE, "genders": {"speaker": "m"}},
        {"text": SHE, "genders": {"speaker": "f"}},
    ]
    assert (done.returncode, broken["line"]) == (1, 2)
    assert "--encoding" in broken["error"]


def test_rows_keep_their_keys_and_fail_one_by_one():
    given = [{"id": 7, "text": BOTH, "lang": "ar", "speaker": "f"}, {"text": HE, "lang": "xx"}]
    done = cli("variants", stdin="".join(json.dumps(row) + "\n" for row in given))
    good, bad = rows(done)
    assert good.items() >= given[0].items()
    assert [v["text"] for v in good["variants"]] == [
        "أنا سعيدة وأنت حزين.",
        "أنا سعيدة وأنت حزينة.",
    ]
    assert (done.returncode, bad["status"], bad["text"]) == (1, "error", HE)
    assert 'line 2: unknown language "xx"' in done.stderr


def test_icu_keeps_one_line_for_each_line(tmp_path):
    path, broken = tmp_path / "strings.txt", f"{{n, plural, one {{{HE}}}}}"
    path.write_bytes(f"\ufeff{HE}\r\n\r\n{broken}\r\n{NEUTRAL}".encode())
    done = cli("variants", path, "--lang", "ar", "--format", "icu", "-o", path)
    assert path.read_bytes().decode() == f"\ufeff{MESSAGE}\r\n\r\n{broken}\r\n{NEUTRAL}"
    assert done.returncode == 1
    assert "line 3: not a valid ICU message" in done.stderr
    assert HE not in done.stderr


def test_icu_is_added_to_a_row_by_a_server(server):
    given = {"key": "hello", "text": f"{HE}\nit''s", "lang": "ar"}
    flags = ("--format", "icu", "--apostrophes", "icu", "--server", server.address)
    (row,) = rows(cli("variants", *flags, stdin=json.dumps(given)))
    assert MessageFormat(row.pop("icu"), "ar").format({"speaker": "f"}) == f"{SHE}\nit's"
    assert row == given


def test_a_server_answers_in_order_as_the_local_rewriter_does(client, rewriter):
    items = [Item(f"{text} {i}") for i in range(20) for text in (HE, BOTH, NEUTRAL)]
    items.insert(5, Item(HE, lang="xx"))
    remote, local = (list(stream_variants(b, items, {"lang": "ar"})) for b in (client, rewriter))
    assert isinstance(remote.pop(5)[1], InputError)
    assert isinstance(local.pop(5)[1], InputError)
    assert [(i, f.variants) for i, f in remote] == [(i, f.variants) for i, f in local]
    assert all(item.text == found.variants[0].text for item, found in remote)


def test_a_missing_language_is_refused_once(tmp_path):
    done = cli("variants", "-o", tmp_path / "out.txt", stdin=f"{HE}\n{HE}\n")
    assert (done.returncode, done.stderr.count("no language is set")) == (2, 1)
    assert not list(tmp_path.iterdir())
