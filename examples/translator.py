"""Regender behind a translator, in a chat between people whose genders are known.

    regender serve &
    python examples/translator.py [HOST:PORT]

To use a real translator, pass `fitted` any function from English and a language code to text.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from regender_client import Client, Item, RegenderError
from regender_client.types import Gender

Translator = Callable[[str, str], str]

# Like most translators, this one takes everyone for a man.
PHRASES = {
    ("I am very happy.", "ar"): "أنا سعيد جدا.",
    ("Are you sure?", "ar"): "هل أنت متأكد؟",
    ("I am tired.", "es"): "Estoy cansado.",
    ("I was tired.", "sr"): "Bio sam umoran.",
}


@dataclass
class Message:
    english: str
    lang: str  # The reader's language.
    sender: Gender
    reader: Gender


CHAT = [
    Message("I am very happy.", "ar", sender="f", reader="m"),
    Message("Are you sure?", "ar", sender="m", reader="f"),
    Message("Are you sure?", "ar", sender="f", reader="m"),
    Message("I am tired.", "es", sender="f", reader="f"),
    Message("I was tired.", "sr", sender="f", reader="m"),
]


def look_up(english: str, lang: str) -> str:
    return PHRASES[english, lang]


def fitted(client: Client, messages: Iterable[Message], translate: Translator) -> Iterator[str]:
    """Yields each message's translation, in order. One stream serves every conversation."""
    items = (
        Item(
            translate(each.english, each.lang),
            lang=each.lang,
            speaker=each.sender,
            addressee=each.reader,
            source=each.english,
        )
        for each in messages
    )
    for result in client.stream(items):
        if result.error:  # The text is then the translator's own, which is still worth sending.
            print(f"not rewritten: {result.error}", file=sys.stderr)
        yield result.text


def main(target: str = "127.0.0.1:50051") -> None:
    try:
        with Client(target, timeout=10) as client:
            for message, text in zip(CHAT, fitted(client, CHAT, look_up), strict=True):
                print(f"{message.sender} to {message.reader}\t{message.english}\t{text}")
    except RegenderError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:2])
