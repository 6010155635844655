"""The figures that the two papers publish."""

# Table 1 of Alrowili and Vijay-Shanker (2022), on APGC v2.1's dev set: P, R, F0.5 and BLEU.
APGC = {
    "Multi-step (Alhafni et al.)": (88.8, 86.8, 88.3, 98.1),
    "mT5 base": (71.6, 82.0, 73.4, 97.5),
    "AraT5 base": (72.8, 83.6, 74.7, 97.7),
    "ArabicT5 base": (72.1, 85.5, 74.4, 97.7),
    "ArabicT5 xlarge": (73.0, 87.1, 75.4, 98.0),
}

# Table 2 of Jain et al. (2022), on "Spanish 1" and "Serbian": word accuracy on all the sentences,
# on those that change, and on the others.
INFILLING = {
    "es": {
        "infill:baseline": (84.0, 74.3, 96.0),
        "infill:pos": (88.9, 84.0, 94.8),
        "infill:acer": (88.1, 85.6, 91.0),
        "infill:ocer": (88.2, 85.7, 91.2),
        "infill:ccer": (88.3, 85.8, 91.3),
        "infill:ccer+": (90.2, 88.6, 92.3),
        "infill:ccer+lo-la": (92.7, 93.2, 92.1),
        "infill:ccer+lo-la+languagetool": (94.8, 93.3, 96.5),
        "infill:ccer+lo-la+pos": (94.6, 94.2, 95.1),
    },
    "sr": {
        "infill:baseline": (84.5, 81.5, 99.5),
        "infill:ccer+": (80.7, 78.6, 91.5),
        "infill:ccer+pos": (83.2, 80.0, 99.3),
        "infill:ccer+pos-pronouns": (84.2, 81.8, 96.3),
    },
}
