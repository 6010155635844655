"""`regender variants`."""

import click


@click.command()
def variants() -> None:
    """Spells each text out for every combination of genders."""
