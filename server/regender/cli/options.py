"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from regender.admission import Limits
from regender.engine import EngineSettings
from regender_client import InputError
from regender_client.types import GENDERS, Options

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
POSITIVE = click.IntRange(1)
_LATER = click.Path(path_type=Path)  # Opened on first use: its absence must not stop the tagger.


def option(flag: str, *names: str, **settings: Any) -> Decorator:
    variable = "REGENDER_" + flag.split("/")[0].removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_default=True, **settings)


def together(*decorators: Decorator) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _referents(_: object, __: object, values: tuple[str, ...]) -> dict[str, str] | None:
    pairs = [value.rpartition("=") for value in values]
    if not all(key and gender in GENDERS for key, _, gender in pairs):
        raise click.BadParameter("write an id or a word, then =f or =m")
    return {key: gender for key, _, gender in pairs} or None


_GENDER = click.Choice(GENDERS, case_sensitive=False)
engine = option("--engine", help="tagger, infill or t5, then any :preset.  [default: tagger]")
reading = together(
    option("--lang", help="The language: es, sr or ar, or a tag such as es-419."),
    option("--source", help="The English original, as a hint."),
    option("--context", help="The text that came before, as a hint."),
    option("--markup", type=click.Choice(["html"]), help="Read the text as HTML."),
    engine,
)
genders = together(
    option("--speaker", type=_GENDER, help='The gender of "I".'),
    option("--addressee", type=_GENDER, help='The gender of "you".'),
    option("--others", type=_GENDER, help="The gender of everyone else."),
    option(
        "--referent",
        "referents",
        multiple=True,
        callback=_referents,
        metavar="ID|WORD=f|m",
        help="The gender of one referent. Repeatable.",
    ),
    option("--flip", is_flag=True, default=None, help="Give everyone the opposite gender."),
)
output = option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write here, atomically.  [default: standard output]",
)
models = together(
    option(
        "--model",
        "models",
        type=FOLDER,
        multiple=True,
        help="A model folder that replaces the shipped one for its language. Repeatable.",
    ),
    option("--threads", type=POSITIVE, help="Model threads.  [default: the CPU limit]"),
    option(
        "--max-text-length",
        type=POSITIVE,
        default=Limits.text_length,
        help="The most code points in a text.",
    ),
    option(
        "--max-variants",
        type=POSITIVE,
        default=Limits.variants,
        help="The most variants spelled out.",
    ),
    option(
        "--infill-lm", help="The masked LM of infill, by name or folder.  [default: the paper's]"
    ),
    option("--stanza-dir", type=_LATER, help="Its Spanish tagger.  [default: the official one]"),
    option("--classla-dir", type=_LATER, help="Its Serbian tagger.  [default: the official one]"),
    option(
        "--languagetool-url", help="A LanguageTool server, which gets the text of some presets."
    ),
    option("--languagetool-key-file", type=FILE, help="A file with its user name and API key."),
    option("--t5-dir", type=_LATER, help="A folder from `train t5`.  [default: the shipped one]"),
)


def security(prefix: str, peer: str) -> Callable[[Command], Command]:
    return together(
        option(
            f"--{prefix}tls/--no-{prefix}tls",
            default=None,
            help=f"Reach {peer} over TLS.  [default: if a certificate is given]",
        ),
        option(
            f"--{prefix}ca-file",
            type=FILE,
            help=f"The authority that signed the certificate of {peer}.",
        ),
        option(f"--{prefix}cert-file", type=FILE, help=f"A client certificate to show {peer}."),
        option(f"--{prefix}key-file", type=FILE, help="Its key."),
        option(
            f"--{prefix}token-file", type=FILE, help=f"A file with the bearer token for {peer}."
        ),
    )


SECURITY = ("tls", "ca_file", "cert_file", "key_file", "token_file")
backend = together(
    models,
    option("--server", metavar="HOST:PORT", help="Use a running server instead of this process."),
    option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        default=60.0,
        help="Seconds to wait for the server's next answer.",
    ),
    security("", "the server"),
)


def item_options(flags: dict[str, Any]) -> Options:
    return cast(Options, {k: flags[k] for k in Options.__annotations__ if flags.get(k) is not None})


def engine_settings(flags: dict[str, Any]) -> EngineSettings:
    return EngineSettings(**{each.name: flags[each.name] for each in fields(EngineSettings)})


def open_backend(flags: dict[str, Any]) -> "Client | Rewriter":
    """Takes the values of the `backend` options."""
    if not flags["server"]:
        from regender.local import Rewriter

        limits = Limits(flags["max_text_length"], variants=flags["max_variants"])
        return Rewriter(
            flags["models"], threads=flags["threads"], limits=limits, engines=engine_settings(flags)
        )
    if flags["models"]:
        raise InputError("--model cannot be combined with --server: give it to `regender serve`")
    from regender_client import Client

    client = Client(flags["server"], timeout=flags["timeout"], **{k: flags[k] for k in SECURITY})
    client.info()  # A wrong address fails here at once. A stream would wait for it.
    return client
