"""Shows how time grows with a text's length, and memory with a file's."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path

from files import run_on
from harness import arguments, row, seconds, sentences, table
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


def rows(data: Path) -> None:
    """One row in twenty is a sentence. The others are numbers, which keeps the run short."""
    texts = sentences(data, "ar")
    table("Peak memory", *(f"{count:,} rows" for count in _ROWS))
    for extension in ("txt", "jsonl", "csv"):
        peaks = []
        for count in _ROWS:
            mixed = (str(i) if i % 20 else texts[i // 20 % len(texts)] for i in range(count))
            _, peak = run_on(extension, mixed, "rewrite", "--lang", "ar", "--speaker", "f")
            peaks.append(f"{peak:.0f} MB")
        row(extension, *peaks)


if __name__ == "__main__":
    parts = {"length": length, "rows": rows}
    given = arguments(__doc__, list(parts))
    for part in given.only:
        parts[part](given.data)
