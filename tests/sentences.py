"""Plain Arabic sentences, with what each becomes for a feminine speaker and addressee."""

from regender_client.v1 import regender_pb2 as pb

FEMININE = {"lang": "ar", "speaker": "f", "addressee": "f"}
HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
PAIRS = [
    (HE, SHE),
    ("هل أنت متأكد؟", "هل أنت متأكدة؟"),
    ("الطقس جميل اليوم.", "الطقس جميل اليوم."),
    ("أنا مشغول اليوم.", "أنا مشغولة اليوم."),
    ("أنت لطيف جدا.", "أنت لطيفة جدا."),
    ("أنا سعيد لأنك مستعد", "أنا سعيدة لأنك مستعدة"),
    ("أنا آسف.", "أنا آسفة."),
]
TEXTS, REWRITTEN = map(list, zip(*PAIRS, strict=True))


def numbered(number):
    """Returns a pair that no other number gives. The number is written in trailing whitespace."""
    mark = f"{number:b}".replace("0", " ").replace("1", "\t")
    return tuple(text + mark for text in PAIRS[number % len(PAIRS)])


def message(text=HE, **fields):
    return pb.Item(text=text, **{"lang": "ar", "speaker": pb.GENDER_FEMININE} | fields)
