"""Every point that a creator sells changes something in play, in every rulebook.

Two heroes a step apart meet the same bundled checks, conditions, errands and contests with the same
dice. Only ids, odds, costs and results are compared, since words may just quote the sheet.
"""

from functools import cache, partial
from itertools import pairwise, product
from random import Random

import pytest
from msgspec import to_builtins

from solo.engine.api import call_scene
from solo.engine.flow import settle
from solo.engine.game import Game
from solo.engine.ids import id_of
from solo.engine.state import State
from solo.engine.turn import Turn
from solo.library.episodes import all_episodes
from solo.library.heroes import hero_file, hero_from
from solo.library.shows import load_show
from solo.rulebooks import REGISTRY, rulebook
from solo.script import steps
from tests.support import Play, load

SEEDS, CONTESTS_A_DAY, MOVES = 12, 6, 25
NAME = "Juggling"


def bundled(rules):
    return [load_show(each.path).show for each in all_episodes()[0] if each.rules == rules]


def begun(show, hero, seed=1):
    state = State(tally=to_builtins(show.rulebook.new_tally(hero.sheet)))
    state.story.started = True
    return Turn(Game(show, hero, seed), state)


def terms(offers):
    return [(id_of(offer.action), offer.odds, offer.minutes) for offer in offers]


def on_a_check(show, check, hero):
    turn, book = begun(show, hero), show.rulebook
    ways = (*book.ways(turn, check), *book.second_chances(turn, check, "plain"))
    return [(way.id, way.odds, way.minutes) for way in ways]


def on_conditions(show, tests, hero):
    return [*map(begun(show, hero).holds, tests)]


def between_scenes(show, trouble, hero):
    turn, book = begun(show, hero), show.rulebook
    for _ in range(trouble):
        book.setback(turn)
        book.misconduct(turn, 1)
    looks = [book.notice(turn, searching).odds for searching in (False, True)]
    return terms(book.errands(turn)), looks, book.has_badge(turn), book.warrant_minutes(turn, 60)


def with_a_lead(play, hero):
    """Contacts are no use until there is something in the notebook."""
    turn = begun(play.game.show, hero)
    turn.state.case, turn.state.people = play.state.case, play.state.people
    return terms(turn.rulebook.errands(turn))


def play_on(turn, dice, offer=None):
    """All that is offered and all that comes of it, until the contest in hand is over."""
    for _ in range(MOVES):
        settle(turn)
        offers = [offer] if offer else list(turn.contest.offers(turn)) if turn.contest else []
        if not offers:
            break
        yield terms(offers)
        gambles = [each for each in offers if each.odds is not None]
        offer = dice.choice(gambles if gambles and dice.random() < 0.9 else offers)
        action = offer.action
        while slot := offer.slot(action):
            action = action.filled(slot.field, dice.choice(slot.candidates).id)
        offer.act(turn, action)
        offer = None
    yield [(e.throw.odds, e.throw.success) for e in turn.events if e.throw], turn.state.clock.now
    start, now = (to_builtins(t) for t in (turn.rulebook.new_tally(turn.sheet), turn.tally))
    yield {key: n - start.get(key, 0) for key, n in now.items() if isinstance(n, int)}
    yield [e.text for e in turn.events if e.tag == "outcome" or e.kind == "clue"]


def on_errands(show, seed, hero):
    turn, dice, seen = begun(show, hero, seed), Random(seed), []
    for _ in range(MOVES):
        if errands := list(show.rulebook.errands(turn)):
            seen += play_on(turn, dice, dice.choice(errands))
    return seen


def in_side_scenes(show, kind, seed, hero):
    """Several in a row, as random events start them, so that cash and luck run out."""
    turn, dice, seen = begun(show, hero, seed), Random(seed), []
    for _ in range(CONTESTS_A_DAY):
        call_scene(turn, kind)
        seen += play_on(turn, dice)
    return seen


def in_a_scene(show, scene, seed, hero):
    turn = begun(show, hero, seed)
    turn.next = scene, 0
    return [*play_on(turn, Random(seed))]


