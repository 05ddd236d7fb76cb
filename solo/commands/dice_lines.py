"""What a player may type about their own dice."""

import re

from solo.dice.faces import looks_like_faces, read_faces
from solo.engine.own_dice import HeroRoll
from solo.present.dice_prompt import ROLL_ONE, ROLL_REST, TAKE_BACK, what_to_type
from solo.present.options import GameRolls, Menu, Shown, Step
from solo.problems import SoloError
from solo.text import slug

SWITCHED = {
    True: "You roll the hero's open rolls from now on. The game will name the dice for each.",
    False: "The game rolls all the dice from now on.",
}
# The standing commands that make no move, and so can be given while the dice are waited for.
MEANWHILE = (
    "look", "inventory", "notes", "questions", "chart", "sheet", "map", "time", "help", "options",
    "quit", "undo", "back",
)  # fmt: skip

_SWITCH = re.compile(
    r"(?:ill-|i-will-|let-me-)?(?:use-|roll-|turn-)?(?:(?:my-)?own|my|(?P<game>(?:the-)?games?))"
    r"-dice(?:-(?:on|(?P<off>off)))?"
)
_ONE = re.compile(r"(?:you-|game-|let-the-game-)?roll(?:-it)?(?:-for-me)?|auto")
_REST = re.compile(r"(?:(?:you-)?roll-)?(?:the-)?(?:rest|all)")


def switch_in(line: str, menu: Menu) -> bool | None:
    """Whether a line turns the player's own dice on or off. An option that reads so comes first."""
    found = None if menu.typing or line.startswith("?") else _SWITCH.fullmatch(slug(line))
    if not found or any(slug(option.label) == found[0] for option in menu.playable):
        return None
    return bool(found["game"]) == bool(found["off"])


def answer_in(line: str, roll: HeroRoll) -> Step | None:
    """Raises SoloError for faces that these dice cannot show."""
    word = slug(line)
    if not line or _ONE.fullmatch(word) or word == ROLL_ONE.id:
        return GameRolls()
    if _REST.fullmatch(word) or word in (ROLL_REST.id, slug(ROLL_REST.label)):
        return GameRolls(rest=True)
    if word == slug(TAKE_BACK.label):
        return TAKE_BACK.step
    if not looks_like_faces(line):
        return None
    try:
        return Shown(read_faces(line, roll.sides, roll.summed))
    except SoloError as error:
        if roll.aces:
            raise SoloError(f"{error} An ace is asked for again, so do not add it up.") from None
        raise


def dice_first(roll: HeroRoll) -> str:
    return f'The dice come first. {what_to_type(roll)}, or "undo" to take the move back.'
