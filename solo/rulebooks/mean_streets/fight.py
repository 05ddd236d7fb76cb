"""Hand to hand: Fighting against Toughness."""

from collections.abc import Iterable, Iterator

from solo.engine.api import AnyOffer, shortlist
from solo.rulebooks.mean_streets import tactics
from solo.rulebooks.mean_streets.combat import Combat
from solo.rulebooks.mean_streets.tally import StreetTurn, current


class Fight(Combat):
    KIND = "fight"
    SKILL = "fighting"
    DEFENSE = "toughness"

    def offers(self, turn: StreetTurn) -> Iterable[AnyOffer]:
        return tactics.after_bolting(turn, self) if self.bolting else shortlist(self._offers(turn))

    def _offers(self, turn: StreetTurn) -> Iterator[AnyOffer]:
        variations, cornered = tactics.variations(turn, self), current(turn, self.DEFENSE) == 1
        yield from tactics.attacks(turn, self)
        yield from tactics.trick(turn, self)
        # Nobody listens until the first punch has been thrown.
        yield from tactics.talk(turn, self) if self.rounds else ()
        yield from tactics.withdrawal(turn, self) if cornered else ()
        yield from variations
        yield from tactics.dirty(turn, self)
        yield from () if cornered else tactics.withdrawal(turn, self)
        yield tactics.surrender(turn, self)
