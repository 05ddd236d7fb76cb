"""Drives the real app by key presses, and reads the screen back as text."""

import asyncio
from functools import wraps

from solo.commands.controller import Controller
from solo.session.session import Session
from solo.tui.app import SoloApp
from solo.tui.screens.game import GameScreen
from tests.support import load

CASE = """
    # The Cold Chop
    hours: 6
    guilty: Vic

    ## Suspect: Vic Marlow
    role: the foreman

    ## Suspect: Lola Finch
    role: the singer

    ## Place: The Hut
    with: Vic, Lola
    oracle: off
    The tide has gone out and left the watchman behind.

    - Look at the table
      clue: The cold chop
    - Ask the cook
      clue: A hearty eater
    - Force the locker
      roll: toughness
      takes: 10
      justice: -1
      success: The hasp gives.
      failure: The locker wins.

    ## Place: The Pier
    oracle: off
    setting: indoors
    Gulls, mostly.

    ## Clue: The cold chop
    about: Vic
    Delivered at eight, and never touched.

    ## Clue: A hearty eater
    He never missed a meal.

    ## Deduction: Dead by eight
    from: The cold chop, A hearty eater
    Only death would keep him from a chop.

    ## Challenge: When did he die?
    answered by: Dead by eight

    ## Ending: Supper Is Served
    verdict: conviction
    Vic goes quietly.
"""
SOLUTION = (
    "1", "force the locker", "look at the table", "ask the cook", "accuse vic", "the cold chop",
    "rest your case",
)  # fmt: skip


def driven(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def controller_for(episode=CASE, hero=None, seed=1):
    loaded = load(episode)
    return Controller(Session.begin(loaded, hero or loaded.cast(), seed=seed))


def showing(first, size=(80, 24), cards=False):
    app = SoloApp(first)
    app.settings.title_cards = cards
    return app.run_test(size=size, notifications=True)


def playing(controller, **how):
    return showing(lambda: GameScreen(controller), **how)


async def settle(pilot):
    """Waits for the messages and paints at once, where `pause` would sleep until a frame is due."""
    for _ in range(3):
        await pilot._wait_for_screen()
        pilot.app.screen._on_timer_update()


async def see(pilot, *keys):
    """Presses keys, and returns what is then on the screen."""
    await settle(pilot)
    for key in keys:
        pilot.app.simulate_key(key)
        await settle(pilot)
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def read_on(pilot):
    while "Space to read on" in (screen := await see(pilot)):
        await see(pilot, "space")
    return screen


async def say(pilot, line):
    """Pastes a line and enters it, which is quicker than a key at a time."""
    pilot.app.focused.insert_text_at_cursor(line)
    return await see(pilot, "enter")


async def click_on(pilot, words):
    lines = (await see(pilot)).splitlines()
    y = max(y for y, line in enumerate(lines) if words in line)
    await pilot.click(offset=(lines[y].index(words), y))
    return await see(pilot)


def solved_game():
    controller = controller_for()
    for line in SOLUTION:
        assert not controller.type(line).error
    controller.session.close()
    return controller.session.path
