import csv
import io
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regender.formats.part import Withheld
from regender.formats.rows import read_rows
from regender.formats.table import parts

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
FLAGS = "--lang ar --speaker f"


@pytest.mark.parametrize(
    "layout",
    [
        "id,text\n1,{}\n",
        "text\n{}",
        '\ufeff"text","id"\r\n"{}","1"\r\n',
        "id;text;price\r1;{};1,50\r",
        "id|Text \n1|{}\n",
        "sep=;\r\nid;text\r\n1;{}\r\n",
        '"sep=:"\nid:text\n1:{}\n',
        "Text\n\nid,text\n\n,\n1,{}\n,,\n\n",
        '"Draft" strings, 2024\nid;text\n1;{}\n',
        'id, text, note\n1, "{}", "a, b"\n',
        '"an\nid",text\n"a ""b""\r\nc,d","{} ""..."""\n',
        "id,text,note\n1,{}\n2\n3,{},x,,\n",
    ],
)
def test_only_the_cell_changes(rewrite, layout):
    done = rewrite("a.CSV", layout.replace("{}", HE))
    assert done.text == layout.replace("{}", SHE)


def test_other_columns_stay(rewrite):
    done = rewrite("a.csv", f"text,ar\n{HE},{HE}\n", f"{FLAGS} --column AR")
    assert done.text == f"text,ar\n{HE},{SHE}\n"


def test_numbered_columns_need_no_header(rewrite):
    done = rewrite("a.csv", f"1,5;{HE}\n2;{HE}\n", f"{FLAGS} --column 2")
    assert done.text == f"1,5;{SHE}\n2;{SHE}\n"


def test_an_ambiguous_delimiter_is_asked_for(rewrite):
    assert "set --delimiter" in rewrite("a.csv", f"1,5;{HE}\n", f"{FLAGS} --column 2").refusal
    done = rewrite("a.csv", f"1,5;{HE}\n", f"{FLAGS} --column 2 --delimiter ';'")
    assert done.text == f"1,5;{SHE}\n"


def test_tsv_may_be_quoted_or_not(rewrite):
    layout = 'en\ttext\n"Hi\t{}\nBye"\t{}\n"No", he said\t{}\n"two\nlines"\t"{}"\n"open\t{}\n'
    assert rewrite("a.tsv", layout.replace("{}", HE)).text == layout.replace("{}", SHE)


def test_each_row_may_have_its_genders_and_language(rewrite):
    layout = "text,who,tag\n{},F,ar\n{},male,ar-EG\n{},,ar\n"
    done = rewrite("a.csv", layout.format(HE, SHE, HE), "--speaker-column who --lang-column tag")
    assert done.text == layout.format(SHE, HE, HE)


def test_flags_fill_empty_cells_and_a_bad_gender_fails_its_row(rewrite):
    layout = "text,who\n{},\n{},x\n"
    done = rewrite("a.csv", layout.format(HE, HE), f"{FLAGS} --speaker-column who")
    assert (done.code, done.data.decode()) == (1, layout.format(SHE, HE))
    assert "a.csv, line 3: unknown gender for speaker" in done.errors


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"id,ar\n1,{HE}\n", 'line 1: no header has a column "text"'),
        (f"text,Text\n{HE},{HE}\n", 'line 1: several columns are named "text"'),
        (f'id,text\n1,{HE}\n2,"{HE}\n3,{HE}\n', "line 3: a quoted cell must end"),
        (f'id,text\n"1\n",{HE}\n2,a,b\n', "line 4: the row has 3 cells and the header 2"),
        (b"text\n" + b"a\n" * 600 + HE.encode("cp1256"), "line 602: the bytes are not UTF-8"),
    ],
)
def test_a_broken_file_gives_its_line_and_no_output(rewrite, content, message):
    errors = rewrite("a.csv", content).refusal
    assert f"a.csv, {message}" in errors
    assert HE not in errors


def test_a_column_past_the_last_is_refused(rewrite):
    assert "only 2 columns" in rewrite("a.csv", f"1,{HE}\n", f"{FLAGS} --column 3").refusal


def test_a_cell_never_becomes_a_formula():
    (row,) = read_rows(["a=1+1,-b\n"], ",")
    with pytest.raises(Withheld):
        row.replaced(0, "=1+1")
    assert row.replaced(1, "-c") == "a=1+1,-c\n"


def test_rows_are_read_as_they_are_needed():
    file = io.TextIOWrapper(io.BytesIO(b"text\n" + b"hola\n" * 100_000), "utf-8", newline="")
    taken = list(itertools.islice(parts(file, {"text": "text"}), 200))
    assert taken[-1].item.text == "hola"
    assert file.buffer.tell() < 20_000


CELL = st.text('ab",;\r\n é', max_size=6).map(lambda text: text.lstrip(" "))


@given(st.lists(st.lists(CELL, min_size=2, max_size=4), max_size=4), CELL, st.sampled_from([0, 1]))
def test_rows_agree_with_the_csv_module(table, new, quoting):
    written = io.StringIO(newline="")
    csv.writer(written, quoting=quoting).writerows(table)
    rows = list(read_rows(io.StringIO(written.getvalue(), newline=""), ","))
    assert [row.cells for row in rows] == table
    assert "".join(row.raw for row in rows) == written.getvalue()
    for row in rows:
        changed = csv.reader(io.StringIO(row.replaced(1, new), newline=""))
        assert list(changed) == [[row.cells[0], new, *row.cells[2:]]]
