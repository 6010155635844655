"""The options that say how to read a CSV or TSV file."""

from typing import Any

import click

from regender.cli.options import option, together

_FIELDS = {
    "speaker": 'the gender of "I"',
    "addressee": 'the gender of "you"',
    "others": "the gender of everyone else",
    "lang": "the language",
    "source": "the English original",
}


def _delimiter(_: object, __: object, value: str | None) -> str | None:
    if value in ("tab", "\\t"):
        return "\t"
    if value is not None and (len(value) != 1 or value.isalnum() or value in '" \r\n'):
        raise click.BadParameter('write one punctuation mark, or "tab"')
    return value


column_options = together(
    option(
        "--column",
        metavar="NAME|N",
        help="CSV, TSV: the column of texts, by name or by number from 1.  [default: text]",
    ),
    *(
        option(f"--{field}-column", metavar="NAME|N", help=f"CSV, TSV: the column with {what}.")
        for field, what in _FIELDS.items()
    ),
    option("--delimiter", callback=_delimiter, help="CSV: the delimiter.  [default: the header's]"),
)


def chosen_columns(flags: dict[str, Any]) -> dict[str, str]:
    """Takes the values of `column_options`, and returns the `columns` of a `Table`."""
    given = {field: flags[f"{field}_column"] for field in _FIELDS}
    return {"text": flags["column"] or "text"} | {k: v for k, v in given.items() if v}
