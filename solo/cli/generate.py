"""`solo generate`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from solo.library.files import is_file
from solo.library.shell import shell_words
from solo.library.writing import write_text

card_option = click.option(
    "--card", "cards", metavar="NAME", multiple=True, help="A card that the case must have."
)


def seed_option(what: str) -> Callable[[Any], Any]:
    return click.option("--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help=what)


@click.command()
@seed_option("The case to deal. Default: one of cards that you have not seen.")
@card_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write it here, instead of printing it.",
)
@click.option("--force", is_flag=True, help="Replace the file if it is there.")
def generate(seed: int | None, cards: tuple[str, ...], output: Path | None, force: bool) -> None:
    """Deal a new case as an episode file to edit. Spoils the case."""
    from solo.cli.saves import may_replace
    from solo.generator import cases

    dealt = cases.generate(seed, cards)
    for problem in dealt.loaded.oracle_problems:
        click.echo(str(problem), err=True)
    if output:
        there = is_file(str(output))
        write_text(output, dealt.loaded.sources.text, replace=there and may_replace(output, force))
        name = shell_words(output)
        click.echo(
            f'Wrote "{dealt.loaded.show.script.title}" to {name}. Edit it as you like, and then:'
        )
        click.echo(f"  solo check {name}\n  solo play {name}")
    else:
        click.echo(dealt.loaded.sources.text, nl=False)
    dealt.remember()
