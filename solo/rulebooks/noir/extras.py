"""What the rules know of anyone but the hero."""

from collections.abc import Sequence
from typing import Annotated

from solo.rulebooks.noir.dice import Pool
from solo.rulebooks.noir.traits import APPROACHES, DICE, WEAPONS, pool_of
from solo.script.fields import one_of
from solo.script.parts import Stats, YesNo

Die = Annotated[str, one_of(*DICE)]


class Extra(Stats, frozen=True, kw_only=True):
    smarts: Die = "d6"
    spirit: Die = "d6"
    strength: Die = "d6"
    vigor: Die = "d6"
    fighting: Die = "d6"
    shooting: Die = "d6"
    # Their Notice, under another name because `notice:` opens a passage.
    alertness: Die = "d6"
    weapon: Annotated[str, one_of(*WEAPONS)] = "fists"
    wild_card: YesNo = False
    soft_spot: Annotated[str, one_of(*APPROACHES)] = ""

    def pool(self, trait: str, injuries: Sequence[str] = ()) -> Pool:
        return pool_of(DICE[self.of(trait)], trait, injuries, self.wild_card)
