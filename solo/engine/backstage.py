"""A GM's moves. They are moves like any other, so that a rehearsal replays after an edit."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from solo.engine.actions import Force, Give, Jump, Naming, SetClock, SetLevel
from solo.engine.offers import AnyOffer, Candidate, IllegalMove, Offer, Slot
from solo.engine.passages import give, go
from solo.engine.people import move_people
from solo.engine.situation import AnySituation
from solo.engine.turn import AnyTurn
from solo.problems import did_you_mean
from solo.script import fields
from solo.script.fields import BadValue, plain_signs, spoken
from solo.script.parts import Clue, Part, of_kind
from solo.script.steps import Do
from solo.text import DAY, listed, slug, time_of_day

_LEVEL = re.compile(r"(.+?)(?: ?= ?| to | |(?=[+-]))(on|off|[+-]? ?\d{1,6})")
_RESULTS = [Candidate("pass", "pass"), Candidate("fail", "fail")]


def backstage_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    if not turn.game.rehearsal:
        return
    scenes = partial(_ask, _named(turn.episode.scenes.values()))
    clues = partial(_ask, _named(of_kind(Clue, turn.episode.entries.values()).values()))
    yield Offer(Jump(), "Jump", _jump, ask=scenes, unlisted=True)
    yield Offer(Give(), "Give", _give, ask=clues, unlisted=True)
    yield Offer(Force(), "Force", _force, ask=partial(_ask, _RESULTS), unlisted=True)
    yield Offer(SetClock(), "Move the clock:", _set_clock, unlisted=True)
    yield Offer(SetLevel(), "Set", _set_level, unlisted=True)


def flags_of(now: AnySituation) -> dict[str, int]:
    """Every flag and counter, with the first line of the episode that changes it, if one does."""
    own = [step for part in now.episode.parts() for step in part.steps()]
    others = [
        *now.game.show.events,
        *(p for c in now.game.show.script.cuts.values() for p in c.parts()),
    ]
    steps = [*((s, 0) for part in others for s in part.steps()), *((s, s.line) for s in own[::-1])]
    return {s.name: line for s, line in steps if isinstance(s, Do) and s.verb in ("set", "count")}


def _named(parts: Iterable[Part]) -> list[Candidate]:
    return [Candidate(part.id, part.name, note=part.kind) for part in parts]


def _ask(candidates: list[Candidate], action: Naming) -> Slot | None:
    return None if action.what else Slot("what", "Name one.", candidates)


def _jump(turn: AnyTurn, action: Jump) -> None:
    story = turn.story
    story.started, story.calling, story.pending = True, False, []
    story.ending = story.failed = None
    turn.state.trial.verdict = ""
    go(turn, action.what)


def _give(turn: AnyTurn, action: Give) -> None:
    give(turn, action.what)


def _force(turn: AnyTurn, action: Force) -> None:
    turn.state.luck.rig = "pass-once" if action.what == "pass" else "fail-once"


def _set_clock(turn: AnyTurn, action: SetClock) -> None:
    clock, episode, words = turn.state.clock, turn.episode, plain_signs(action.words)
    try:
        if words.startswith(("+", "-")):
            then = clock.now + fields.minutes(words)
        else:
            then = clock.now + (fields.time_of_day(words) - turn.minute_of_day) % DAY
            if 0 < episode.deadline < then:
                then -= DAY
    except BadValue as bad:
        raise IllegalMove(f'{bad.message} Type "/time 2:30 pm" or "/time +40".') from None
    if then < 0:
        end = f" to {time_of_day(episode.clock + episode.deadline)}" if episode.deadline else ""
        raise IllegalMove(f"The episode runs from {time_of_day(episode.clock)}{end}.")
    clock.now = then
    turn.emit("change", f"It is {turn.time}.")
    move_people(turn)


def _set_level(turn: AnyTurn, action: SetLevel) -> None:
    flags, levels, words = flags_of(turn), turn.story.levels, plain_signs(action.words)
    valued = None if slug(words) in flags else _LEVEL.fullmatch(words)
    name, value = (slug(valued[1]), valued[2].replace(" ", "")) if valued else (slug(words), "on")
    if name not in flags:
        own = sorted(spoken(flag) for flag, line in flags.items() if line)
        fix = f"Name one: {listed(own, 'or')}." if own else "This episode has none."
        fix = did_you_mean(name, map(spoken, flags)) or fix
        raise IllegalMove(f'There is no flag or counter called "{spoken(name)}". {fix}')
    start = levels.get(name, 0) if value[0] in "+-" else 0
    levels[name] = start + int({"on": "1", "off": "0"}.get(value, value))
    turn.emit("change", f'"{spoken(name)}" is now {levels[name]}.')
