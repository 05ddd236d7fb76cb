"""The Scale of Justice, which the player feels but does not see."""

from solo.engine.api import pass_time
from solo.rulebooks.mean_streets.rolls import aim, roll
from solo.rulebooks.mean_streets.tally import (
    ROGUE,
    SUSPENDED,
    StreetTurn,
    current,
    suspended,
)
from solo.rulebooks.mean_streets.traits import FREE_POLICE_CONTACTS

ILLEGAL, BRUTALITY, RECKLESS = "illegal", "brutality", "reckless"
PRAISED, WARNED, LAST_WARNING = 5, 11, 13
HIDING_MINUTES = 20

# Quarters of the usual wait for a warrant. A civilian needs a friend on the force to ask for it.
_WARRANT_QUARTERS = {"cop": 4, "agent": 3, "undercover cop": 5}
_CIVILIAN_QUARTERS = 6


def tip_scale(turn: StreetTurn, amount: int, public: bool = True) -> None:
    tally, before = turn.tally, turn.tally.justice
    if before < SUSPENDED:
        tally.justice = max(1, min(SUSPENDED, before + amount))
    elif amount > 0 and public:
        tally.justice = ROGUE
    now = tally.justice
    if now == before:
        return
    turn.emit("change", f"From {before} to {now}.", "The Scale of Justice", secret=True)
    if now == ROGUE:
        turn.tell("going rogue")
        turn.emit("warning", "The police are hunting you now, and no partner will ride with you.")
    elif now == SUSPENDED:
        _cut_away(turn, "suspensions")
        turn.emit(
            "warning",
            "You are suspended: no badge, warrants, lab or files, and doors are closing. "
            "One more public offense and the police will hunt you.",
        )
    elif before < LAST_WARNING <= now:
        _cut_away(turn, "last warnings")
    elif before < WARNED <= now:
        _cut_away(turn, "warnings")
    elif now <= PRAISED < before:
        _cut_away(turn, "praise")
    elif amount > 0:
        turn.explain(
            "The Scale of Justice",
            "Somebody is keeping count of the corners you cut. Too many, and you are suspended.",
        )


def standing(level: int) -> str:
    if level >= SUSPENDED:
        return "rogue cop" if level == ROGUE else "suspended"
    if level >= WARNED:
        return "on thin ice"
    return "by the book" if level <= PRAISED else "in good standing"


def warrant_minutes(turn: StreetTurn, usual: int) -> int | None:
    if suspended(turn):
        return None
    civilian = _CIVILIAN_QUARTERS + (not current(turn, "police-contacts"))
    quarters = _WARRANT_QUARTERS.get(turn.sheet.occupation, civilian)
    # Each level of Rank takes a sixth off.
    return usual * quarters * (6 - current(turn, "rank")) // 24


def dodge_patrols(turn: StreetTurn) -> None:
    """A rogue cop has to get past the police wherever they go."""
    if not roll(turn, aim(turn, "disguise")):
        turn.tell("manhunts")
        pass_time(turn, HIDING_MINUTES)


def _cut_away(turn: StreetTurn, mood: str) -> None:
    job = turn.sheet.occupation
    if job in FREE_POLICE_CONTACTS or job == "agent":
        boss = "the section chief" if job == "agent" else "the captain"
        turn.tell(f"captain's {mood}", boss=boss)
    else:
        turn.tell(f"license board's {mood}")
