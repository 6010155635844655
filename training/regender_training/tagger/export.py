"""Writes a trained tagger as a model folder."""

import json
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn

from regender.tagger import folder, scripts
from regender_training.tagger import batches
from regender_training.tagger.card import model_card
from regender_training.tagger.examples import make_examples
from regender_training.tagger.graph import Ranges, build_graph
from regender_training.tagger.train import Run

_CALIBRATION_BATCHES, _CALIBRATION_PIECES = 16, 1024
_FORM_EPOCHS = 4  # By then every file has been read in both genders.
_REGULAR_SCRIPTS = 8  # Words that only the commonest scripts respell need no table.


@torch.no_grad()
def _calibrate(run: Run) -> Ranges:
    """Takes each layer's range as the mean of its batches' extremes."""
    seen: dict[str, list[Tensor]] = defaultdict(list)

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[name].append(torch.stack(inputs[0].aminmax()))

    hooks = [
        module.register_forward_pre_hook(partial(note, name))
        for name, module in run.network.named_modules()
        if isinstance(module, nn.Linear)
    ]
    run.network.eval()
    lessons = run.lessons(make_examples(run.corpus, 0), _CALIBRATION_PIECES)
    for lesson in lessons[:_CALIBRATION_BATCHES]:
        run.network(batches.inputs(lesson))
    for hook in hooks:
        hook.remove()
    means = {name: torch.stack(each).mean(0).tolist() for name, each in seen.items()}
    return {name: (min(low, 0.0), max(high, 1e-3)) for name, (low, high) in means.items()}


def _seen_forms(run: Run) -> dict[str, dict[str, list[str]]]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    config, inventory = run.config, run.vocabulary.scripts
    for epoch in {*range(min(config.epochs, _FORM_EPOCHS)), config.all_epochs - 1}:
        examples = make_examples(run.corpus, epoch)
        for target in (target for example in examples for target in example.targets or ()):
            if target.respelling and len(set(target.respelling)) == 2:
                word, form = target.respelling
                counts["fm"[target.labels[0] % 2], word][form] += 1
    table = run.vocabulary.forms or {"m": {}, "f": {}}
    for (gender, word), forms in sorted(counts.items()):
        usual = [form for form, count in forms.most_common() if count * 10 > forms.total()]
        regular = {scripts.apply(word, script) for script in inventory[:_REGULAR_SCRIPTS]}
        if not regular.issuperset(usual):
            table[gender][word] = usual
    return table


def export(run: Run, out: Path) -> None:
    graph = build_graph(run.network, _calibrate(run))
    manifest = {
        "format": folder.FORMAT,
        "lang": run.config.lang,
        "hash": folder.content_hash(graph, run.vocabulary.pieces),
        "threshold": run.config.threshold,
        "scripts": run.vocabulary.scripts,
    }
    files = {
        folder.GRAPH: graph,
        folder.PIECES: run.vocabulary.pieces,
        folder.FORMS: _json(_seen_forms(run)),
        "README.md": model_card(run).encode(),
        folder.MANIFEST: _json(manifest),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (out / name).write_bytes(content)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
