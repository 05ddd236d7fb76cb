"""Plays the pilot on the real screen, key by key, and writes the README's recording."""

import asyncio
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from drawing import Film
from solo.tui.settings import Settings
from textual.screen import Screen

from solo.commands.controller import Controller
from solo.engine.actions import Action, Conclude
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.session.session import Session
from solo.tui.app import SoloApp
from solo.tui.screens.game import GameScreen
from solo.tui.screens.menu import Menu
from solo.workbench.games import play_out, player_for

TARGET = Path(__file__).resolve().parent.parent / "docs" / "recording.svg"
SIZE = (110, 34)
SEEDS = 200
LETTERS_A_FRAME, TYPING_SECONDS = 3, 0.12

# A key to press or a line to type, and how long to stay on what comes of it.
Take = tuple[str, float]


def pilot_until(stop: Callable[[Session, Action], object]) -> Controller:
    """The detective bot's first game that comes to such a move, just before it is made."""
    loaded = load_show(find_episode("pilot"))
    for seed in range(SEEDS):
        session = Session.begin(loaded, loaded.cast(), seed, rehearsal=True)
        for action in play_out(session.game, player_for(session.game, "detective")).moves:
            if stop(session, action):
                return Controller(session)
            session.play(action)
    raise SystemExit(f"None of {SEEDS} games of the pilot came to that.")


async def shoot(film: Film, first: Callable[[], Screen[None]], takes: Sequence[Take]) -> None:
    app = SoloApp(first)
    async with app.run_test(size=SIZE) as pilot:
        for keys, seconds in takes:
            for start in range(0, len(keys), LETTERS_A_FRAME) if " " in keys else ():
                await pilot.press(*keys[start : start + LETTERS_A_FRAME])
                film.shoot(app, TYPING_SECONDS)
            await pilot.press(*(["enter"] if " " in keys else keys.split()))
            await pilot.pause()
            while any(not options.display for options in app.screen.query("#options")):
                await pilot.press("space")
            await pilot.pause()
            film.shoot(app, seconds)


async def main() -> str:
    film = Film(*SIZE)
    scene = pilot_until(lambda session, _: session.moves)
    thinking = pilot_until(lambda _, action: isinstance(action, Conclude))
    chase = pilot_until(lambda session, _: session.view.picture and session.view.picture.track)
    await shoot(film, Menu, [("", 2)])
    searching = [("", 3), ("check under the counter", 4), ("ask the cop about the dog", 4)]
    await shoot(film, lambda: GameScreen(scene), searching)
    await shoot(film, lambda: GameScreen(thinking), [("", 1), ("answer the question", 4)])
    await shoot(film, lambda: GameScreen(chase), [("", 4), ("1", 5)])
    return film.svg()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        Settings(title_cards=False).save()
        TARGET.write_text(asyncio.run(main()), encoding="utf-8", newline="\n")
    print(f"Wrote {TARGET}")
