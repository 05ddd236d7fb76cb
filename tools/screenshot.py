"""Plays the pilot as far as its chase, and writes the screen to docs/screenshot.svg."""

import asyncio
import os
import tempfile
from pathlib import Path

from solo.desk.desk import Desk
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.saves.session import Session
from solo.tui.app import SoloApp
from solo.tui.screens.game import GameScreen

TARGET = Path(__file__).resolve().parent.parent / "docs" / "screenshot.svg"
SIZE = (128, 44)
SEEDS, MOST_MOVES = 50, 12
OPENING = (
    "play against the clock",
    "look at the light",
    "read the poster",
    "ask pruitt who was close to gus",
    "go mulberry court",
)


def mid_chase() -> Desk:
    """The first game in which taking the first option each time leads to a chase."""
    loaded = load_show(find_episode("pilot"))
    for seed in range(SEEDS):
        desk = Desk(Session.begin(loaded, loaded.cast(), seed, keep=False))
        if any(desk.type(line).error for line in OPENING):
            continue
        for _ in range(MOST_MOVES):
            desk.type("1")
            if desk.view.picture and desk.view.picture.track:
                return desk
    raise SystemExit("The opening no longer leads to a chase. Change OPENING to suit the pilot.")


async def photograph(desk: Desk) -> str:
    app = SoloApp(lambda: GameScreen(desk))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause()
        return app.export_screenshot(title="solo play pilot", simplify=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        TARGET.write_text(asyncio.run(photograph(mid_chase())), encoding="utf-8", newline="\n")
    print(f"Wrote {TARGET}")
