"""What the player may do: as they see it, and as the engine carries it out."""

from collections.abc import Callable

from msgspec import Struct

from solo.text import listed

Picks = tuple[str, ...]


class Move(Struct, frozen=True, omit_defaults=True):
    """An option's id, the player's words if it takes any, and answers to its menus."""

    option: str
    text: str = ""
    picks: Picks = ()


class Option(Struct, frozen=True, omit_defaults=True):
    """`odds` is the exact chance of what `trait` names; `risk` and `note` are a few words."""

    id: str
    label: str
    odds: float | None = None
    trait: str = ""
    minutes: int = 0
    about: tuple[str, ...] = ()
    risk: str = ""
    note: str = ""
    group: str = ""

    @property
    def subjects(self) -> str:
        """Whom or what it is about, unless the label already says."""

        def named(name: str) -> bool:
            words = name.removeprefix("The ").split()
            return any(len(w) > 2 and w[0].isupper() and w in self.label for w in words)

        return "" if self.group == "talk" or all(map(named, self.about)) else listed(self.about)


class Menu(Struct, frozen=True):
    prompt: str
    options: list[Option]


class Offer(Struct, frozen=True):
    """An option, and what it does.

    `act` gets the player's picks, one argument each, after their words if `words` asks for any.
    `menu` gets the picks so far and returns the next question, or None when it has enough.
    Offers that share a `fold` hide behind one option of that name; `typed` ones are never listed.
    """

    option: Option
    act: Callable[..., object]
    menu: Callable[[Picks], Menu | None] | None = None
    fold: str = ""
    typed: bool = False
    words: bool = False


def asking(*menus: Callable[[Picks], Menu]) -> Callable[[Picks], Menu | None]:
    """A fixed run of questions."""
    return lambda picks: menus[len(picks)](picks) if len(picks) < len(menus) else None


OTHER_WAYS = "Try it another way"
