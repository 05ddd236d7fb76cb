"""What a player may type about their own dice."""

import re

from solo.dice.faces import looks_like_faces, read_faces
from solo.engine.own_dice import HeroRoll
from solo.present.dice_prompt import ROLL_ONE, ROLL_REST, what_to_type
from solo.present.options import GameRolls, Shown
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


def switch_in(line: str) -> bool | None:
    """Whether a line turns the player's own dice on or off, if it does either."""
    found = None if line.lstrip().startswith("?") else _SWITCH.fullmatch(slug(line))
    return bool(found["game"]) == bool(found["off"]) if found else None


def answer_in(line: str, roll: HeroRoll) -> GameRolls | Shown | None:
    """Raises SoloError for faces that these dice cannot show."""
    word = slug(line)
    if not line or _ONE.fullmatch(word) or word == ROLL_ONE.id:
        return GameRolls()
    if _REST.fullmatch(word) or word in (ROLL_REST.id, slug(ROLL_REST.label)):
        return GameRolls(rest=True)
    if not looks_like_faces(line):
        return None
    try:
        return Shown(read_faces(line, roll.sides, roll.summed))
    except SoloError as error:
        aced = " For an ace, give the top face, and you will be asked again." if roll.aces else ""
        raise SoloError(f"{error}{aced}") from None


def dice_first(roll: HeroRoll) -> str:
    return f'The dice come first. {what_to_type(roll)}, or "undo" to take the move back.'
