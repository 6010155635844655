"""Checks the command's arguments, trains, and exports."""

import ctypes
import sys
from pathlib import Path

import torch

from regender.admission import language_of
from regender.languages import LANGUAGES
from regender_client import InputError
from regender_training.tagger.config import DEFAULTS, Config
from regender_training.tagger.export import export
from regender_training.tagger.train import Run

CHECKPOINT = "checkpoint.pt"
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def _keep_freed_memory() -> None:
    """Or glibc hands large tensors back to the kernel, and each step faults them in again."""
    mallopt = getattr(ctypes.CDLL(None), "mallopt", None) if sys.platform == "linux" else None
    if mallopt:
        mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
        mallopt(_M_MMAP_MAX, 0)


def train_tagger(
    data: Path, out: Path, lang: str | None, path: Path | None, device: str | None
) -> None:
    config = Config.load(
        path or DEFAULTS / f"{language_of(lang or data.resolve().name, LANGUAGES)}.toml"
    )
    if lang and language_of(lang, LANGUAGES) != config.lang:
        raise InputError(f"{path} is a config for {config.lang}, not for {lang}")
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError("--device cuda: torch finds no CUDA device")
    if out.exists() and any(out.iterdir()) and not any(out.glob("checkpoint.*")):
        raise InputError(
            f"{out} is not empty and has no checkpoint to resume: choose another --out"
        )
    _keep_freed_memory()
    torch.set_flush_denormal(True)  # Sharp attention makes many, and a CPU is slow on them.
    run = Run(
        config, data, out / CHECKPOINT, device or ("cuda" if torch.cuda.is_available() else "cpu")
    )
    out.mkdir(parents=True, exist_ok=True)
    run.train()
    export(run, out)
    print(f"wrote {out}; {CHECKPOINT} there is only needed to resume", file=sys.stderr)
