"""How the player is asked for their own dice."""

from solo.dice.faces import notation
from solo.engine.own_dice import HeroRoll
from solo.present.options import Back, GameRolls, Menu, Option
from solo.text import percent

ROLL_ONE = Option(GameRolls(), "game-rolls", "Let the game roll")
ROLL_REST = Option(GameRolls(rest=True), "game-rolls-rest", "Let it roll the rest of this move")
TAKE_BACK = Option(Back(), "undo", "Take the move back", note="counts as an undo")
_SAMPLE = (3, 4, 2, 1)


def dice_menu(roll: HeroRoll, hero: str) -> Menu:
    whose = "" if roll.who in ("", hero) else f" ({roll.who})"
    odds = "" if roll.odds is None else f" ({percent(roll.odds)})"
    need = f": needs {roll.need}{odds}" if roll.need else ""
    dice = notation(roll.sides).replace("+", " and ")
    asked = f"Roll {dice} for {roll.trait}{whose}{need}"
    prompt = "\n".join(filter(None, (asked, roll.note)))
    return Menu(prompt, [ROLL_ONE, ROLL_REST, TAKE_BACK], [], roll=roll)


def what_to_type(roll: HeroRoll) -> str:
    sides = roll.sides
    if sides == (100,):
        return "Type the number, 01 to 00, or its tens and units"
    if len(sides) == 1:
        return f"Type the face, 1 to {sides[0]}"
    sample = " ".join(str(_SAMPLE[n % len(_SAMPLE)]) for n in range(len(sides)))
    if roll.summed:
        without = f" without the {roll.plus:+}" if roll.plus else ""
        return f"Type the faces or their total{without}"
    order = " in that order" if len({*sides}) > 1 else ""
    return f"Type the faces{order}, as in {'47 82' if sides == (100, 100) else sample}"
