"""A line of a menu: what it says, and the step that picking it takes."""

from typing import Literal

from msgspec import Struct

from solo.dice.faces import Faces
from solo.engine.actions import Action, Enter
from solo.engine.offers import Filling
from solo.engine.own_dice import HeroRoll
from solo.text import listed

Group = Literal["", "here", "talk", "leads", "more", "case", "back"]


class Fold(Struct, frozen=True):
    """Opens a list of lesser options, which may itself be `within` another."""

    title: str
    within: str = ""


class Back(Struct, frozen=True):
    pass


class Confirm(Struct, frozen=True):
    action: Action


class Shown(Struct, frozen=True):
    """What the player's own dice show."""

    faces: Faces


class GameRolls(Struct, frozen=True):
    """Leaves this roll to the game, and perhaps the `rest` of the move's too."""

    rest: bool = False


# An action that still has blank slots, or needs confirming, opens a menu.
Step = Action | Fold | Back | Confirm | Shown | GameRolls


class Option(Struct, frozen=True, omit_defaults=True):
    """`odds` is the exact chance of what `trait` names. `pick` is what it puts in a slot."""

    step: Step
    id: str
    label: str
    odds: float | None = None
    trait: str = ""
    minutes: int = 0
    about: tuple[str, ...] = ()
    risk: str = ""
    note: str = ""
    group: Group = ""
    pick: str = ""
    # What a notebook entry is listed under.
    heading: str = ""

    @property
    def subjects(self) -> str:
        """Whom or what it is about, unless the label already says."""

        def named(name: str) -> bool:
            words = name.removeprefix("The ").split()
            return any(len(w) > 2 and w[0].isupper() and w in self.label for w in words)

        obvious = self.group in ("talk", "back") or all(map(named, self.about))
        return "" if obvious else listed(self.about)


class Menu(Struct, frozen=True):
    """`options` answer `prompt`, which is blank at the top. `folded` are out of view."""

    prompt: str
    options: list[Option]
    folded: list[Option]
    # The sentence that the options would go into.
    filling: Filling | None = None
    # The move that waits for the player to type an answer.
    typing: Enter | None = None
    # The roll that waits for the player's own dice.
    roll: HeroRoll | None = None
    # What the last pick was, since a player's own words may have been taken for another.
    echo: str = ""

    @property
    def playable(self) -> list[Option]:
        return self.options + self.folded

    @property
    def picks_entry(self) -> bool:
        return any(option.heading for option in self.options)

    @property
    def is_casework(self) -> bool:
        """Whether it is best answered with the notebook open."""
        return bool(self.filling) or self.picks_entry

    @property
    def takes_figures(self) -> bool:
        """Whether digits may begin an answer, such as a year or a time, and so pick nothing yet."""
        if self.filling:
            return any(option.label[:1].isdecimal() for option in self.options)
        return any(isinstance(option.step, Enter) for option in self.options)

    @property
    def back(self) -> Option | None:
        return self.options[-1] if self.prompt else None
