"""Checks the command's arguments, trains, and exports."""

import sys
from copy import deepcopy
from pathlib import Path

from regender.admission import language_of
from regender.languages import LANGUAGES
from regender_client import InputError
from regender_training.loop import prepare
from regender_training.tagger.adapt import Adaptation
from regender_training.tagger.config import DEFAULTS, Config
from regender_training.tagger.corpus import Corpus
from regender_training.tagger.export import export
from regender_training.tagger.network import Network
from regender_training.tagger.taught import Taught
from regender_training.tagger.train import Run
from regender_training.tagger.vocabulary import Vocabulary, choose_vocabulary


def train_tagger(
    data: Path, out: Path, lang: str | None, path: Path | None, device: str | None, distil: bool
) -> None:
    config = Config.load(
        path or DEFAULTS / f"{language_of(lang or data.resolve().name, LANGUAGES)}.toml", distil
    )
    if lang and language_of(lang, LANGUAGES) != config.lang:
        raise InputError(f"{path} is a config for {config.lang}, not for {lang}")
    device = prepare(out, device)
    corpus = Corpus(config, data)
    vocabulary = choose_vocabulary(config, corpus)
    taught = Taught(config, corpus, data, out) if config.teachers else None
    teachers = _teachers(config, corpus, taught, vocabulary, out, device) if taught else []
    run = Run(config, corpus, vocabulary, out / "checkpoint.pt", device, None, teachers, taught)
    run.train()
    if config.base_share:
        run.blend_with_base()
    export(run, out)
    print(f"wrote {out}; its checkpoint files are only needed to resume", file=sys.stderr)


def _teachers(
    config: Config, corpus: Corpus, taught: Taught, vocabulary: Vocabulary, out: Path, device: str
) -> list[Network]:
    checkpoint = out / "checkpoint-adapted.pt"
    adaptation = Adaptation(config.of_teacher(0), corpus, taught, vocabulary, checkpoint, device)
    adaptation.train("adaptation, ")
    teachers = [deepcopy(adaptation.network) for _ in range(config.teachers)]
    for number, network in enumerate(teachers, 1):
        own, checkpoint = config.of_teacher(number), out / f"checkpoint-teacher-{number}.pt"
        run = Run(own, corpus.read_as(own), vocabulary, checkpoint, device, network)
        run.train(f"teacher {number}, ")
    return teachers
