"""What the rules know of anyone but the hero."""

from typing import Annotated

from solo.rulebooks.stray_bullet.codes import code_of
from solo.rulebooks.stray_bullet.gear import ARMOR, GUNS, MELEE
from solo.script.fields import one_of
from solo.script.parts import Stats

_CODES = [str(code_of(count)) for count in range(1, 11)]

Trait = Annotated[str, one_of(*_CODES)]
Skill = Annotated[str, one_of("none", *_CODES)]


class Extra(Stats, frozen=True, kw_only=True):
    strength: Trait = "2D"
    dexterity: Trait = "2D"
    stamina: Trait = "2D"
    willpower: Trait = "2D"
    attack: Skill = "1D"
    dodge: Skill = "1D"
    gun: Annotated[str, one_of(*GUNS)] = "Beretta"
    armor: Annotated[str, one_of(*ARMOR)] = "none"
    melee: Annotated[str, one_of(*MELEE)] = "fists"
