"""How a series stands, in words."""

from solo.engine.events import Stake
from solo.engine.past import standing_in_words
from solo.saves.series import Series

_OWN = {"person": "Your people", "place": "Your places", "thread": "Open threads"}


def facts_of(series: Series) -> list[tuple[str, str]]:
    lead, *guests = series.stars
    past = series.past(lead.rules)
    facts = {
        "Starring": lead.name,
        "In spin-offs": "; ".join(star.name for star in guests),
        "With the captain": standing_in_words(past.standing).capitalize(),
        "At large": "; ".join(f"{each.name}, from {each.episode}" for each in past.fugitives),
    }
    for kind, label in _OWN.items():
        facts[label] = "; ".join(o.name for o in past.own if o.kind == kind and not o.closed)
    return [(label, text) for label, text in facts.items() if text]


def history_of(series: Series) -> list[tuple[str, str, list[Stake]]]:
    """Each episode's title, result and stakes."""
    return [
        (each.card.title, each.result, [Stake(name, won) for name, won in each.stakes.items()])
        for each in series.chapters
    ]
