"""The player's options, with their odds, time and risk."""

from collections.abc import Sequence

from textual.content import Content

from solo.engine.clock import span
from solo.engine.offers import Option
from solo.text import percent
from solo.tui.ink import ink, joined
from solo.tui.widgets.meters import bar
from solo.tui.widgets.picker import Row

_GROUPS = {"here": "", "talk": "", "leads": "Leads"}
_GROUPED_FROM = 7


def option_rows(options: Sequence[Option], grouped: bool) -> list[Row]:
    digits = len(str(len(options)))
    groups = [_GROUPS.get(option.group, "Also") for option in options]
    grouped = grouped and len(options) >= _GROUPED_FROM and len(set(groups)) > 1
    return [
        Row(
            ink((option.label, "$muted" if option.id == "back" else "")),
            terms(option),
            ink((f"{number:>{digits}} ", "bold $primary")),
            group * grouped,
        )
        for number, (option, group) in enumerate(zip(options, groups, strict=True), 1)
    ]


def terms(option: Option) -> Content:
    unnamed = [name for name in option.about if not _names(option.label, name)]
    return joined(
        (
            (", ".join(unnamed) * (option.group != "back"), "$secondary"),
            (option.note, "italic $muted"),
            (f"! {option.risk}" * bool(option.risk), "$error"),
            (span(option.minutes) * bool(option.minutes), "$accent"),
            "" if option.odds is None else _odds(option.trait, option.odds),
        ),
        "  ",
    )


def _odds(trait: str, odds: float) -> Content:
    color = "$success" if odds >= 0.6 else "$warning" if odds >= 0.35 else "$error"
    figure = (f"{percent(odds):>3}", f"bold {color}")
    return joined(((trait, "$muted"), bar(odds, 5, color, "■", "□"), figure), " ")


def _names(label: str, name: str) -> bool:
    words = name.removeprefix("The ").split()
    return any(len(word) > 2 and word[0].isupper() and word in label for word in words)
