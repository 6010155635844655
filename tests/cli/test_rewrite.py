import json
import os
import pty
import subprocess

import pytest

from support import COMMAND, cli, environment

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
FEMALE = ("rewrite", "--lang", "ar", "--speaker", "f")


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_lines_keep_their_ends():
    done = cli(*FEMALE, stdin=f"{HE}\r\n\n{SHE}\n{HE}")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{SHE}\r\n\n{SHE}\n{SHE}", "")


def test_empty_input_gives_empty_output():
    done = cli(*FEMALE)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_bad_line_stays_and_the_rest_go_on():
    bad = HE.encode("cp1256") + b"\n" + b"x" * 31 + b"\n"
    done = cli(*FEMALE, "--max-text-length", 30, stdin=bad + HE.encode())
    assert (done.returncode, done.stdout) == (1, bad + SHE.encode())
    first, second = done.stderr.splitlines()
    assert "standard input, line 1: the bytes are not UTF-8" in first
    assert "--encoding" in first
    assert "line 2: the text has 31 code points; the limit is 30" in second


def test_each_jsonl_row_comes_back_once():
    good = {"id": 7, "text": HE, "lang": "ar", "speaker": "f"}
    bad = [good | {"lang": "fr"}, good | {"speaker": "x"}, {"text": HE, "lang": "ar"}, {"id": 1}]
    lines = [json.dumps(good), "{broken", "[1]", *map(json.dumps, bad), json.dumps(good)]
    done = cli("rewrite", "--format", "jsonl", stdin="\n".join(lines))
    first, *failed, last = rows(done)
    assert done.returncode == 1
    assert first == last
    assert first.items() >= (good | {"status": "rewritten", "output": SHE}).items()
    assert first["edits"] == [{"start": 4, "end": 8, "text": "سعيدة", "referents": ["speaker"]}]
    causes = [
        "valid JSON",
        "JSON object",
        "unknown language",
        "unknown gender",
        "no target",
        "text",
    ]
    for row, cause in zip(failed, causes, strict=True):
        assert row["status"] == "error"
        assert cause in row["error"]
    assert HE not in done.stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--lang fr --speaker f", 'unknown language "fr"'),
        ("--lang fr --format jsonl", 'unknown language "fr"'),
        ("--speaker f", "no language is set"),
        ("--lang ar", "no target"),
        ("--lang ar --speaker x", "'x' is not one of"),
        ("--lang ar --speaker f --encoding hex", 'unknown encoding "hex"'),
        ("--lang ar --speaker f missing.txt", "does not exist"),
    ],
)
def test_bad_flags_are_refused_once(flags, cause):
    done = cli("rewrite", *flags.split(), stdin='{"text": "a"}\n' * 3)
    assert (done.returncode, done.stdout, done.stderr.count(cause)) == (2, "", 1)


def test_a_referent_applies_to_the_texts_that_have_it():
    flags = ("--referent", "سعيد=f", "--referent", "طبيب=f")
    done = cli("rewrite", "--lang", "ar", *flags, stdin=f"{HE}\nأنا متعب جدا.\n")
    assert (done.returncode, done.stdout) == (0, f"{SHE}\nأنا متعب جدا.\n")
    assert done.stderr == 'regender: --referent: no text has "طبيب"\n'


def test_variables_stand_for_flags_and_flags_win():
    variables = {"REGENDER_LANG": "ar", "REGENDER_SPEAKER": "m", "REGENDER_COLUMN": "2"}
    assert cli("rewrite", "--speaker", "f", stdin=HE, **variables).stdout == SHE


def test_output_may_replace_the_input(tmp_path):
    file = tmp_path / "a.txt"
    file.write_text(HE, "utf-8")
    file.chmod(0o640)
    assert cli(*FEMALE, file, "-o", file).stdout == ""
    assert (file.read_text("utf-8"), file.stat().st_mode & 0o777) == (SHE, 0o640)
    assert list(tmp_path.iterdir()) == [file]


def test_a_broken_file_leaves_the_old_output(tmp_path):
    output = tmp_path / "out.csv"
    output.write_text("old")
    done = cli(*FEMALE, "--format", "csv", "-o", output, stdin="text\n" + "a\n" * 900 + '"b\n')
    assert (done.returncode, output.read_text()) == (2, "old")
    assert "line 902" in done.stderr
    assert list(tmp_path.iterdir()) == [output]


def test_a_server_gives_the_same_file(server):
    layout = 'msgid ""\nmsgstr "Language: ar\\n"\n\nmsgid "Happy"\nmsgstr "{}"\n'
    flags = ("--format", "po", "--referent", "سعيد=f", "--server", server.address)
    assert cli("rewrite", *flags, stdin=layout.format(HE)).stdout == layout.format(SHE)


def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as closed:
        done = subprocess.run(
            [*COMMAND, *FEMALE],
            input=f"{HE}\n".encode() * 50,
            stdout=closed,
            stderr=subprocess.PIPE,
            env=environment(),
            check=False,
        )
    assert (done.returncode, done.stderr) == (1, b"")


def test_diff_is_in_colour_on_a_terminal():
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as out:
        command = [*COMMAND, *FEMALE, "--diff"]
        env = environment(NO_COLOR="")
        subprocess.run(command, input=f"{HE}\a".encode(), stdout=out, env=env, check=True)
        text = shown.read(4096).decode()
    assert "\x1b[32m\x1b[1mسعيدة\x1b[0m" in text
    assert "\a" not in text
