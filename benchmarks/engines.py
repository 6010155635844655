"""Times each optional engine through gRPC, beside its method written plainly on `transformers`.

The infill engine needs its models, by REGENDER_INFILL_LM and the like.
"""

from collections.abc import Callable
from pathlib import Path

import torch

from harness import arguments, row, seconds, sentences, serving, table
from plain_infill import plain_infill
from plain_t5 import PlainT5
from regender.cpus import usable_cpus
from regender.engine import EngineSettings
from regender.evaluation.sets import TARGETS
from regender.t5.folder import SHIPPED
from regender_client import Client, Item, Result

_WARM_UP = 16
_PAPER = "ccer+"  # The last preset that both languages have.


def _compare(name: str, items: list[Item], plain: Callable[[list[Item]], object], few: int) -> None:
    """The plain method is slow, so both are timed on `few` items."""
    warm, timed = items[:_WARM_UP], items[_WARM_UP:][:few]
    plain(warm)
    theirs = few / seconds(lambda: plain(timed))
    with serving() as server, Client(server.address, timeout=600) as client:
        client.batch(warm)
        results: list[Result] = []
        ours = few / seconds(lambda: results.extend(client.stream(timed)))
        failed = sum(bool(each.error) for each in results)
        rates = (f"{ours:,.1f}", f"{theirs:,.1f}", f"{ours / theirs:.1f}")
        row(
            name,
            str(items[0].lang),
            *rates,
            f"{server.megabytes():,.0f} MB",
            f"{failed} of {few:,}",
        )


def t5(data: Path, settings: EngineSettings) -> None:
    model = PlainT5(settings.t5_dir or SHIPPED)
    targets = list(TARGETS.values())

    def plain(items: list[Item]) -> None:
        model.rewrite([(each.text, f"{each.speaker}{each.addressee}".upper()) for each in items])

    for engine in ("t5", "t5:unfiltered"):
        texts = enumerate(sentences(data, "ar"))
        items = [Item(text, "ar", *targets[i % 4], engine=engine) for i, text in texts]
        _compare(f"`{engine}`", items, plain, 4000)


def infill(data: Path, settings: EngineSettings) -> None:
    for lang in ("es", "sr"):
        flip = plain_infill(lang, settings, _PAPER)
        for engine in ("infill", f"infill:{_PAPER}"):
            items = [Item(text, lang, flip=True, engine=engine) for text in sentences(data, lang)]
            _compare(f"`{engine}`", items, lambda part: [flip(each.text) for each in part], 150)  # noqa: B023


if __name__ == "__main__":
    parts = {"t5": t5, "infill": infill}
    given = arguments(__doc__, list(parts))
    torch.set_num_threads(usable_cpus())
    table("Engine", "Language", "Sentences a second", "Plainly", "Ratio", "Resident", "Failed")
    for part in given.only:
        parts[part](given.data, EngineSettings.from_environment())
