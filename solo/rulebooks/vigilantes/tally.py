"""What changes in an episode: wounds, Power Points, the secret, training and experience."""

from msgspec import Struct
from msgspec.structs import replace

from solo.engine.api import Turn, shifted
from solo.rulebooks.vigilantes.extras import Extra
from solo.rulebooks.vigilantes.fighter import Fighter
from solo.rulebooks.vigilantes.origins import ELSEWHERE
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS
from solo.rulebooks.vigilantes.sheet import Sheet, fighter_of

UNMASKED = 5
MINUTES_A_POINT = 10


class Tally(Struct):
    wounds: int = 0
    spent: int = 0
    rested: int = 0
    exposure: int = 0
    experience: int = 0
    # Whether the hero has worked out, and what it raised, if anything.
    trained: bool = False
    raised: tuple[str, ...] = ()
    # What the hero has built, and how many tries have failed.
    invented: tuple[str, ...] = ()
    prototypes: int = 0
    patrols: int = 0
    rescued: bool = False
    reported: bool = False


HeroTurn = Turn[Sheet, Tally, Extra]


def current_sheet(turn: HeroTurn) -> Sheet:
    sheet, raised = turn.sheet, turn.tally.raised
    if not raised and not turn.tally.invented and turn.tally.exposure < UNMASKED:
        return sheet
    training, inventions = sheet.training + raised, sheet.inventions + turn.tally.invented
    return replace(sheet, training=training, inventions=inventions, public=is_public(turn))


def hero(turn: HeroTurn) -> Fighter:
    return fighter_of(current_sheet(turn))


def villain(turn: HeroTurn, who: str) -> Fighter:
    them = turn.stats(who)
    return Fighter(
        **{trait: them.of(trait) for trait in CHARACTERISTICS},
        level=them.level,
        hit_points=them.hit_points,
        powers=tuple(dict.fromkeys(them.powers)),
    )


def hit_points(turn: HeroTurn) -> int:
    return max(0, hero(turn).hit_points - turn.tally.wounds)


def power_points(turn: HeroTurn) -> int:
    return hero(turn).power_potential - turn.tally.spent


def knock(turn: HeroTurn, damage: int) -> None:
    """Damage outside a battle, which never puts the hero down."""
    turn.tally.wounds = min(hero(turn).hit_points - 1, turn.tally.wounds + damage)
    turn.emit("change", f"That smarts: you have {hit_points(turn)} Hit Points left.")


def recover(turn: HeroTurn, minutes: int) -> None:
    tally = turn.tally
    points, tally.rested = divmod(tally.rested + minutes, MINUTES_A_POINT)
    tally.wounds, tally.spent = max(0, tally.wounds - points), max(0, tally.spent - points)


def earn(turn: HeroTurn, points: int) -> None:
    turn.tally.experience += points
    turn.emit("change", f"Experience {points:+}.")


def is_public(turn: HeroTurn) -> bool:
    return turn.sheet.public or turn.tally.exposure >= UNMASKED


def has_secret(turn: HeroTurn) -> bool:
    return not is_public(turn) and turn.sheet.quirk != ELSEWHERE


def expose(turn: HeroTurn, change: int) -> None:
    if not has_secret(turn):
        return
    before = turn.tally.exposure
    turn.tally.exposure = now = shifted(before, change, UNMASKED)
    if now == UNMASKED:
        turn.tell("unmaskings")
        turn.emit("change", "Your identity is public for good: +1 Charisma, and foes get +5%.")
    elif now != before:
        turn.emit(
            "change", f"Exposure {'rises' if now > before else 'falls'} to {now} of {UNMASKED}."
        )
        turn.explain(
            "Your secret identity",
            f"You make inquiries in street clothes. Be super in them, and people notice. At "
            f"{UNMASKED} Exposure the secret is out for good. Your day job lowers it.",
        )
