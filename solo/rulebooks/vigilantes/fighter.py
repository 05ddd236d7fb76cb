"""What heroes and villains have alike, and the sums that a battle needs from it."""

from functools import lru_cache

from msgspec import Struct

from solo.rulebooks.vigilantes.powers import ATTACKS, FISTS, defenses

FRONT, FLANK, REAR = 0, 20, 40
PER_LEVEL = 3
COMPANION_BONUS = 10
LEAST_CHANCE, MOST_CHANCE = 5, 95
FLIGHT_INCHES = 6


def modifier(score: int) -> int:
    """Nothing from 9 to 12, and a step for each three points beyond."""
    return max(0, (score - 10) // 3) + min(0, (score - 9) // 3)


class Fighter(Struct, frozen=True):
    """Scores as they stand, with origin, training and heightening counted in."""

    strength: int
    intelligence: int
    constitution: int
    dexterity: int
    charisma: int
    level: int
    hit_points: int
    powers: tuple[str, ...]
    heightened_dexterity: bool = False

    @property
    def power_potential(self) -> int:
        return self.strength + self.intelligence + self.constitution + self.dexterity

    @property
    def movement(self) -> int:
        inches = (4 + self.dexterity // 3) * (2 if "speed" in self.powers else 1)
        return inches + (FLIGHT_INCHES if "flight" in self.powers else 0)

    @property
    def fleet(self) -> bool:
        return self.heightened_dexterity or "flight" in self.powers or "speed" in self.powers

    @property
    def evasion(self) -> int:
        return 1 + self.dexterity

    @property
    def attacks(self) -> list[str]:
        """Those that are powers."""
        return [power for power in self.powers if power in ATTACKS]

    def score(self, trait: str) -> int:
        return int(getattr(self, trait))

    def damage_bonus(self, attack: str) -> int:
        direct = 0 if ATTACKS[attack].ranged else modifier(self.strength)
        return direct + modifier(self.intelligence) + modifier(self.dexterity)

    def damage(self, attack: str = FISTS, dice: int = 1, extra: int = 0) -> str:
        bonus = self.damage_bonus(attack) + extra
        return f"{dice if dice > 1 else ''}d{ATTACKS[attack].die}{f'{bonus:+}' if bonus else ''}"


@lru_cache(maxsize=4096)
def chance_to_hit(attacker: Fighter, attack: str, defender: Fighter, modifiers: int = 0) -> int:
    """The five defenses, then levels and all else, as a percentage."""
    total = sum(defenses(attack, defender.powers)) + modifiers
    total += PER_LEVEL * (attacker.level - defender.level)
    total += COMPANION_BONUS if "animal companion" in attacker.powers else 0
    return max(LEAST_CHANCE, min(MOST_CHANCE, total))
