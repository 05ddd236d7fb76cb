"""Games of generated cases: for a series, and for an episode that offers one in its own place."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from solo.engine.events import Event
from solo.engine.passages import DEALING
from solo.problems import SoloError
from solo.rulebooks import REGISTRY
from solo.saves import shelf
from solo.session.series import past_of
from solo.session.session import Session

if TYPE_CHECKING:
    from solo.generator.cases import Dealt


def deal(
    seed: int | None = None, cards: Sequence[str] = (), series: str | None = None, routine: str = ""
) -> "Dealt":
    """In a series, whoever has been at large the longest comes back in it."""
    # Most games deal nothing, and should not wait for this.
    from solo.generator.cases import generate

    past = past_of(series, REGISTRY[0])
    return generate(seed, cards, routine, past.fugitives if past else ())


def handed_over(old: Session, events: list[Event]) -> Session | None:
    """The game that takes this one's place, if its last move was a `deal a case:`."""
    tag = next((event.tag for event in events if event.tag.startswith(DEALING)), "")
    if not tag or old.game.rehearsal:
        return None
    series = old.game.past.name if old.game.past else None
    dealt = deal(old.game.seed, series=series, routine=tag.removeprefix(DEALING))
    hero = old.game.hero if old.game.hero.rules == REGISTRY[0] else dealt.loaded.cast()
    new = Session.begin(dealt.loaded, hero, own_dice=old.own_dice, series=series)
    dealt.remember()
    old.close()
    # A game that held nothing but that move would only clutter the shelf.
    if old.path and len(old.moves) == 1:
        with suppress(SoloError):
            shelf.delete(old.path)
    return new
