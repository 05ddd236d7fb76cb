"""What the end of a free story recalls: only what the player did."""

from solo.engine.company import own_of
from solo.engine.turn import AnyTurn
from solo.text import listed, sentence


def recap(turn: AnyTurn) -> list[str]:
    held = [*map(turn.name, turn.state.people.arrested)]
    threads = own_of(turn, "thread")
    return [
        f"You brought in {listed(held) or 'nobody'}.",
        *(f"You closed a thread: {sentence(own.name)}" for own in threads if own.closed),
        *(f"You left a thread open: {sentence(own.name)}" for own in threads if not own.closed),
    ]
