"""`solo pack`."""

from pathlib import Path

import click

from solo.cli.saves import may_replace
from solo.cli.workbench import cut_option, load_episode
from solo.engine.game import Game
from solo.library.files import file_stem, is_file
from solo.library.writing import write_text
from solo.problems import SoloError
from solo.text import clean, listed


@click.command()
@click.argument("episode")
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Default: EPISODE-pack.html.")
@cut_option
@click.option("--hero", help="Whose sheet and odds to print. Default: the episode's own.")
@click.option(
    "--seed",
    type=click.IntRange(-(2**63), 2**63 - 1),
    default=1,
    metavar="N",
    help="Settles the cards' numbers, and all that is rolled on tables.",
)
@click.option("--force", "-f", is_flag=True, help="Replace the file if it is already there.")
def pack(
    episode: str, output: Path | None, cut: str | None, hero: str | None, seed: int, force: bool
) -> None:
    """Write an episode as pages to print and run at a table. Spoils the case."""
    from solo.pack.page import pack_of

    loaded = load_episode(episode)
    cuts = loaded.show.script.cuts
    cut = loaded.show.script.cut_named(cut) if cut else next(iter(cuts))
    game = Game(loaded.show, loaded.cast(hero), seed, cut)
    page = pack_of(game, loaded.file)
    if str(output) == "-":
        click.echo(page, nl=False)
        return
    # A browser may print the file's name on every page, so it never has the cut's in it.
    path = output or Path(f"{file_stem(Path(loaded.file).stem) or 'episode'}-pack.html")
    there = is_file(str(path))
    if there and path.samefile(loaded.file):
        raise SoloError(f"{path} is the episode itself. Write the pack to another file.")
    write_text(path, page, replace=there and may_replace(path, force))
    click.echo(clean(f"Wrote {path}. Open it in a browser, and print it."))
    if cut is None and len(cuts) > 1:
        others = [f'"{each.cut}"' for each in cuts.values() if each is not game.episode]
        click.echo(f'This is the cut "{game.episode.cut}". Try --cut {listed(others, "or")}.')
