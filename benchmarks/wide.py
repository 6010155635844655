"""Times every feature in each language through each interface, on three sizes of input.

The infill engine needs its models, by REGENDER_INFILL_LM and the like.
"""

import asyncio
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import grpc

from files import WRITERS, run_on
from harness import arguments, row, seconds, sentences, serving, table
from regender.engines import ENGINES, TAGGER
from regender.variation.stream import stream_variants
from regender_client import AsyncClient, Client, Item, wire
from regender_client.v1 import regender_pb2 as pb
from regender_client.v1.regender_pb2_grpc import RegenderServiceStub

_PARAGRAPH = 8  # Sentences.
_FILE = {TAGGER: 3000, "t5": 1000, "infill": 200}
_REPEATS, _COMMAND_REPEATS = 15, 3
_MESSAGE, _VARIANTS = 100, 32  # The items in a stream message, and in a call for variants.


@dataclass(frozen=True)
class Feature:
    command: str  # rewrite or variants
    lang: str
    engine: str = TAGGER

    def item(self, text: str) -> Item:
        return Item(text, self.lang, flip=self.command == "rewrite", engine=self.engine)

    @property
    def arguments(self) -> list[str]:
        flip = ["--flip"] * (self.command == "rewrite")
        return [self.command, "--lang", self.lang, "--engine", self.engine, *flip]


# Answers the texts as its user would: one by a unary call, and many in bulk. Returns the seconds.
Interface = Callable[[Feature, list[str]], float]


def _command(extension: str, feature: Feature, texts: list[str]) -> float:
    return run_on(extension, texts, *feature.arguments)[0]


def _client(client: Client, feature: Feature, texts: list[str]) -> float:
    items = [*map(feature.item, texts)]
    if len(items) == 1:
        return seconds(partial(getattr(client, feature.command), items[0]))
    if feature.command == "rewrite":
        return seconds(lambda: list(client.stream(items)))
    return seconds(lambda: list(stream_variants(client, items, {})))


def _async(loop: asyncio.Runner, client: AsyncClient, feature: Feature, texts: list[str]) -> float:
    items = [*map(feature.item, texts)]
    batches = (items[i : i + _VARIANTS] for i in range(0, len(items), _VARIANTS))

    async def call_each() -> None:
        for batch in batches:
            await client.batch_variants(batch)

    async def answer() -> None:
        if len(items) == 1:
            await getattr(client, feature.command)(items[0])
        elif feature.command == "rewrite":
            async for _ in client.stream(items):
                pass
        else:
            await asyncio.gather(call_each(), call_each())

    return seconds(lambda: loop.run(answer()))


def _raw(stub: RegenderServiceStub, feature: Feature, texts: list[str]) -> float:
    items = [wire.write_item(feature.item(text)) for text in texts]

    if feature.command == "variants":
        starts = range(0, len(items), _VARIANTS)
        asked = (pb.VariantsBatchRequest(items=items[i : i + _VARIANTS]) for i in starts)
        with ThreadPoolExecutor(2) as pool:
            return seconds(lambda: list(pool.map(stub.VariantsBatch, asked)))
    if len(items) == 1:
        return seconds(partial(stub.Rewrite, pb.RewriteRequest(item=items[0])))
    parts = (items[i : i + _MESSAGE] for i in range(0, len(items), _MESSAGE))
    return seconds(
        lambda: list(stub.RewriteStream(pb.RewriteStreamRequest(items=p) for p in parts))
    )


def _cell(interface: Interface, feature: Feature, texts: Iterator[str], is_command: bool) -> str:
    """One sentence and one paragraph in milliseconds, and a file in sentences a second."""
    repeats = _REPEATS if not is_command else _COMMAND_REPEATS if feature.engine == TAGGER else 1

    def median(size: int) -> float:
        each = (interface(feature, [" ".join(islice(texts, size))]) for _ in range(repeats))
        return 1000 * statistics.median(each)

    count = _FILE[feature.engine]
    one, paragraph = median(1), median(_PARAGRAPH)
    rate = count / interface(feature, [*islice(texts, count)])
    return f"{one:,.{int(one < 100)}f} / {paragraph:,.0f} / {rate:,.0f}"


def _interfaces(data: Path, features: list[Feature]) -> None:
    with ExitStack() as stack:
        address = stack.enter_context(serving()).address
        on_triton = stack.enter_context(serving("--triton", "local")).address
        loop, asynchronous = stack.enter_context(asyncio.Runner()), AsyncClient(address)
        stack.callback(lambda: loop.run(asynchronous.close()))
        channel = stack.enter_context(grpc.insecure_channel(address))
        interfaces: dict[str, Interface] = {
            "Command": partial(_command, "txt"),
            "`Client`": partial(_client, stack.enter_context(Client(address))),
            "`AsyncClient`": partial(_async, loop, asynchronous),
            "Raw gRPC": partial(_raw, RegenderServiceStub(channel)),  # type: ignore[no-untyped-call]
            "`Client` and Triton": partial(_client, stack.enter_context(Client(on_triton))),
        }
        table("Feature", "Language", *interfaces)
        for feature in features:
            cells = []
            for name, interface in interfaces.items():
                if name != "Command":
                    interface(feature, sentences(data, feature.lang)[-1:])  # Loads the model.
                texts = cycle(sentences(data, feature.lang))
                cells.append(_cell(interface, feature, texts, name == "Command"))
            title = feature.command if feature.engine == TAGGER else f"`{feature.engine}`"
            row(title, feature.lang, *cells)


def tagger(data: Path) -> None:
    commands = ("rewrite", "variants")
    _interfaces(data, [Feature(name, lang) for name in commands for lang in ENGINES[TAGGER]])


def engines(data: Path) -> None:
    others = [name for name in ENGINES if name != TAGGER]
    _interfaces(data, [Feature("rewrite", lang, name) for name in others for lang in ENGINES[name]])


def formats(data: Path) -> None:
    """Only the command reads files."""
    table("Format", *ENGINES[TAGGER])
    for extension in WRITERS:
        command = partial(_command, extension)
        cells = (
            _cell(command, Feature("rewrite", lang), cycle(sentences(data, lang)), True)
            for lang in ENGINES[TAGGER]
        )
        row(extension, *cells)


if __name__ == "__main__":
    parts = {"tagger": tagger, "engines": engines, "formats": formats}
    given = arguments(__doc__, list(parts))
    for part in given.only:
        parts[part](given.data)
