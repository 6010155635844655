import json
import math

import pytest

from regender.evaluation import m2
from regender.evaluation.bleu import bleu
from support import cli


@pytest.mark.parametrize(
    ("output", "gold", "counts"),
    [
        ("A B c d e f", "A B c d e f", (1, 1, 1)),
        ("A b c d e f", "A B c d e f", (0, 1, 1)),  # Half a run is wrong.
        ("A B c d e f", "A b c d e f", (1, 2, 1)),
        ("A b c D e f", "a b c d e f", (0, 1, 0)),  # Wrong edits merge across two words.
        ("A b c d E f", "a b c d e f", (0, 2, 0)),
        ("A b C d e F", "a b c d e f", (0, 2, 0)),  # Two words in all, not each time.
        ("a x y c d e f", "a x y c d e f", (1, 1, 1)),
    ],
)
def test_m2_counts(output, gold, counts):
    assert m2.score([("a b c d e f", output, gold)]) == m2.Score(*counts)


def test_m2_folds_arabic_spelling():
    assert m2.score([("أنا سعيد", "انا سعيده", "أنا سعيدة")]).f05 == 100


def write(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def targets(text, speaker=None):
    return {"text": text, "MM": text, "FM": speaker or text, "MF": text, "FF": speaker or text}


def test_the_command_scores_the_product_and_other_systems(tmp_path):
    gold = write(
        tmp_path / "gold.jsonl", targets("Estoy listo.", "Estoy lista."), targets("Llueve.")
    )
    ours = json.loads(cli("evaluate", gold, "--lang", "es", "--json").stdout)
    assert (ours["F0.5"], ours["neutral changed %"]) == (100, 0)
    other = write(
        tmp_path / "other.jsonl", targets("Estoy listo.", "Estoy lista."), targets("Llueve.", "X")
    )
    theirs = json.loads(cli("evaluate", gold, "--outputs", other, "--json").stdout)
    assert (theirs["P"], theirs["R"], theirs["F0.5"], theirs["neutral changed %"]) == (
        50,
        100,
        55.56,
        100,
    )


def test_a_broken_set_is_named_with_its_line(tmp_path):
    done = cli(
        "evaluate", write(tmp_path / "set.jsonl", targets("a"), {"text": "b"}), "--lang", "es"
    )
    assert done.returncode == 2
    assert 'set.jsonl, line 2: "MM" is missing' in done.stderr


def test_bleu():
    assert bleu([("a b c d e", "a b c d e")]) == 100
    # 4 of 5 words, 3 of 4 pairs, 2 of 3 triples and 1 of 2 fours.
    assert bleu([("a b c d x", "a b c d e")]) == pytest.approx(100 * 0.2**0.25)
    assert bleu([("a b c d", "a b c d e f g h")]) == pytest.approx(100 / math.e)


def test_the_comparison_has_every_engine_beside_the_papers(tmp_path):
    gold = write(tmp_path / "gold.jsonl", targets("أنا سعيد جدا اليوم .", "أنا سعيدة جدا اليوم ."))
    lines = cli("evaluate", "--compare", gold, "--lang", "ar").stdout.splitlines()
    rows = {
        cells[0]: cells[1:] for line in lines if len(cells := line.strip("| ").split(" | ")) > 1
    }
    for engine in ("`tagger`", "`t5`", "`t5:unfiltered`"):
        assert rows[engine][:4] == ["100.00"] * 4
    assert rows["changing nothing"][1] == "0.00"
    assert rows["ArabicT5 xlarge †"][2] == "75.4"
