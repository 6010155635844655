"""What the benchmarks share: sentences, a server, and the printing of figures."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import psutil

from regender.cpus import usable_cpus
from regender.jsonl import read_rows

COMMAND = [sys.executable, "-m", "regender"]
_CORPORA = {"ar": "google-mt.dev", "es": "tatoeba.dev", "sr": "gest-mt.train"}


def arguments(about: str | None, parts: Sequence[str] = ()) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("data", type=Path, help="the corpora, in the folders ar, es and sr")
    if parts:
        parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parsed = parser.parse_args()
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{usable_cpus()} cores of {cpu[1] if cpu else platform.machine()}")
    return parsed


def sentences(data: Path, lang: str) -> list[str]:
    """Returns distinct sentences in a seeded order."""
    rows = read_rows(data / lang / f"{_CORPORA[lang]}.jsonl.gz")
    texts = sorted({" ".join(row["text"].split()) for _, row in rows})
    Random(1).shuffle(texts)
    return texts


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def table(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


@dataclass
class Server:
    address: str
    process: psutil.Process
    metrics: str | None

    def megabytes(self) -> float:
        """The resident memory of the front alone."""
        return float(self.process.memory_info().rss / 1e6)


@contextmanager
def serving(
    *flags: str, cores: set[int] | None = None, command: Sequence[str] = COMMAND
) -> Iterator[Server]:
    with subprocess.Popen(
        [*command, "serve", "--port", "0", *flags],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=(lambda: os.sched_setaffinity(0, cores)) if cores else None,
    ) as process:
        assert process.stderr
        try:
            started = next((line for line in process.stderr if '"listening"' in line), None)
            if not started:
                sys.exit("the server did not start: run `regender serve` to see why")
            threading.Thread(target=sys.stderr.writelines, args=[_errors(process)]).start()
            ports = json.loads(started)
            yield Server(ports["address"], psutil.Process(process.pid), ports.get("metrics"))
        finally:
            process.terminate()
            process.wait()


def _errors(process: subprocess.Popen[str]) -> Iterator[str]:
    return (line for line in process.stderr or () if '"level": "info"' not in line)
