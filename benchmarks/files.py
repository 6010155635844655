"""Writes texts in each file format, and runs the command on the file."""

import csv
import io
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from pathlib import Path

from harness import COMMAND


def _csv(texts: Iterable[str]) -> Iterator[str]:
    yield "id,text\n"
    for number, text in enumerate(texts):
        line = io.StringIO()
        csv.writer(line).writerow([number, text])
        yield line.getvalue()


def _cues(head: str, point: str, texts: Iterable[str]) -> Iterator[str]:
    yield head
    for number, text in enumerate(texts, 1):
        clock = time.strftime("%H:%M:%S", time.gmtime(number))
        yield f"{number}\n{clock}{point}000 --> {clock}{point}900\n{escape(text, False)}\n\n"


def _xliff(texts: Iterable[str]) -> Iterator[str]:
    yield '<xliff version="1.2"><file><body>\n'
    for number, text in enumerate(texts):
        yield f'<trans-unit id="{number}"><source/><target>{escape(text)}</target></trans-unit>\n'
    yield "</body></file></xliff>\n"


def _po(texts: Iterable[str]) -> Iterator[str]:
    for number, text in enumerate(texts):
        yield f'msgid "{number}"\nmsgstr {json.dumps(text, ensure_ascii=False)}\n\n'


WRITERS: dict[str, Callable[[Iterable[str]], Iterable[str]]] = {
    "txt": lambda texts: (text + "\n" for text in texts),
    "jsonl": lambda texts: (json.dumps({"text": t}, ensure_ascii=False) + "\n" for t in texts),
    "csv": _csv,
    "srt": partial(_cues, "", ","),
    "vtt": partial(_cues, "WEBVTT\n\n", "."),
    "xlf": _xliff,
    "po": _po,
}


def run_on(extension: str, texts: Iterable[str], *arguments: str) -> tuple[float, float]:
    """Returns the command's seconds and its peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"input.{extension}")
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(WRITERS[extension](texts))
        column = ["--column", "text"] * (extension == "csv")
        started = time.perf_counter()
        process = subprocess.Popen(
            [*COMMAND, *arguments, *column, str(path)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        assert process.stderr
        with process.stderr:
            complaints = process.stderr.read().decode()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"the command failed on the {extension} file:\n{complaints}")
        return time.perf_counter() - started, usage.ru_maxrss / 1000
