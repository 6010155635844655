"""Draws the two plots of `docs/speed.md`, from the tables of the docs."""

import re
from pathlib import Path

from matplotlib import pyplot
from matplotlib.axes import Axes

DOCS = Path(__file__).resolve().parent.parent / "docs"
_BLUE, _GREY = "#1f6fb2", "#6b6b6b"


def _rows(page: str, start: str) -> list[list[float]]:
    """Returns the numbers of each table row that starts so, without those of its first cell."""
    lines = (DOCS / page).read_text(encoding="utf-8").splitlines()
    cells = (line.split("|", 2)[2] for line in lines if line.startswith(f"| {start}"))
    return [[float(n.replace(",", "")) for n in re.findall(r"\d[\d,.]*", each)] for each in cells]


def accuracy(axes: Axes) -> None:
    def rate(path: str) -> float:
        return _rows("speed.md", path)[0][0]

    def score(system: str) -> float:
        return _rows("comparison.md", system)[0][2]

    points = {
        "Regender's tagger": (rate("gRPC, `Client`"), score("`tagger`"), _BLUE),
        "Regender's T5": (rate("gRPC, `t5`"), score("`t5`"), _BLUE),
        "Multi-step, at most as fast\nas BERT-base in fp32": (
            rate("BERT-base, fp32"),
            score("Multi-step"),
            _GREY,
        ),
        "and in int8": (rate("BERT-base, int8"), score("Multi-step"), _GREY),
    }
    for name, (x, y, colour) in points.items():
        axes.plot(x, y, "o", color=colour)
        axes.annotate(name, (x, y), (0, 7), textcoords="offset points", ha="center", color=colour)
    axes.axhline(score("ArabicT5 xlarge"), color=_GREY, linestyle=":")
    axes.text(27, score("ArabicT5 xlarge") + 0.3, "ArabicT5 xlarge, not timed", color=_GREY)
    axes.set(xscale="log", xlim=(25, 3000), ylim=(74, 93))
    axes.set(xlabel="Sentences a second on two cores", ylabel="F0.5 on apgc.dev")
    axes.set_xticks([30, 100, 300, 1000, 3000], ["30", "100", "300", "1,000", "3,000"])


def latency(axes: Axes) -> None:
    for size, colour in ((1, _BLUE), (8, _GREY)):
        load, _, _, median, tail, _ = zip(*_rows("speed.md", f"{size} |"), strict=True)
        axes.plot(load, tail, "o--", color=colour, label=f"{size} a call, p99")
        axes.plot(load, median, "o-", color=colour, label=f"{size} a call, p50")
    axes.set(xlabel="Load, as a multiple of one core's capacity", ylabel="Latency in ms", ylim=0)
    axes.legend(frameon=False)


if __name__ == "__main__":
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "regender"})
    for draw in (accuracy, latency):
        figure, axes = pyplot.subplots(figsize=(6.4, 3.6), layout="constrained")
        axes.spines[["top", "right"]].set_visible(False)
        draw(axes)
        figure.savefig(DOCS / f"{draw.__name__}.svg", metadata={"Date": None, "Creator": None})
