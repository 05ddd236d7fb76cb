"""What a game takes from its series, and what it gives back."""

from contextlib import suppress
from typing import Any

from solo.engine.heroes import Hero
from solo.engine.own import key_of
from solo.engine.past import Past
from solo.engine.turn import AnyTurn
from solo.library.heroes import find_hero, hero_from
from solo.library.shows import Loaded
from solo.problems import SoloError
from solo.saves import series
from solo.saves.records import Card
from solo.saves.series import Chapter, Star
from solo.session.growth import outside_file

# What a result does to the hero's name with the captain.
_MARKS = {"solved": -1, "partial": 0, "failed": 1, "told": 0}


def past_of(name: str | None, rules: str) -> Past | None:
    """A series as it stands, if there is one of that name yet."""
    path = series.path_of(name) if name is not None else None
    return series.read_series(path).past(rules) if path and path.exists() else None


def star_of(name: str, rules: str) -> Hero[Any] | None:
    """The series' hero for these rules, as their file now has them, if it has one yet."""
    path = series.path_of(name)
    if not path.exists() or not (star := series.read_series(path).star(rules)):
        return None
    with suppress(SoloError):
        return find_hero(star.file or star.id, rules)
    return hero_from(star.text, star.id, star.id)


def cast_for(loaded: Loaded, hero: str | None, name: str | None) -> Hero[Any]:
    """The hero who was asked for, or else the series' own, or else the episode's."""
    star = star_of(name, loaded.show.rulebook.id) if name is not None and not hero else None
    return star or loaded.cast(hero)


def join(name: str, hero: Hero[Any]) -> Past:
    star = Star(hero.rules, hero.id, hero.name, outside_file(hero), hero.text)
    try:
        return series.join(name, star).past(hero.rules)
    except OSError as error:
        raise SoloError(f"{series.path_of(name)} cannot be written: {error.strerror}.") from None


def record(turn: AnyTurn, card: Card, frames: list[str]) -> None:
    """Adds a finished game to its series, if it has one. Raises SoloError or OSError."""
    past, ending, book = turn.game.past, turn.story.ending, turn.rulebook
    if not past or not ending or not card.growth:
        return
    people, own, culprit = turn.state.people, turn.state.margin.own, turn.episode.case.culprit
    # While the answer is sealed, the culprit's name would give it away.
    fled = (
        [who for who in people.escaped if who == culprit or not culprit]
        if not ending.sealed
        else []
    )
    misconduct = book.standing(turn, past.standing) - past.standing
    chapter = Chapter(
        game=card.growth.game,
        rules=book.id,
        result=ending.result,
        stakes={stake.name: bool(stake.won) for stake in ending.stakes},
        standing=misconduct + (_MARKS[ending.result] if turn.episode.case.questions else 0),
        own=[each for each in own if each not in past.own],
        dropped=[each for each in past.own if key_of(each) not in map(key_of, own)],
        escaped=[turn.name(who) for who in fled],
        arrested=[turn.name(who) for who in people.arrested],
        card=card,
        frames=frames,
    )
    series.record(past, chapter)
