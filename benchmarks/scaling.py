"""Shows how time grows with a text's length, and what each file format costs."""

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
from itertools import cycle, islice
from pathlib import Path

from harness import COMMAND, arguments, row, seconds, sentences, table
from regender import Rewriter

_LENGTHS = (5_000, 50_000)
_ROWS = (100_000, 1_000_000)


def length(data: Path) -> None:
    prose = " ".join(sentences(data, "es"))
    kinds = {
        "Prose": prose,
        "One unbroken word": "a",
        "Opening brackets": "{[(<",
        "Nested braces": "{a}{",
        "Placeholders": "listo {name} %s ",
        "Tags": "<b>listo</b> ",
        "Quotation marks": '"a ',
    }
    table("Text", *(f"{size:,} code points" for size in _LENGTHS), "Ratio")
    with Rewriter() as rewriter:
        rewrite = partial(rewriter.rewrite, lang="es", speaker="f", others="f", markup="html")
        for name, unit in kinds.items():
            texts = ["".join(islice(cycle(unit), size)) for size in _LENGTHS]
            times = [min(seconds(partial(rewrite, text)) for _ in range(3)) for text in texts]
            row(name, *(f"{t * 1000:.1f} ms" for t in times), f"{times[1] / times[0]:.1f}")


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
    yield '<xliff version="1.2"><file target-language="ar"><body>\n'
    for number, text in enumerate(texts):
        yield f'<trans-unit id="{number}"><source/><target>{escape(text)}</target></trans-unit>\n'
    yield "</body></file></xliff>\n"


def _po(texts: Iterable[str]) -> Iterator[str]:
    for number, text in enumerate(texts):
        yield f'msgid "{number}"\nmsgstr {json.dumps(text, ensure_ascii=False)}\n\n'


_WRITERS: dict[str, Callable[[Iterable[str]], Iterable[str]]] = {
    "txt": lambda texts: (text + "\n" for text in texts),
    "jsonl": lambda texts: (json.dumps({"text": t}, ensure_ascii=False) + "\n" for t in texts),
    "csv": _csv,
    "srt": partial(_cues, "", ","),
    "vtt": partial(_cues, "WEBVTT\n\n", "."),
    "xlf": _xliff,
    "po": _po,
}


def _rewrite_file(extension: str, texts: Iterable[str]) -> tuple[float, float]:
    """Returns the command's seconds and its peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"input.{extension}")
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(_WRITERS[extension](texts))
        flags = ["--lang", "ar", "--speaker", "f", *(["--column", "text"] * (extension == "csv"))]
        started = time.perf_counter()
        process = subprocess.Popen(
            [*COMMAND, "rewrite", str(path), *flags], stdout=subprocess.DEVNULL
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit(f"the command failed on the {extension} file")
        return time.perf_counter() - started, usage.ru_maxrss / 1000


def formats(data: Path) -> None:
    texts = sentences(data, "ar")
    table("Format", "Sentences a second", "× plain text")
    times: dict[str, float] = {}
    for extension in _WRITERS:
        took = times[extension] = min(_rewrite_file(extension, texts)[0] for _ in range(2))
        row(extension, f"{len(texts) / took:,.0f}", f"{times['txt'] / took:.2f}")


def rows(data: Path) -> None:
    """One row in twenty is a sentence. The others are numbers, which keeps the run short."""
    texts = sentences(data, "ar")
    table("Peak memory", *(f"{count:,} rows" for count in _ROWS))
    for extension in ("txt", "jsonl", "csv"):
        peaks = []
        for count in _ROWS:
            mixed = (str(i) if i % 20 else texts[i // 20 % len(texts)] for i in range(count))
            peaks.append(f"{_rewrite_file(extension, mixed)[1]:.0f} MB")
        row(extension, *peaks)


if __name__ == "__main__":
    parts = {"length": length, "formats": formats, "rows": rows}
    given = arguments(__doc__, list(parts))
    for part in given.only:
        parts[part](given.data)
