"""What changes for an agent in play: wounds, Hero Points and exposure."""

from msgspec import Struct

from solo.engine.api import Turn, shifted
from solo.rulebooks.spy.extras import Extra
from solo.rulebooks.spy.sheet import Sheet
from solo.rulebooks.spy.tables import STUN, UNHURT, WOUNDS, wound_penalty

FIRST_POINTS, MOST_POINTS = 2, 5
BLOWN = 3
MINUTES_A_WOUND = 45


class Tally(Struct):
    """`treated` says that the present wound has had its one try at First Aid."""

    points: int = FIRST_POINTS
    earned: int = 0
    wound: int = UNHURT
    rested: int = 0
    treated: bool = False
    exposure: int = 0
    tapped: bool = False
    indulged: list[str] = []


SpyTurn = Turn[Sheet, Tally, Extra]


def change_points(turn: SpyTurn, change: int, why: str = "") -> None:
    tally = turn.tally
    before, tally.points = tally.points, shifted(tally.points, change, MOST_POINTS)
    if tally.points == before:
        return
    tally.earned += max(0, tally.points - before)
    turn.emit("change", f"Hero Points {tally.points - before:+}{why}: you have {tally.points}.")
    turn.explain(
        "Hero Points",
        "Earn them with Excellent results, broken lies and your weaknesses. One turns a failed "
        "check into a success, or adds 3 to the EF of a bid.",
    )


def expose(turn: SpyTurn, change: int) -> None:
    tally = turn.tally
    before, tally.exposure = tally.exposure, shifted(tally.exposure, change, BLOWN)
    if tally.exposure != before:
        blown = " Your cover is blown." if tally.exposure == BLOWN else ""
        turn.emit("change", f"Exposure: {tally.exposure} of {BLOWN}.{blown}")
        turn.explain(
            "Exposure",
            f"Noise gets you noticed. At {BLOWN}, Charisma, Disguise and Stealth are at -2 EF.",
        )


def wound_text(wound: int) -> str:
    penalty = wound_penalty(wound)
    return WOUNDS[wound] + (f" (-{penalty} EF)" if penalty else "")


def set_wound(turn: SpyTurn, wound: int) -> None:
    tally = turn.tally
    tally.wound, tally.rested, tally.treated = wound, 0, False
    turn.emit("change", f"You: {wound_text(wound)}.")
    if wound > STUN:
        turn.explain(
            "Wounds",
            f"A wound lowers every EF. It mends a step every {MINUTES_A_WOUND} minutes, or with "
            "First Aid.",
        )


def mend(turn: SpyTurn, steps: int) -> None:
    left = turn.tally.wound - steps
    turn.tally.wound = left if left > STUN else UNHURT


def rest(turn: SpyTurn, minutes: int) -> None:
    steps, turn.tally.rested = divmod(turn.tally.rested + minutes, MINUTES_A_WOUND)
    mend(turn, steps)
