"""A hero's life between fights: the day job, the sponsor, training, and going up a level."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from solo.engine.api import (
    AnyOffer,
    Candidate,
    HeroRoll,
    Record,
    call_scene,
    errand,
    folded,
    pass_time,
)
from solo.rulebooks.vigilantes import tally
from solo.rulebooks.vigilantes.devices import DEVICES
from solo.rulebooks.vigilantes.inventing import workbench
from solo.rulebooks.vigilantes.origins import CHARISMATIC
from solo.rulebooks.vigilantes.powers import CHARACTERISTICS
from solo.rulebooks.vigilantes.sheet import (
    MOST_EXPERIENCE,
    TOP_LEVEL,
    Sheet,
    experience_for,
    level_of,
)
from solo.rulebooks.vigilantes.tally import HeroTurn

TRAINING_MINUTES, DAY_JOB_MINUTES, MISSION_MINUTES = 45, 20, 15
MOST_TRAINABLE, CHARISMATIC_MOST = 20, 16
MOST_PATROLS = 2
MISSION_CHANCE = 30
WAGE_A_LEVEL = 100
FOR_THE_CASE = {"solved": 500, "partial": 250}

_WORKOUTS = {
    "strength": "Build up your strength",
    "intelligence": "Study",
    "constitution": "Run the stairs",
    "dexterity": "Work on your balance",
    "charisma": "Rehearse in the mirror",
}


def errands(turn: HeroTurn) -> Iterator[AnyOffer]:
    if tally.has_secret(turn) and turn.tally.exposure:
        label, act = "Show your face at your day job", partial(_day_job, turn)
        yield folded(errand(turn, "day-job", label, act, DAY_JOB_MINUTES, note="Exposure -2"))
    if turn.tally.patrols < MOST_PATROLS:
        label, note = "Patrol for other criminals", "off the case: for experience and late clues"
        yield folded(errand(turn, "rounds", label, partial(call_scene, turn, "patrol"), note=note))
    if not turn.tally.trained and (traits := trainable(turn)):
        picks = [
            Candidate(t, _WORKOUTS[t], (21 - _to_gain(turn, t)) / 20, "a gain", t.title())
            for t in traits
        ]
        act, note = partial(_work_out, turn), "once: +1 for good"
        question = "What do you work on?", picks
        yield folded(
            errand(turn, "train", "Train", act, TRAINING_MINUTES, note=note, question=question)
        )
    yield from workbench(turn)


def trainable(turn: HeroTurn) -> list[str]:
    most = CHARISMATIC_MOST - 1 if turn.sheet.origin == CHARISMATIC else MOST_TRAINABLE
    hero = tally.hero(turn)
    return [trait for trait in CHARACTERISTICS if hero.score(trait) <= most]


def train(turn: HeroTurn, trait: str) -> None:
    if turn.tally.trained or trait not in trainable(turn):
        turn.emit("change", f"Training can do no more for your {trait.title()} today.")
        return
    turn.tally.trained, need = True, _to_gain(turn, trait)
    label = f"training {trait.title()}"
    wanted = HeroRoll(turn.sheet.name, label, (20,), f"{need} or more", (21 - need) / 20)
    face = turn.chance.attempt(lambda: turn.chance.for_hero(wanted)[0], lambda face: face >= need)
    gain = face >= need
    turn.rolled(wanted.thrown((face,), gain))
    if gain:
        turn.tally.raised += (trait,)
        turn.emit(
            "change", f"Your {trait.title()} is now {tally.hero(turn).score(trait)}, for good."
        )
    turn.explain("Training", "Once an episode, roll your score or more on a d20 to raise it by 1.")


def report_in(turn: HeroTurn) -> None:
    """An employer's one chance in an episode to send the hero on a mission."""
    if turn.sheet.employed and not turn.tally.reported:
        turn.tally.reported = True
        if turn.chance.die(100) <= MISSION_CHANCE:
            turn.tell("missions")
            pass_time(turn, MISSION_MINUTES)


def figures(turn: HeroTurn) -> list[tuple[str, str]]:
    total, before = _experience(turn), level_of(turn.sheet.experience)
    level = level_of(total)
    ahead = f"; level {level + 1} at {experience_for(level + 1)}" if level < TOP_LEVEL else ""
    secret = f"still secret, at Exposure {turn.tally.exposure}"
    return [
        ("Experience", f"{total - turn.sheet.experience:+}, making {total}"),
        ("Level", f"{'up to ' if level > before else ''}{level}{ahead}"),
        *(("Training", f"{trait.title()} +1") for trait in turn.tally.raised),
        *(("Invention", device.capitalize()) for device in turn.tally.invented),
        ("Identity", "public" if tally.is_public(turn) else secret),
        *([("Wages", f"${WAGE_A_LEVEL * level} a week")] if turn.sheet.employed else []),
    ]


def record(sheet: Sheet) -> Record:
    return {
        "experience": sheet.experience,
        **Counter(sheet.training + sheet.inventions),
        "unmasked": int(sheet.public),
    }


def advance(turn: HeroTurn, record: Record) -> Record:
    after = Counter(record)
    after.update(turn.tally.raised + turn.tally.invented)
    after["experience"] += _experience(turn) - turn.sheet.experience
    if tally.is_public(turn) and not turn.sheet.public:
        after["unmasked"] = 1
    return dict(after)


def record_lines(sheet: Sheet, record: Record) -> list[str]:
    lines = [f"experience: {max(0, min(MOST_EXPERIENCE, record.get('experience', 0)))}"]
    for trait in CHARACTERISTICS:
        lines += [f"training: {trait}"] * min(record.get(trait, 0), MOST_TRAINABLE)
    lines += [f"inventions: {device}" for device in DEVICES if record.get(device, 0) > 0]
    return [*lines, f"identity: {'public' if record.get('unmasked', 0) > 0 else 'secret'}"]


def _experience(turn: HeroTurn) -> int:
    earned = max(0, turn.tally.experience + FOR_THE_CASE.get(turn.result, 0))
    return min(MOST_EXPERIENCE, turn.sheet.experience + earned)


def _to_gain(turn: HeroTurn, trait: str) -> int:
    return tally.hero(turn).score(trait)


def _work_out(turn: HeroTurn, trait: str) -> None:
    turn.tell(f"training {trait}")
    train(turn, trait)


def _day_job(turn: HeroTurn) -> None:
    turn.tell("day jobs")
    tally.expose(turn, -2)
