"""The player's series: start one, see how it stands, and play its next episode."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from solo.present.series import facts_of, history_of
from solo.saves.series import Series, all_series, path_of
from solo.text import counted
from solo.tui.ink import BLANK, Lines, ink, stripes, table, wrap
from solo.tui.screens.browser import Browser
from solo.tui.screens.cast import cast_new_case
from solo.tui.screens.dialogs import ask, choose
from solo.tui.screens.guide import Guide
from solo.tui.screens.reader import reporting
from solo.tui.screens.shelf import offer_export
from solo.tui.widgets.picker import Row
from solo.tui.widgets.story import RESULTS

_NEW = "Start a series"
_PITCH = (
    "Play any episodes, in any order, as one long show. Your hero, their name with the captain, "
    "the stakes won and lost, and your own people and threads carry over. A culprit who gets away "
    "can turn up again in a newly dealt case."
)


class SeriesShelf(Browser[Series | str]):
    KEYS = (("↑↓", "choose", "down"), ("Enter", "next episode", "enter"), ("E", "export", "e"))
    BINDINGS: ClassVar[list[BindingType]] = [Binding("e,E", "export")]

    def __init__(self) -> None:
        super().__init__("Series")

    def load(self) -> tuple[Sequence[Series | str], Sequence[object]]:
        found, problems = all_series()
        return [*found, _NEW], problems

    def row(self, item: Series | str) -> Row:
        if isinstance(item, str):
            return Row(ink((item, "$accent")))
        return Row(ink(item.name), ink((counted(len(item.chapters), "episode"), "$muted")))

    def describe(self, item: Series | str, width: int) -> Lines:
        name = item if isinstance(item, str) else item.name
        lines = [*wrap((name.upper(), "bold $accent"), width), stripes(min(width, 30))]
        if isinstance(item, str):
            return [*lines, *wrap(_PITCH, width)]
        lines += table(facts_of(item), width)
        for title, result, stakes in reversed(history_of(item)):
            mark, color = RESULTS[result]
            lines += [BLANK, *wrap((title, "bold"), width, (f"{mark[0]} ", color))]
            for stake in stakes:
                lines += wrap((str(stake), "$muted"), width, ("  ", ""))
        return lines

    def open(self, item: Series | str) -> None:
        if isinstance(item, str):
            ask(self.app, "What is your series called?", "", self._next_episode)
        else:
            self._next_episode(item.name)

    def action_export(self) -> None:
        if isinstance(item := self.current, Series):
            offer_export(self, item.path.stem, item.name, item.tapes)

    def _next_episode(self, name: str) -> None:
        def go_on(choice: int) -> None:
            cast_new_case(self, name) if choice else self.app.push_screen(Guide(name))

        with reporting(self, "That cannot be a series"):
            path_of(name)
            ways = ("An episode from the guide", "A newly dealt case")
            choose(self.app, f"Next, on {name}", ways, go_on)
