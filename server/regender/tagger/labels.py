"""The layout of the tagger's output, shared by training, the model tier and the front."""

import struct

import numpy as np

# Label 0 is "marks nobody". The others are a role and the gender that the word has now.
ROLES = ("speaker", "addressee", "person", "fixed_person", "we", "you_plural", "thing")
LABELS = 1 + 2 * len(ROLES)

MARKS = 2  # A word can depend on two referents.
POINTER_SIZE = 48
REACH = 10  # The pointer has a score for each distance up to this many words.
BEST_SCRIPTS = 6

# What the model tier returns for each word that may mark someone.
PROPOSAL = np.dtype(
    [
        ("word", "<u2"),  # Counted from 1.
        ("mention", "<u2"),  # The word that first mentions the referent, or 0.
        ("role", "u1"),  # The likeliest. "fixed_person" counts as "person".
        ("feminine", "u1"),
        ("marked", "<f4"),  # The probability of any role.
        ("confidence", "<f4"),  # The probability of this role.
        ("fixed", "<f4"),  # The share of "person" that is "fixed_person".
        ("scripts", "<u2", BEST_SCRIPTS),  # The likeliest first.
        ("script_scores", "<f4", BEST_SCRIPTS),
    ]
)
PROPOSAL_ROW = struct.Struct(f"<HHBBfff{BEST_SCRIPTS}H{BEST_SCRIPTS}f")


def label(role: str, gender: str) -> int:
    return 1 + 2 * ROLES.index(role) + (gender == "f")


def mark_columns(scripts: int) -> list[int]:
    """Returns the widths of one mark's outputs: labels, scripts, pointer query, distances.

    A word's output is its pointer key and then these columns for each mark.
    """
    return [LABELS, scripts, POINTER_SIZE, 2 * REACH + 1]
