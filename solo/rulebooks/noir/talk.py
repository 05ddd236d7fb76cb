"""Three rounds of talk, as interrogations and patter both have them."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import field

from solo.engine.api import AnyOffer, Gauge, sway_next_roll
from solo.rulebooks.noir.rolls import Aim, aim
from solo.rulebooks.noir.scene import Scene
from solo.rulebooks.noir.tally import NoirTurn
from solo.rulebooks.noir.traits import APPROACHES

ROUNDS = 3
GOOD_POINT = SWITCH = 2
# The least successes for the second, third and fourth row of a results table.
BANDS = (1, 3, 5)
MINUTES = {"intimidation": 5, "taunt": 10, "persuasion": 15}


def band(successes: int) -> int:
    return sum(successes >= least for least in BANDS)


class Talk(Scene, kw_only=True):
    KIND: ClassVar[str]
    LABELS: ClassVar[dict[str, str]]

    who: str
    rounds: int = 0
    won: int = 0
    # The approach that the subject is open to this round, and those that the hero has used.
    opening: str = ""
    used: list[str] = field(default_factory=list)
    helped: bool = False

    def resistance(self, turn: NoirTurn) -> int:
        return 0

    def is_over(self, turn: NoirTurn) -> bool:
        return self.rounds == ROUNDS or self.won >= BANDS[-1]

    def end(self, turn: NoirTurn) -> None:
        raise NotImplementedError

    def line(self, turn: NoirTurn, skill: str, modifier: int = 0) -> Aim:
        against = turn.stats(self.who).pool(APPROACHES[skill])
        modifier += (GOOD_POINT if skill == self.opening else 0) - self._switching(skill)
        return aim(turn, skill, modifier, against.plus(self.resistance(turn)))

    def lines(self, turn: NoirTurn) -> Iterator[AnyOffer]:
        for skill, label in self.LABELS.items():
            notes = [f"+{GOOD_POINT} for the opening"] if skill == self.opening else []
            if self._switching(skill):
                notes.append(f"-{self._switching(skill)} for switching")
            risk = "-1 next if it fails" if skill == "intimidation" else ""
            label, line = label.format(turn.short(self.who)), self.line(turn, skill)
            yield self.gamble(turn, skill, label, line, MINUTES[skill], ", ".join(notes), risk)

    def settle(self, turn: NoirTurn, move: str, aim: Aim, total: int) -> None:
        count = aim.successes(total)
        self.rounds, self.won = self.rounds + 1, self.won + count
        self.helped |= move == "team"
        if not aim.who and aim.trait not in self.used:
            self.used.append(aim.trait)
        table = "the screws" if move == "screws" else f"{self.KIND} by {aim.trait}"
        turn.tell(
            f"a second voice in {self.KIND}" if move == "team" else table,
            count > 0,
        )
        if move == "intimidation" and not count:
            sway_next_roll(turn, -1)
        if self.is_over(turn):
            self.end(turn)
        else:
            self.next_round(turn)

    def next_round(self, turn: NoirTurn) -> None:
        """A soft spot shows at once, and is likelier than the rest to show again."""
        soft = turn.stats(self.who).soft_spot
        likely = [*APPROACHES, soft] if soft else list(APPROACHES)
        self.opening = soft if soft and not self.rounds else turn.chance.stream("foes").pick(likely)
        self.doing = turn.flavor(f"open to {self.opening}")

    def gauges(self, needed: int) -> tuple[Gauge, ...]:
        return Gauge("Round", self.rounds + 1, ROUNDS), Gauge(
            "Successes", self.won, needed, goal=True
        )

    def _switching(self, skill: str) -> int:
        return SWITCH * sum(other != skill for other in self.used)
