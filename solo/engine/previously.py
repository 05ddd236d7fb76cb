"""The opening of an episode that is part of a series."""

from msgspec.structs import replace

from solo.engine.passages import pass_time
from solo.engine.past import Past, standing_in_words
from solo.engine.turn import AnyTurn
from solo.text import counted, sentence

# What each stake of the last episode is worth in this one.
MINUTES_A_STAKE_WON, TENSION_A_STAKE_LOST = 10, 1
MOST_NAMED = 4
RECAP = "previously"


def previously(turn: AnyTurn, past: Past) -> None:
    turn.state.margin.own = [replace(each) for each in past.own]
    turn.rulebook.carry_standing(turn, past.standing)
    turn.emit("scene", title=f"Previously, on {past.name}", tag=RECAP)
    if not past.episodes:
        turn.tell("series openings")
        return
    *before, last = past.episodes
    told = [turn.flavor(f"previously {last.result}", title=last.title)]
    if before:
        solved = sum(episode.result == "solved" for episode in past.episodes)
        told.append(f"That makes {solved} solved in {counted(len(past.episodes), 'episode')}.")
    turn.say(" ".join(told))
    won, lost = ([name for name, how in last.stakes.items() if how is way] for way in (True, False))
    turn.say(" ".join(filter(None, (_named("Won", won), _named("Lost", lost)))))
    fugitives = [f"{each.name}, from {each.episode}" for each in past.fugitives]
    threads = [each.name for each in past.own if each.kind == "thread" and not each.closed]
    loose = _named("Still at large", fugitives), _named("Still on your mind", threads)
    turn.say(" ".join(filter(None, loose)))
    turn.tell(f"standing: {standing_in_words(past.standing)}")
    turn.chance.stir(TENSION_A_STAKE_LOST * len(lost))
    if won and turn.episode.deadline:
        turn.tell("old favors")
        pass_time(turn, -MINUTES_A_STAKE_WON * min(len(won), MOST_NAMED))


def _named(label: str, names: list[str]) -> str:
    """The latest few. The rest are on the board, or in `solo series`."""
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return f"{label}: {sentence('; '.join([*names[-MOST_NAMED:], *more]))}" if names else ""
