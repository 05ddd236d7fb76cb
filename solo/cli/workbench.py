"""`solo new`, `solo playtest` and `solo map`."""

import json
import os
import sys
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from solo.library.shell import shell_words
from solo.text import clean, counted, listed, slug

if TYPE_CHECKING:
    from solo.engine.state import Rig
    from solo.library.shows import Loaded
    from solo.workbench.playtest import Stuck

BOTS = ("detective", "sweeper", "rambler", "quitter", "random")
MOST_RUNS, MOST_JOBS, MOST_REPLAYS = 1_000_000, 61, 10

cut_option = click.option("--cut", metavar="NAME", help="One cut, by its name or its culprit.")


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--case", is_flag=True, help="A small whodunit, instead of a story.")
def new(path: Path, case: bool) -> None:
    """Write a short episode to start from."""
    from solo.workbench.starters import write_starter

    name = shell_words(write_starter(path, "case" if case else "story"))
    click.echo(f"Wrote {name}. Open it in a text editor, and then:")
    click.echo(f"  solo check {name}\n  solo play {name} --watch")


@click.command("map")
@click.argument("episode")
@cut_option
@click.option("--mermaid", is_flag=True, help="A Markdown diagram that GitHub draws.")
@click.option("--read", is_flag=True, help="One cut straight through, for proofreading.")
def map_(episode: str, cut: str | None, mermaid: bool, read: bool) -> None:
    """Draw an episode's scenes and its trail of clues. Spoils the case."""
    from solo.workbench.maps import drawn, in_mermaid
    from solo.workbench.readthrough import straight_through

    if mermaid and read:
        raise click.UsageError("Choose --mermaid or --read, not both.")
    loaded = load_episode(episode)
    cuts = loaded.show.script.cuts
    chosen = cuts[loaded.show.script.cut_named(cut) if cut else next(iter(cuts))]
    draw = in_mermaid if mermaid else straight_through if read else drawn
    click.echo("\n".join(draw(chosen, loaded.show.rulebook)))
    if cut is None and len(cuts) > 1:
        others = [f'"{each.cut}"' for each in cuts.values() if each is not chosen]
        click.echo(f'\nThis is the cut "{chosen.cut}". Try --cut {listed(others, "or")}.', err=True)


@click.command()
@click.argument("episode")
@click.option("--bot", type=click.Choice(BOTS, case_sensitive=False), default=BOTS[0])
@click.option("--hero", help="Default: the episode's own, or each ready-made hero in turn.")
@click.option("--runs", type=click.IntRange(1, MOST_RUNS), default=200, help="Default: 200.")
@click.option("--seed", type=click.IntRange(-(2**63), 2**63 - 1), default=1, metavar="N")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), help="Default: one for each core.")
@cut_option
@click.option("--fail-rolls", is_flag=True, help="The hero fails every roll that can fail.")
@click.option("--unseen", is_flag=True, help="List all the text never seen, however much.")
@click.option("--transcript", is_flag=True, help="Print the first game, and play no more.")
@click.option(
    "--saves",
    type=click.Path(path_type=Path, readable=False),
    metavar="FOLDER",
    help="Read people's saved games, and play none.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def playtest(
    episode: str,
    bot: str,
    hero: str | None,
    runs: int,
    seed: int,
    jobs: int | None,
    cut: str | None,
    fail_rolls: bool,
    unseen: bool,
    transcript: bool,
    saves: Path | None,
    as_json: bool,
) -> None:
    """Let bots play an episode, and chart what happened. Or learn from friends' saves."""
    if saves:
        _debrief(episode, saves, as_json)
        return
    from solo.workbench import playtest as testing
    from solo.workbench.charts import charts
    from solo.workbench.figures import figures

    loaded = load_episode(episode)
    rig: Rig = "fail" if fail_rolls else ""
    _warn_if_broken(loaded, episode)
    heroes = testing.heroes_for(loaded, hero)
    seeds = testing.seeds_for(loaded.show, seed, loaded.show.script.cut_named(cut) if cut else None)
    games = list(islice(map(testing.Run, cycle(heroes), seeds), 1 if transcript else runs))
    if transcript:
        _print_game(loaded, *games[0], bot, rig)
        return
    began, hidden = perf_counter(), not sys.stderr.isatty()
    bar: Any
    with click.progressbar(length=runs, label="Playing", file=sys.stderr, hidden=hidden) as bar:
        jobs = jobs or min(MOST_JOBS, os.cpu_count() or 1)
        totals = testing.playtest(loaded, games, bot, rig, jobs, bar.update)
    found = figures(loaded.show, totals) | {"seconds": round(perf_counter() - began, 3)}
    stuck = [
        {"hero": game.hero, "seed": game.seed, "line": game.line, "why": game.why}
        | {"replay": _replay(episode, hero, bot, rig, game, keep=index < MOST_REPLAYS)}
        for index, game in enumerate(totals.stuck)
    ]
    if as_json:
        click.echo(json.dumps(found | {"bot": bot, "seed": seed, "stuck_games": stuck}, indent=2))
        return
    luck = ", every roll failed" if fail_rolls else ""
    how = f"{counted(runs, 'game')} by {bot}{luck}, seed {seed}"
    click.secho(f"{loaded.show.script.title}: {how}", bold=True)
    for title, rows in charts(found, unseen):
        click.secho(f"\n{title}", bold=True)
        click.echo("\n".join(f"  {row}" for row in rows))
    if stuck:
        more = "; --json lists all" if len(stuck) > MOST_REPLAYS else ""
        click.secho(f"\nStuck: {counted(len(stuck), 'game')}{more}", bold=True, fg="red")
    for game in stuck[:MOST_REPLAYS]:
        click.echo(f"  line {game['line']}: {game['why']}\n    {game['replay']}")
    click.echo(f"{found['moves']:,} moves in {found['seconds']:.1f} s.", err=True)


