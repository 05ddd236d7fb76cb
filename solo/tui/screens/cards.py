"""The title card of an act, and the freeze-frame at the end."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.timer import Timer

from solo.engine.events import DEAL, Ending
from solo.engine.view import View
from solo.tui.art.skyline import DUSK, NIGHT, SUNSET, Painting, card_art
from solo.tui.ink import BLANK, Lines, centered, heading, ink, joined, wrap
from solo.tui.screens.base import Page
from solo.tui.widgets.canvas import Keys, Panel
from solo.tui.widgets.casework import stake_lines
from solo.tui.widgets.meters import flowed
from solo.tui.widgets.pages import Pages
from solo.tui.widgets.poster import Poster
from solo.tui.widgets.story import RESULTS

CARD_SECONDS = 1.8
_SKIES = {"solved": SUNSET, "partial": DUSK, "failed": NIGHT, "told": SUNSET}


class TitleCard(Vertical):
    """Lies over the game and goes by itself. It takes no focus, so it cannot lose a key."""

    _timer: Timer | None = None

    def __init__(self) -> None:
        self._art, self._caption = Poster(_lettered("")), Panel()
        super().__init__(self._art, self._caption)
        self.display = False

    def show(self, title: str, under: str) -> None:
        self.skip()
        self._art.show(_lettered(title.partition(":")[0]))
        self._caption.show(partial(_caption, title, under))
        self.display = True
        self._timer = self.set_timer(CARD_SECONDS, self.skip)

    def skip(self) -> bool:
        """Takes the card down, and says whether it was up."""
        timer, self._timer = self._timer, None
        if timer:
            timer.stop()
            self.display = False
        return timer is not None

    def on_click(self) -> None:
        self.skip()


def _lettered(words: str) -> Callable[[int, int], Painting]:
    return lambda width, height: card_art(width, height, words, SUNSET, False)


def _caption(title: str, under: str, width: int) -> Lines:
    name = centered((title.upper(), "bold $accent"), width)
    return [*name, *centered((under, "italic $muted"), width)]


class FreezeFrame(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "leave")]

    def __init__(self, view: View, ending: Ending) -> None:
        super().__init__()
        self._view, self._ending = view, ending

    def compose(self) -> ComposeResult:
        ending = self._ending
        yield Panel(_sprockets, id="film-top")
        yield Poster(lambda w, h: card_art(w, h, ending.title, _SKIES[ending.result], True))
        yield Panel(_sprockets, id="film-bottom")
        yield Pages(partial(_credits, self._view, ending), key="Space")
        yield Keys(("Enter", "close", "enter"), ("PgUp", "look back", "pageup"))


def _sprockets(width: int) -> Lines:
    return [ink((" ■ " * width)[:width])]


def _credits(view: View, ending: Ending, width: int) -> Lines:
    result, color = RESULTS[ending.result]
    top = joined(
        ((ending.title.upper(), "bold $accent"), (result, f"bold {color}"), ending.verdict)
    )
    figures = [
        ink((f"{label} ", "$muted"), (value, "bold"))
        for label, value in ending.figures
        if label != DEAL
    ]
    lines = [
        *centered(top, width),
        *centered((f"{view.hero} in “{view.title}”", "italic $muted"), width),
        BLANK,
        *(row for line in flowed(figures, width) for row in centered(line, width)),
    ]
    lines += [BLANK, heading("WHAT YOU DID", width)] if ending.recap else []
    lines += [line for deed in ending.recap for line in wrap(deed, width, "", "  ")]
    lines += [BLANK, heading("THE STAKES", width)] if ending.stakes else []
    lines += [line for stake in ending.stakes for line in stake_lines(stake, width)]
    if ending.sealed:
        lines += [
            BLANK,
            *centered(("The answer stays sealed until you ask for it.", "$muted"), width),
        ]
    lines += [BLANK, heading("THE TRUTH", width)] if ending.proof else []
    lines += [line for fact in ending.proof for line in wrap(fact, width, "", "  ")]
    lines += [BLANK, heading("WHAT YOU MISSED", width)] if ending.missed else []
    lines += flowed((ink(("◇ ", "$accent"), name) for name in ending.missed), width)
    if deal := dict(ending.figures).get(DEAL):
        lines += [BLANK, heading(DEAL.upper(), width), *wrap((deal, "bold"), width)]
    return lines
