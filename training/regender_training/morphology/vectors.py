"""Word vectors from plain text: what stands around a word tells its part of speech."""

from collections import Counter
from pathlib import Path

import torch

_WIDTH = 64
_FREQUENT = 500  # A rarer neighbour counts by its last two letters.
_OFFSETS = (-2, -1, 1, 2)


def learn(sentences: list[list[str]]) -> tuple[list[str], torch.Tensor]:
    """Factorises the positive mutual information of words and their neighbours."""
    stream = [word.lower() for sentence in sentences for word in ("", *sentence)]
    words = [word for word, _ in Counter(stream).most_common()]
    index = {word: i for i, word in enumerate(words)}
    classes: dict[str, int] = {}
    names = (word if i < _FREQUENT else "-" + word[-2:] for i, word in enumerate(words))
    neighbour = torch.tensor([classes.setdefault(name, len(classes)) for name in names])

    ids = torch.tensor([index[word] for word in stream])
    rows = ids.repeat(len(_OFFSETS))
    columns = torch.cat(
        [neighbour[ids.roll(by)] + i * len(classes) for i, by in enumerate(_OFFSETS)]
    )
    matrix = torch.sparse_coo_tensor(
        torch.stack([rows, columns]), torch.ones(len(rows)), check_invariants=True
    ).coalesce()
    row, column = matrix.indices()
    smoothed = columns.bincount() ** 0.75
    expected = rows.bincount()[row] * smoothed[column] / smoothed.sum()
    matrix.values().div_(expected).log_().clamp_(min=0)

    torch.manual_seed(0)
    left, sizes, _ = torch.svd_lowrank(matrix, min(_WIDTH, *matrix.shape), niter=4)
    vectors = torch.nn.functional.normalize(left * sizes.sqrt()) * 4
    kept = [i for i, word in enumerate(words) if word]
    return [words[i] for i in kept], vectors[kept]


def write(words: list[str], vectors: torch.Tensor, path: Path) -> None:
    """Writes the text format of word2vec."""
    with path.open("w", encoding="utf-8") as file:
        print(*vectors.shape, file=file)
        for word, vector in zip(words, vectors.tolist(), strict=True):
            print(word, *(f"{value:.3f}" for value in vector), file=file)