def _debrief(episode: str, folder: Path, as_json: bool) -> None:
    from msgspec import to_builtins

    from solo.cli.debrief import print_debrief
    from solo.saves.debrief import debrief

    context = click.get_current_context()
    for option in context.command.params:
        given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if given and option.name not in ("episode", "saves", "as_json"):
            raise click.UsageError(f"{option.opts[0]} is for bots, and --saves plays none.")
    found = debrief(load_episode(episode), folder)
    if as_json:
        click.echo(json.dumps(to_builtins(found), indent=2))
    else:
        print_debrief(found)


def load_episode(episode: str) -> "Loaded":
    from solo.library.episodes import find_episode
    from solo.library.shows import load_show

    return load_show(find_episode(episode))


def _warn_if_broken(loaded: "Loaded", episode: str) -> None:
    from solo.library.episodes import find_episode
    from solo.workbench.check import errors_without_play

    if errors := errors_without_play(loaded, str(find_episode(episode))):
        said = (
            f"This episode has {counted(len(errors), 'error')}, so these games say little about "
            f'its balance. Run "solo check {shell_words(episode)}".\n{errors[0]}'
        )
        click.secho(clean(said), fg="red", err=True)


def _print_game(loaded: "Loaded", hero: Any, seed: int, bot: str, rig: "Rig") -> None:
    from solo.console.lines import story
    from solo.engine.events import public
    from solo.engine.game import Game
    from solo.workbench.games import play_out, player_for

    game = Game(loaded.show, hero, seed)
    played = play_out(game, player_for(game, bot), rig)
    click.echo(story(public(played.events)))
    if played.stuck:
        click.echo(f"\nStuck at line {game.episode.scenes[played.scene].line}. {played.stuck}")


def _replay(episode: str, hero: str | None, bot: str, rig: str, game: "Stuck", keep: bool) -> str:
    """A command that shows a stuck game again: at the table if it can be, or as a transcript."""
    from solo.library.files import own
    from solo.library.writing import write_text

    same = shell_words(episode, "--seed", game.seed, "--hero", hero or game.hero)
    if rig or not keep:
        return f"solo playtest {same} --bot {bot}{' --fail-rolls' if rig else ''} --transcript"
    path = own("stuck") / f"{slug(episode)[-60:]}-{bot}-{game.hero}-{game.seed}.txt"
    write_text(path, game.moves, replace=True)
    return f"solo play {same} --plain < {shell_words(path)}"
