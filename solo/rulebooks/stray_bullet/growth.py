"""Experience: earned at the end of one episode, and spent in the next."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.engine.api import AnyOffer, Candidate, Record, errand
from solo.rulebooks.stray_bullet.codes import code_of
from solo.rulebooks.stray_bullet.sheet import HIGHEST_TRAIT, HIT_POINTS, MOST_EXPERIENCE, Sheet
from solo.rulebooks.stray_bullet.tally import BulletTurn, steps
from solo.rulebooks.stray_bullet.traits import TRAITS
from solo.rulebooks.stray_bullet.wounds import healed
from solo.text import counted, listed

WEEKS_BETWEEN = 6
MOST_RAISES = 999


def price(name: str) -> int:
    return 4 if name in TRAITS else 1


def unspent(turn: BulletTurn) -> int:
    return turn.sheet.experience - sum(map(price, turn.tally.raised))


def training(turn: BulletTurn) -> Iterator[AnyOffer]:
    if points := unspent(turn):
        label, note = (
            "Build on what you have learned",
            f"spends experience: {counted(points, 'point')}",
        )
        question = "What have you been working on?", _choices(turn)
        yield errand(turn, "train", label, partial(_raise, turn), note=note, question=question)


def current_sheet(turn: BulletTurn) -> Sheet:
    sheet, tally = turn.sheet, turn.tally
    return replace(
        sheet,
        gun=tally.gun,
        armor=tally.armor,
        raised=(*sheet.raised, *tally.raised),
        experience=unspent(turn),
        wounds=min(sheet.wounds, HIT_POINTS - tally.hit_points),
    )


def earned(turn: BulletTurn) -> list[str]:
    """What each point is for."""
    solved = turn.result == "solved"
    clean = not turn.tally.strays and not turn.tally.misconduct
    return [
        "seeing it through",
        *(["solving it"] if solved else []),
        *(["a clean record"] if clean else []),
    ]


def scars(turn: BulletTurn) -> int:
    """Hit points that will still be missing when the next episode starts."""
    return max(0, HIT_POINTS - turn.tally.hit_points - healed(WEEKS_BETWEEN, turn.tally.care))


def record(sheet: Sheet) -> Record:
    return {"experience": sheet.experience, **Counter(sheet.raised), "wounds": sheet.wounds}


def advance(turn: BulletTurn, record: Record) -> Record:
    after = Counter(record)
    after.update(turn.tally.raised)
    # Points that another game has spent as well do not come out of those just earned.
    left = after["experience"] - sum(map(price, turn.tally.raised))
    after["experience"] = max(left, min(0, after["experience"])) + len(earned(turn))
    if turn.sheet.wounds or turn.tally.hit_points < HIT_POINTS:
        after["wounds"] = scars(turn)
    return dict(after)


def record_lines(sheet: Sheet, record: Record) -> list[str]:
    lines = [f"experience: {max(0, min(MOST_EXPERIENCE, record.get('experience', 0)))}"]
    for name in (*TRAITS, *sheet.skills):
        times = record.get(name, 0)
        room = HIGHEST_TRAIT - sheet.bought[name] if name in TRAITS else MOST_RAISES
        lines += [f"raised: {name}"] * min(times, room)
    wounds = min(HIT_POINTS - 1, record.get("wounds", 0))
    return [*lines, f"wounds: {wounds}"] if wounds > 0 else lines


def figures(turn: BulletTurn) -> list[tuple[str, str]]:
    reasons, left = earned(turn), scars(turn)
    lines = [
        ("Experience", f"{len(reasons)} to spend next episode, for {listed(reasons)}"),
        ("Strays that found something", str(turn.tally.strays)),
    ]
    if turn.tally.hit_points < HIT_POINTS:
        state = f"{counted(left, 'hit point')} short" if left else "fully healed"
        lines.append((f"After {WEEKS_BETWEEN} weeks", state))
    return lines


def _choices(turn: BulletTurn) -> list[Candidate]:
    options = []
    for name in (*turn.sheet.skills, *TRAITS):
        now = steps(turn, name)
        if price(name) <= unspent(turn) and (name not in TRAITS or now < HIGHEST_TRAIT):
            note = f"to {code_of(now + 1)}, for {counted(price(name), 'point')}"
            options.append(Candidate(name, turn.sheet.called(name), note=note))
    return options


def _raise(turn: BulletTurn, name: str) -> None:
    turn.tally.raised.append(name)
    turn.emit("change", f"{turn.sheet.called(name)} is now {code_of(steps(turn, name))}.")
