"""The model card."""

from regender.tagger.folder import FORMAT
from regender_training.tagger.train import Run


def model_card(run: Run) -> str:
    config = run.config
    files = "\n".join(
        f"| `{name}`{', labelled by the base' * (name in config.self_labelled)} "
        f"| {len(sentences):,} | {config.files.get(name, 0):g} | {config.polish.get(name, 0):g} |"
        for name, sentences in run.corpus.files.items()
    )
    return f"""# Regender tagger for {run.corpus.language.name}

Says, for each word, whose gender it shows and how it is spelled for the other gender. It knows
grammatical masculine and feminine only, and does not infer anyone's gender identity.

| | |
|---|---|
| Model format | {FORMAT} |
| Fine-tuned from | `{config.base_name}` |
| Size | {len(run.network.layers)} layers, {run.network.pieces.num_embeddings:,} word pieces, \
{len(run.vocabulary.scripts)} edit scripts, int8 |
| Training | {config.epochs} epochs, learning rate {config.learning_rate:g}, seed {config.seed} |
| Held-out words, label and form both right, before quantisation | {run.report()} \
({len(run.corpus.held_out):,} sentences) |

## Data

| File | Sentences trained on | Readings an epoch | In the polishing epoch |
|---|---|---|---|
{files}
{_teaching(run)}
{config.card.strip()}
"""


def _teaching(run: Run) -> str:
    if not run.taught:
        return ""
    config, teacher = run.config, run.config.of_teacher(0)
    files = ", ".join(f"`{name}` ({len(texts):,})" for name, texts in run.taught.files.items())
    return f"""
It also learned the mean answers of {config.teachers} teachers, fine-tuned from
`{teacher.base_name}` on those files. They answered on them, and on these sentences,
in both genders: {files}.
"""
