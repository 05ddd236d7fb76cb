"""Sorts notebook entries under headings, from nothing that the case board does not show."""

from collections import Counter

from msgspec.structs import replace

from solo.engine.turn import AnyTurn
from solo.engine.view import subjects_of
from solo.present.options import Option

CONCLUSIONS, REST, STRUCK = "Your conclusions", "Other entries", "Struck out"
# Whoever or whatever is no suspect needs this many entries to earn a heading.
ENOUGH = 3


def under_headings(turn: AnyTurn, entries: list[Option], who: str) -> list[Option]:
    """Conclusions, then what is about `who`, each suspect and each other large subject."""
    if not turn.episode.case.inquiries:
        # Episodes from before the board had questions keep the numbers that their entries had.
        return [replace(option, heading="Your notebook") for option in entries]
    case = turn.state.case
    suspects = (name for name in turn.state.people.known if turn.person(name).kind == "suspect")
    about = {each.pick: subjects_of(turn.episode.entries[each.pick]) for each in entries}
    counts = Counter(name for pick in about if pick not in case.made_from for name in about[pick])
    large = (name for name, count in counts.most_common() if count >= ENOUGH)
    titles = {name: f"About {turn.name(name)}" for name in (who, *suspects, *large) if name}

    def heading(entry: str) -> str:
        if entry in case.made_from:
            return STRUCK if entry in case.broken else CONCLUSIONS
        return next((title for name, title in titles.items() if name in about[entry]), REST)

    order = [CONCLUSIONS, *titles.values(), REST, STRUCK]
    headed = (replace(option, heading=heading(option.pick)) for option in entries)
    return sorted(headed, key=lambda option: order.index(option.heading))
