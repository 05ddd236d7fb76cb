"""`solo play`, `solo resume` and `solo replay`."""

from pathlib import Path

import click

from solo.cli import on_screen
from solo.cli.generate import card_option, seed_option
from solo.commands.controller import Controller
from solo.console.lines import story
from solo.console.play import play_json, play_plain
from solo.library.episodes import find_episode
from solo.library.settings import Settings
from solo.library.shows import load_show
from solo.problems import SoloError
from solo.saves.shelf import find_save
from solo.saves.tape import Tape
from solo.session.new_cases import deal
from solo.session.series import cast_for
from solo.session.session import Session

_plain = click.option("--plain", is_flag=True, help="Plain lines, with no screen.")
_json = click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
_own_dice = click.option(
    "--own-dice/--no-own-dice",
    default=None,
    help="Roll real dice for the hero, and type the faces.",
)


@click.command()
@click.argument("episode", required=False)
@click.option("--generate", is_flag=True, help="Deal a new case, in place of an episode.")
@card_option
@click.option("--hero", help="A hero's id, name or file. Default: the episode's own.")
@click.option("--series", metavar="NAME", help="Play it as part of this series, new or old.")
@seed_option("Fix the dice, the cut and any cards that are dealt.")
@_own_dice
@_plain
@_json
@click.option("--watch", is_flag=True, help="For GMs: reload on every edit, and keep no save.")
def play(
    episode: str | None,
    generate: bool,
    cards: tuple[str, ...],
    hero: str | None,
    series: str | None,
    seed: int | None,
    own_dice: bool | None,
    plain: bool,
    as_json: bool,
    watch: bool,
) -> None:
    """Play an episode, by id or path, or a newly dealt case."""
    _one_front_end(plain, as_json)
    if generate == (episode is not None):
        raise click.UsageError("Name an episode, or use --generate for a new case, but not both.")
    if generate and watch:
        raise click.UsageError('To watch a generated case, write it with "solo generate -o FILE".')
    if series is not None and watch:
        raise click.UsageError("A watched game keeps no save, so it cannot be part of a series.")
    if own_dice and watch:
        raise click.UsageError('A watched game replays its rolls, so use "/force", not --own-dice.')
    if cards and not generate:
        raise click.UsageError("--card goes with --generate.")
    dealt = deal(seed, cards, series) if generate else None
    loaded = dealt.loaded if dealt else load_show(find_episode(episode or ""))
    for problem in loaded.oracle_problems:
        click.echo(str(problem), err=True)
    if watch:
        from solo.commands.watch import WatchController

        _run(WatchController(Path(loaded.file), loaded, hero, seed), plain, as_json)
        return
    session = Session.begin(
        loaded, cast_for(loaded, hero, series), seed, series=series, own_dice=own_dice
    )
    if dealt:
        dealt.remember()
    _run(Controller(session), plain, as_json)


@click.command()
@click.argument("save", required=False)
@click.option(
    "--from",
    "move",
    type=click.IntRange(0),
    metavar="MOVE",
    help="Take over from that move, as a new save.",
)
@_own_dice
@_plain
@_json
def resume(
    save: str | None, move: int | None, own_dice: bool | None, plain: bool, as_json: bool
) -> None:
    """Go on with a saved game. Default: the latest unfinished one."""
    _one_front_end(plain, as_json)
    path = find_save(save)
    session = Session.resume(path) if move is None else Session.take_over(path, move)
    if own_dice is not None:
        session.choose_dice(own_dice)
    _run(Controller(session), plain, as_json)


@click.command()
@click.argument("save")
@_plain
@click.option("--commentary", is_flag=True, help="With --plain: show a finished game's secrets.")
def replay(save: str, plain: bool, commentary: bool) -> None:
    """Watch a saved game again."""
    tape = Tape.open(find_save(save))
    if on_screen() and not plain and not commentary:
        from solo.tui.app import run_rerun

        run_rerun(tape)
        return
    if commentary and not tape.finished:
        raise SoloError("The commentary would spoil this game. Finish it first.")
    for frame in range(len(tape)):
        if text := story(tape.events(frame, commentary)):
            click.echo((f"Move {frame}\n" if commentary and frame > 0 else "") + text + "\n")


def _one_front_end(plain: bool, as_json: bool) -> None:
    if plain and as_json:
        raise click.UsageError("Choose --plain or --json, not both.")


def _check_settings() -> None:
    try:
        Settings.load()
    except SoloError as error:
        click.echo(str(error), err=True)


def _run(controller: Controller, plain: bool, as_json: bool) -> None:
    if as_json or plain or not on_screen():
        _check_settings()
    try:
        if as_json:
            play_json(controller)
        elif plain or not on_screen():
            play_plain(controller)
        else:
            from solo.tui.app import run_game

            run_game(controller)
    finally:
        controller.session.close()
    if controller.session.trouble:
        raise SoloError(controller.session.trouble)
