"""Times each interface and each language, beside a BERT-base tagger on the same cores."""

import asyncio
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from harness import COMMAND, Server, arguments, row, seconds, sentences, serving, table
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


def _measure(backend: Client | Rewriter, texts: list[str], options: Options = _ARABIC) -> Figures:
    """No sentence is sent twice."""
    warm, lone, bulk = texts[:_WARM_UP], texts[_WARM_UP:][:_LONE], texts[_WARM_UP + _LONE :]
    _stream(backend, warm, options)
    latency = _median(partial(backend.rewrite, **options), lone)
    return len(bulk) / seconds(partial(_stream, backend, bulk, options)), latency


def _grpc(texts: list[str], *flags: str, options: Options = _ARABIC) -> Figures:
    with serving(*flags) as server, Client(server.address) as client:
        return _measure(client, texts, options)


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


def _cpu_outside_the_model(texts: list[str]) -> float:
    """Returns the seconds a sentence of all the server's threads, less those in ONNX Runtime."""
    command = [sys.executable, str(Path(__file__).with_name("metered.py"))]

    def outside(server: Server) -> float:
        with build_opener(ProxyHandler({})).open(f"http://{server.metrics}/metrics") as page:
            found = re.search(r"^cpu_outside_model (.+)", page.read().decode(), re.MULTILINE)
        assert found
        return float(found[1])

    with (
        serving("--metrics-port", "0", command=command) as server,
        Client(server.address) as client,
    ):
        _stream(client, texts[:_WARM_UP], _ARABIC)
        before = outside(server)
        _stream(client, texts[_WARM_UP:], _ARABIC)
        return (outside(server) - before) / len(texts[_WARM_UP:])


def interfaces(data: Path) -> None:
    from baseline import Baseline, Int8Baseline

    texts = sentences(data, "ar")
    baseline: Baseline = Baseline()
    started = time.process_time()
    rate = baseline.rate(texts[:_BASELINE])
    base_cpu = (time.process_time() - started) / _BASELINE
    base = rate, baseline.latency(texts[_WARM_UP:][:_LONE])
    baseline = Int8Baseline()
    int8 = baseline.rate(texts[:_BASELINE]), baseline.latency(texts[_WARM_UP:][:_LONE])
    del baseline
    paths: dict[str, Callable[[], Figures]] = {
        "BERT-base, fp32 in torch": lambda: base,
        "BERT-base, int8 in ONNX Runtime": lambda: int8,
        "gRPC, `Client`": partial(_grpc, texts),
        "gRPC, `AsyncClient`": partial(_grpc_async, texts),
        "gRPC and Triton": partial(_grpc, texts, "--triton", "local"),
        "gRPC, `t5`": partial(_grpc, texts, options=_ARABIC | {"engine": "t5"}),
        "`Rewriter`, in process": partial(_in_process, texts),
        "`regender rewrite`, from process start": partial(_command, texts),
    }
    ratios = ("× fp32", "× int8")
    table("Path", "Sentences a second", *ratios, "One sentence, median", *ratios)
    for name, measure in paths.items():
        rate, latency = measure()
        speed = (f"{rate:,.0f}", *(f"{rate / each[0]:.1f}" for each in (base, int8)))
        wait = (f"{latency * 1000:,.1f} ms", *(f"{latency / each[1]:.2f}" for each in (base, int8)))
        row(name, *speed, *wait)
    bare = _median(partial(_run, [sys.executable, "-c", "import onnxruntime"]), [""] * 9)
    print(f"\nThe command on one sentence takes {latency / bare:.1f} × `import onnxruntime`.")
    outside = _cpu_outside_the_model(texts)
    print(f"Outside its model, the server takes {outside * 1e6:.0f} µs of CPU a sentence: ", end="")
    print(f"{outside / base_cpu:.2%} of the fp32 pass's {base_cpu * 1000:.1f} ms.")


def languages(data: Path) -> None:
    table("Language", "Words a second", "× Arabic")
    rates: dict[str, float] = {}
    with serving() as server, Client(server.address) as client:
        for lang in ("ar", "es", "sr"):
            texts, options = sentences(data, lang)[:6000], _ARABIC | {"lang": lang}
            words = sum(len(text.split()) for text in texts)
            rates[lang] = words / seconds(partial(_stream, client, texts, options))
            row(lang, f"{rates[lang]:,.0f}", f"{rates[lang] / rates['ar']:.2f}")
        print(f"\nThe server then has {server.megabytes():.0f} MB resident.")


if __name__ == "__main__":
    parts = {"interfaces": interfaces, "languages": languages}
    given = arguments(__doc__, list(parts))
    for part in given.only:
        parts[part](given.data)
