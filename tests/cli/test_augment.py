import json
import subprocess

import pytest

from support import COMMAND, cli, environment

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
FATHER = "أنا والدك."
BOTH = "أنا سعيد وأنت حزين."
NEUTRAL = "الجو جميل اليوم."


def augment(*flags, **settings):
    return cli("augment", "--lang", "ar", *flags, **settings)


def written(path, text):
    path.write_bytes(text.encode())
    return path


def test_each_line_is_followed_by_its_variants_and_counted():
    done = augment(stdin=f"\ufeff{HE}\r\n\r\n{NEUTRAL}\r\n{HE}\r\n{SHE}")
    assert done.stdout == f"\ufeff{HE}\r\n{SHE}\r\n\r\n{NEUTRAL}\r\n{HE}\r\n{SHE}\r\n{SHE}\r\n{HE}"
    assert done.returncode == 0
    assert [line.split() for line in done.stderr.splitlines()[1:]] == [
        ["speaker", "2", "1", "3", "3"],
        ["all", "2", "1", "3", "3"],
        ["texts:", "4", "before,", "7", "after"],
    ]


def test_a_server_adds_the_opposite(server):
    done = augment("--add", "opposite", "--server", server.address, stdin=f"{BOTH}\n{SHE}\n")
    assert done.stdout == f"{BOTH}\nأنا سعيدة وأنت حزينة.\n{SHE}\n{HE}\n"


def test_a_rows_copy_differs_only_in_its_text():
    row = '{"meta":{"text":"}"} , "n":1.10, "text" : "%s","big":1e999}\n'
    father = json.dumps({"text": FATHER, "source": "I am your father."}) + "\n"
    known = json.dumps({"text": HE, "speaker": "m"}) + "\n"
    rest = f'\n{father}{known}{{"text": \n{{"text": 5}}\n'
    done = augment(stdin=row % HE + rest)
    assert done.stdout == row % HE + row % SHE + rest
    assert done.returncode == 1
    for said in ("line 5: not valid JSON", "line 6: text must", "source: 1", "by the row: 1"):
        assert said in done.stderr


def test_csv_keeps_its_other_cells_and_is_replaced_in_place(tmp_path):
    head, row = "\ufeffid;en;ar\r\n", '007;"I am; very\r\n""happy""";%s'
    father = f"8;I am your father.;{FATHER}\r\n;;\r\n"
    path = written(tmp_path / "corpus.csv", head + father + row % HE)
    done = augment(path, "--column", "ar", "--source-column", "en", "-o", path)
    assert (done.returncode, done.stdout) == (0, "")
    assert path.read_bytes().decode() == head + father + row % HE + "\r\n" + row % SHE


def test_tsv_needs_no_header():
    done = augment("--format", "tsv", "--column", 2, stdin=f'"Happy, I say.\t{HE}\t0.9\n')
    assert done.stdout == f'"Happy, I say.\t{HE}\t0.9\n"Happy, I say.\t{SHE}\t0.9\n'


def test_parallel_files_stay_aligned_and_true(tmp_path):
    corpus = written(tmp_path / "ar", f"{FATHER}\n\n{HE}\n")
    english = written(tmp_path / "en", "I am your father.\r\n\r\nI am very\rhappy.")
    ids = written(tmp_path / "ids", "1\n2\n3\n")
    done = augment(
        *(corpus, "--source-file", english, "--source-output", tmp_path / "en.out"),
        *("--aligned-file", ids, "--aligned-output", ids),
    )
    assert (done.returncode, done.stdout) == (0, f"{FATHER}\n\n{HE}\n{SHE}\n")
    assert (tmp_path / "en.out").read_bytes() == english.read_bytes() + b"\r\nI am very\rhappy."
    assert ids.read_text() == "1\n2\n3\n3\n"


@pytest.mark.parametrize(("lines", "cause"), [(1, "has no such line"), (3, "has more lines")])
def test_files_of_unequal_length_leave_no_output(tmp_path, lines, cause):
    english = written(tmp_path / "en", "I am very happy.\n" * lines)
    done = augment(
        "--source-file", english, "--source-output", tmp_path / "out", stdin=f"{HE}\n{HE}\n"
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert list(tmp_path.iterdir()) == [english]


def test_flags_that_would_lose_data_are_refused(tmp_path):
    corpus, english = written(tmp_path / "ar", HE), written(tmp_path / "en", "Happy.")
    for flags, cause in [
        (("--source-file", english), "go together"),
        (("--source-file", english, "--source-output", corpus), "would replace another"),
        (("--source-column", "en"), "only CSV and TSV"),
    ]:
        done = augment(corpus, *flags)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr
    assert corpus.read_text() == HE


def test_a_line_is_answered_before_the_input_ends():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "augment", "--lang", "ar"]
    with subprocess.Popen(command, env=environment(), encoding="utf-8", **pipes) as process:
        print(HE, file=process.stdin, flush=True)
        assert [process.stdout.readline() for _ in range(2)] == [f"{HE}\n", f"{SHE}\n"]
        process.communicate()
