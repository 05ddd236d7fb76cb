"""The episode guide, laid out as an evening's listings."""

from solo.library.episodes import Listing, all_episodes
from solo.library.shows import load_show
from solo.problems import Problem
from solo.tui.ink import BLANK, Lines, ink, joined, stripes, wrap
from solo.tui.screens.browser import Browser
from solo.tui.screens.cast import Cast, rules_name
from solo.tui.widgets.picker import Row


class Guide(Browser[Listing]):
    KEYS = (("↑↓", "choose", "down"), ("Enter", "play", "enter"))

    def __init__(self) -> None:
        super().__init__("Episode guide")

    def load(self) -> tuple[list[Listing], list[Problem]]:
        return all_episodes()

    def row(self, item: Listing) -> Row:
        channel = ink((f"{self.items.index(item) + 1:>2} ", "bold $primary"))
        group = "Your own" if item.own else rules_name(item.rules)
        return Row(ink(item.title), lead=channel, group=group)

    def describe(self, item: Listing, width: int) -> Lines:
        kind = "A case to solve" if item.case else "An adventure"
        return [
            *wrap((item.title.upper(), "bold $accent"), width),
            stripes(min(width, 30)),
            *wrap(joined((kind, f"{rules_name(item.rules)} rules")).stylize("$secondary"), width),
            BLANK,
            *wrap(item.blurb, width),
            BLANK,
            *wrap((str(item.path) * item.own, "$muted"), width),
        ]

    def open(self, item: Listing) -> None:
        with self.solo.reporting("This episode cannot be played"):
            self.app.push_screen(Cast(load_show(item.path)))
