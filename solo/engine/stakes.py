"""What the hero stands to win or lose, and what the other side sets out to do about it."""

from solo.engine.events import Stake
from solo.engine.leads import LAST_CALL_MINUTES
from solo.engine.passages import note_of, prose_of, run, settle_stake
from solo.engine.turn import AnyTurn
from solo.markup.blocks import plain
from solo.script.parts import AnyScene, Beat
from solo.text import time_of_day


def review_stakes(turn: AnyTurn) -> None:
    story, now = turn.story, turn.state.clock.now
    for name, stake in turn.episode.stakes.items():
        if story.stakes.get(name) is not None:
            continue
        until = None if turn.state.trial.verdict else stake.until
        due = _deadline(turn, name)
        soon = due is not None and due - now <= LAST_CALL_MINUTES
        if turn.holds(stake.lost_if) or (until is not None and turn.has_come(until + 1)):
            if name in story.stakes or turn.holds(stake.known):
                settle_stake(turn, name, False)
            else:
                story.stakes[name] = False
                story.unheard.append(name)
        elif turn.holds(stake.won_if):
            settle_stake(turn, name, True)
        elif name not in story.stakes and turn.holds(stake.known):
            story.stakes[name] = None
            limit = "" if due is None else f" You have until {_due(turn, name)}."
            turn.emit("stake", (plain(note_of(turn, stake)) + limit).strip(), stake.name, "open")
            turn.explain(
                "Stakes",
                "Working out who did it is half the job. Each stake on the case board is won or "
                "lost by what you do, and by when you do it.",
            )
        elif name in story.stakes and soon and turn.first_time(f"stake {name}"):
            turn.emit("warning", f"{stake.name}: you have until {_due(turn, name)}.")


def close_stakes(turn: AnyTurn) -> None:
    """The episode is over, so whatever is still open falls the way that its author said."""
    stakes = turn.story.stakes
    for name, stake in turn.episode.stakes.items():
        if stakes.get(name) is None:
            earned, lost = turn.holds(stake.won_if), turn.holds(stake.lost_if)
            if name not in stakes and (lost or not earned):
                turn.story.unheard.append(name)
            stakes[name] = (earned or stake.otherwise == "won") and not lost


def stakes_of(turn: AnyTurn, told: bool = True) -> list[Stake]:
    """Each known stake. A settled one has its passage once the episode is over, if it is `told`."""
    found = []
    for name, won in turn.story.stakes.items():
        stake = turn.episode.stakes[name]
        if name in turn.story.unheard:
            continue
        if won is None:
            found.append(Stake(stake.name, None, plain(note_of(turn, stake)), _due(turn, name)))
        else:
            passage = (stake.won if won else stake.lost) if told else ()
            found.append(Stake(stake.name, won, plain(prose_of(turn, passage))))
    return found


def is_due(turn: AnyTurn, beat: AnyScene) -> bool:
    """Whether a beat plays now. One with a delay first gives its warning."""
    if not isinstance(beat, Beat):
        return turn.holds(beat.when)
    threats = turn.story.threats
    if turn.holds(beat.unless):
        threats.pop(beat.id, None)
        return False
    if beat.id not in threats and turn.holds(beat.when):
        if not beat.delay:
            return True
        threats[beat.id] = turn.state.clock.now + beat.delay
        run(turn, beat.warning)
        if beat.threatens and turn.story.stakes.setdefault(beat.threatens, None) is None:
            name = turn.episode.stakes[beat.threatens].name
            if due := _due(turn, beat.threatens):
                turn.emit("warning", f"{name}: you have until {due}.")
            if beat.delay <= LAST_CALL_MINUTES:
                turn.first_time(f"stake {beat.threatens}")
    return beat.id in threats and turn.has_come(threats[beat.id] + 1, beat.id)


def _due(turn: AnyTurn, stake: str) -> str:
    deadline = _deadline(turn, stake)
    return "" if deadline is None else time_of_day(turn.episode.clock + deadline)


def _deadline(turn: AnyTurn, stake: str) -> int | None:
    episode, story = turn.episode, turn.story
    times = [
        time
        for name, time in story.threats.items()
        if isinstance(beat := episode.scenes[name], Beat) and beat.threatens == stake
        if name not in story.seen and not turn.holds(beat.unless)
    ]
    times += filter(None, [episode.stakes[stake].until])
    in_play = (time for time in times if not 0 < episode.deadline < time)
    return None if turn.state.trial.verdict else min(in_play, default=None)
