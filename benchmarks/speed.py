"""Times each interface and each language, beside a BERT-base tagger on the same cores."""

import asyncio
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import COMMAND, arguments, row, seconds, sentences, serving, table
from regender import Rewriter
from regender_client import AsyncClient, Client
from regender_client.types import Options

_ARABIC: Options = {"lang": "ar", "speaker": "f", "addressee": "f"}
_FLAGS = ["rewrite", "--lang", "ar", "--speaker", "f", "--addressee", "f"]
_LONE = 300  # Sentences sent one at a time, for latency.
_WARM_UP = 200
_BASELINE = 1600  # The yardstick is slow, so it gets a sample.

Figures = tuple[float, float]  # Sentences a second, and the median seconds for one.


def _stream(backend: Client | Rewriter, texts: list[str], options: Options) -> None:
    for result in backend.stream(texts, **options):
        if result.error:
            raise result.error


def _median(call: Callable[[str], object], texts: list[str]) -> float:
    return statistics.median(seconds(partial(call, text)) for text in texts)


def _measure(backend: Client | Rewriter, texts: list[str]) -> Figures:
    """No sentence is sent twice."""
    warm, lone, bulk = texts[:_WARM_UP], texts[_WARM_UP:][:_LONE], texts[_WARM_UP + _LONE :]
    _stream(backend, warm, _ARABIC)
    latency = _median(partial(backend.rewrite, **_ARABIC), lone)
    return len(bulk) / seconds(partial(_stream, backend, bulk, _ARABIC)), latency


def _grpc(texts: list[str], *flags: str) -> Figures:
    with serving(*flags) as server, Client(server.address) as client:
        return _measure(client, texts)


def _grpc_async(texts: list[str]) -> Figures:
    async def stream(client: AsyncClient, part: list[str]) -> None:
        async for result in client.stream(part, **_ARABIC):
            if result.error:
                raise result.error

    with serving() as server, asyncio.Runner() as loop:
        client = AsyncClient(server.address)
        warm, lone, bulk = texts[:_WARM_UP], texts[_WARM_UP:][:_LONE], texts[_WARM_UP + _LONE :]
        loop.run(stream(client, warm))
        latency = _median(lambda text: loop.run(client.rewrite(text, **_ARABIC)), lone)
        rate = len(bulk) / seconds(lambda: loop.run(stream(client, bulk)))
        loop.run(client.close())
        return rate, latency


def _in_process(texts: list[str]) -> Figures:
    with Rewriter() as rewriter:
        return _measure(rewriter, texts)


def _run(command: list[str], text: str) -> None:
    subprocess.run(command, input=text.encode(), stdout=subprocess.DEVNULL, check=True)


def _command(texts: list[str]) -> Figures:
    rewrite = partial(_run, [*COMMAND, *_FLAGS])
    return len(texts) / seconds(partial(rewrite, "\n".join(texts))), _median(rewrite, texts[:9])


def interfaces(data: Path) -> None:
    from baseline import Baseline

    texts = sentences(data, "ar")
    baseline = Baseline()
    base = baseline.rate(texts[:_BASELINE]), baseline.latency(texts[_WARM_UP:][:_LONE])
    paths: dict[str, Callable[[], Figures]] = {
        "BERT-base, bare": lambda: base,
        "gRPC, `Client`": partial(_grpc, texts),
        "gRPC, `AsyncClient`": partial(_grpc_async, texts),
        "gRPC and Triton": partial(_grpc, texts, "--triton", "local"),
        "`Rewriter`, in process": partial(_in_process, texts),
        "`regender rewrite`, from process start": partial(_command, texts),
    }
    table("Path", "Sentences a second", "× BERT", "One sentence, median", "× BERT")
    for name, measure in paths.items():
        rate, latency = measure()
        speed = (f"{rate:,.0f}", f"{rate / base[0]:.1f}")
        row(name, *speed, f"{latency * 1000:,.1f} ms", f"{latency / base[1]:.2f}")
    bare = _median(partial(_run, [sys.executable, "-c", "import onnxruntime"]), [""] * 9)
    print(f"\nThe command on one sentence takes {latency / bare:.1f} × `import onnxruntime`.")


def languages(data: Path) -> None:
    table("Language", "Words a second", "× Arabic", "A paragraph", "Its variants")
    rates: dict[str, float] = {}
    with serving() as server, Client(server.address) as client:
        for lang in ("ar", "es", "sr"):
            texts, options = sentences(data, lang)[:6000], _ARABIC | {"lang": lang}
            words = sum(len(text.split()) for text in texts)
            rates[lang] = words / seconds(partial(_stream, client, texts, options))
            paragraphs = [" ".join(texts[i : i + 8]) for i in range(0, 400, 8)]
            calls = (partial(client.rewrite, **options), partial(client.variants, lang=lang))
            times = (f"{_median(call, paragraphs) * 1000:.1f} ms" for call in calls)
            row(lang, f"{rates[lang]:,.0f}", f"{rates[lang] / rates['ar']:.2f}", *times)
        print(f"\nThe server then has {server.megabytes():.0f} MB resident.")


if __name__ == "__main__":
    parts = {"interfaces": interfaces, "languages": languages}
    given = arguments(__doc__, list(parts))
    for part in given.only:
        parts[part](given.data)