def probes(rules):
    """Each thing that a hero may meet, as a function from the hero to what a player would see."""
    stock = load(f"# Day\nrules: {rules}\nhours: 999\noracle: off\n## Place: Home\nHome.\n").show
    found, checks, scenes = [partial(between_scenes, stock, n) for n in (0, 1)], {}, []
    case = f"# Lead\nrules: {rules}\n## Place: Home\nclue: Key\n## Clue: Key\n"
    case += "".join(f"## Clue: {each}\nfavor: {each}, Key\n" for each in stock.rulebook.favors)
    found.append(partial(with_a_lead, Play(case)))
    for show in (stock, *bundled(rules)):
        episode = show.script.cuts[show.cut_for(1)]
        parts = [*episode.parts(), *(show.events if show is stock else ())]
        every = [step for part in parts for step in part.steps()]
        checks |= {step.check: None for step in every if isinstance(step, steps.Roll)}
        conditions = [step.condition for step in every if isinstance(step, steps.Branch)]
        conditions += [choice.condition for part in parts for choice in part.choices]
        conditions += [getattr(part, "when", True) for part in parts]
        tests = [t for each in conditions for t in steps.tests_in(each) if t.kind == "level"]
        found.append(partial(on_conditions, show, tests))
        kinds = show.rulebook.contests
        scenes += [(show, name) for name, scene in episode.scenes.items() if scene.kind in kinds]
    found += [partial(on_a_check, stock, check) for check in checks]
    for seed in range(SEEDS):
        found.append(partial(on_errands, stock, seed))
        found += [partial(in_side_scenes, stock, kind, seed) for kind in stock.rulebook.contests]
        found += [partial(in_a_scene, show, name, seed) for show, name in scenes if seed < 2]
    return found


class Shop:
    """A rulebook's creator, and the means to tell two of its heroes apart."""

    def __init__(self, rules):
        book = rulebook(rules)
        self.form = cache(lambda *values: book.form(dict(values), 1))
        self.hero = cache(lambda text: hero_from(hero_file("Sam", rules, text), "sam.md", "sam"))
        self.seen = cache(lambda probe, text: probe(self.hero(text)))
        self.probes, self.telling = probes(rules), []
        rows = [row for row in self.form().rows if row.picks]
        self.lavish = tuple((row.key, row.picks[-1].value) for row in rows)
        # Every level at its lowest, and not the first occupation, which comes with free contacts.
        named = [(key, value) for key, value in self.lavish if not value.isdigit()]
        rows = [row for row in self.form(*named).rows if row.picks]
        self.frugal = (*((row.key, row.picks[0].value) for row in rows), *named)

    def rows(self):
        """Each row, with what must be filled in for it to be shown."""
        plain = {row.key: row for row in self.form().rows}
        for key, row in plain.items():
            yield row, ()
            more = () if row.picks else self.form((key, NAME)).rows
            yield from ((new, ((key, NAME),)) for new in more if new.picks and new.key not in plain)

    def steps(self, row, given):
        """Each level with the one below it, and any other pick with the last at another price."""
        picks = [pick.value for pick in row.picks]
        if not picks:
            without, named = (self.hero(self.form((row.key, text)).text) for text in ("", NAME))
            yield from [("", NAME)] if named.points > without.points else []
            return
        if all(map(str.isdigit, picks)):
            yield from pairwise(picks)
            return
        price = [self.form(*given, (row.key, pick)).budget for pick in picks]
        for at, pick in enumerate(picks):
            if others := [picks[n] for n in range(at) if price[n] != price[at]]:
                yield others[-1], pick

    def matters(self, given, key, pair):
        # Shooting needs a hero with a gun, and a partner's skill needs one who lacks it.
        heroes = (), self.frugal if given else self.lavish
        # What told one step from the last will most likely tell the next.
        for probe, rest in product((*self.telling, *self.probes), heroes):
            one, other = (self.form(*rest, *given, (key, pick)).text for pick in pair)
            if self.seen(probe, one) != self.seen(probe, other):
                self.telling = [probe]
                return True
        return False

    def dead(self, wanted=bool):
        """The steps that change nothing, in the rows whose keys are wanted."""
        return [
            f"{row.key}: {' to '.join(pair)}"
            for row, given in self.rows()
            if wanted(row.key)
            for pair in self.steps(row, given)
            if not self.matters(given, row.key, pair)
        ]


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_step_that_can_be_bought_changes_something_in_play(rules):
    assert not Shop(rules).dead()


def test_a_skill_that_nothing_rolls_is_found_out():
    shop = Shop("noir")
    assert not shop.dead("strength".__eq__)
    shop.probes, shop.telling = [probe for probe in shop.probes if probe.func is between_scenes], []
    assert len(shop.dead("strength".__eq__)) == 4
