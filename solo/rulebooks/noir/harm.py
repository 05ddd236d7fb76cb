"""What damage does: Shaken, wounds, soaking and knock-outs."""

from msgspec import Struct

from solo.rulebooks.noir.dice import RAISE, Damage, Pool, successes, throw
from solo.rulebooks.noir.tally import NoirTurn
from solo.rulebooks.noir.traits import (
    MOST_WOUNDS,
    WEAPONS,
    injury_text,
    resistance,
    roll_injury,
)

FOE_BENNIES = 2
DROP = 4


def wounds_from(damage: int, toughness: int, shaken: bool) -> int | None:
    """The wounds that come with being Shaken, or None if the blow does nothing."""
    return None if damage < toughness else max(int(shaken), (damage - toughness) // RAISE)


def punch(strength: Pool, weapon: str, bonus: int) -> Damage:
    return Damage((strength.sides, *WEAPONS[weapon]), bonus)


class Foe(Struct):
    who: str
    bennies: int
    shaken: bool = False
    down: bool = False
    injuries: list[str] = []

    def pool(self, turn: NoirTurn, trait: str) -> Pool:
        return turn.stats(self.who).pool(trait, self.injuries)

    def parry(self, turn: NoirTurn) -> int:
        return resistance(self.pool(turn, "fighting").sides)

    def toughness(self, turn: NoirTurn) -> int:
        return resistance(self.pool(turn, "vigor").sides)

    def suffer(self, turn: NoirTurn, damage: int, dropped: bool) -> str:
        """Takes a blow that reaches Toughness, and says what it did."""
        name, wild = turn.short(self.who), turn.stats(self.who).wild_card
        wounds, soaked = wounds_from(damage, self.toughness(turn), self.shaken) or 0, ""
        if wounds and self.bennies:
            self.bennies -= 1
            saved = min(wounds, successes(throw(turn.chance, self.pool(turn, "vigor")).total))
            wounds, soaked = (
                wounds - saved,
                f"{name} spends a Benny and soaks {saved or 'nothing'}. ",
            )
            if not wounds:
                self.shaken = False
                return soaked.strip()
        self.shaken = True
        if len(self.injuries) + wounds > (MOST_WOUNDS if wild else 0):
            self.down = True
            return f"{soaked}{name} is down."
        new = [roll_injury(turn.chance) for _ in range(wounds)]
        self.injuries += new
        if dropped and throw(turn.chance, self.pool(turn, "vigor")).total < damage:
            self.down = True
            return f"{soaked}{name} is knocked cold."
        hurt = f", and wounded: {', '.join(map(injury_text, new))}" if new else ""
        return f"{soaked}{name} is Shaken{hurt}."
