"""Good play against taking the highest percentage: python benchmarks/contests.py [KIND ...]

Each Mean Streets contest is played between equals, through the real engine. The good player is a
policy learned on one set of seeds and measured on another, so the true best is at least as good.
"""

import sys
from collections import Counter, defaultdict
from random import Random

from msgspec.structs import astuple

from solo.engine import loop
from solo.engine.flow import settle
from solo.engine.game import Game
from solo.engine.ids import id_of
from solo.engine.turn import Turn
from solo.library.heroes import hero_from
from solo.library.shows import show_from
from solo.rulebooks.mean_streets.traits import ATTRIBUTES, SKILLS

LESSONS, GAMES_A_LESSON, GAMES = 8, 1500, 3000
LEAD, FEWEST, MOST = 0.10, 3, 6

# The field that names the other side, and the outcome that counts as a win.
KINDS = {
    "chase": ("quarry", "caught"),
    "getaway": ("pursuer", "escaped"),
    "fight": ("foes", "won"),
    "shootout": ("foes", "won"),
    "interrogation": ("suspect", "talks"),
    "stakeout": ("target", "more"),
}
LEVELS = "".join(f"{trait}: 3\n" for trait in (*ATTRIBUTES, *SKILLS))
HERO = hero_from(f"# Hero\n{LEVELS}", "hero.md", "hero")


def episode(kind):
    # A stakeout has `more` to see only if its author wrote some.
    more = "more: The rest.\nmoves in: You move in.\nmade: Made.\n" if kind == "stakeout" else ""
    text = (
        f"# Even\nhours: 48\noracle: off\n## {kind}: Action\n{KINDS[kind][0]}: Vic\n{more}\n"
        f"## Cast: Vic\n{LEVELS}\n## Place: Home\nHome.\n"
    )
    return show_from(text, "episode.md", "episode").show


def in_view(turn, options):
    """The meters, the options and the tell, without the wording that varies from game to game.

    A contest keeps what the other side is showing as one word, such as "wild".
    """
    picture = turn.contest.picture(turn)
    words = (each for each in astuple(turn.contest) if isinstance(each, str) and " " not in each)
    odds = ((name, offer.odds) for name, offer in options.items())
    return picture.title, picture.gauges, picture.track, *words, *odds


def play(kind, show, seed, player):
    """Whether the hero won, and each thing that they saw with what they did about it."""
    game = Game(show, HERO, seed)
    turn = Turn(game, loop.start(game)[0])
    begin = loop.offers(turn)[0]
    begin.act(turn, begin.action)
    settle(turn)
    moves = []
    while turn.contest:
        # Both players keep to the listed options, and neither breaks the law or spends a combo.
        listed = [o for o in turn.contest.offers(turn) if not (o.minor or o.ask)]
        fair = [o for o in listed if not (o.trouble or o.spends)] or listed
        options = {id_of(offer.action): offer for offer in fair}
        seen = in_view(turn, options)
        moves.append((seen, name := player(seen, options)))
        options[name].act(turn, options[name].action)
    outcome = next(event.text for event in turn.events if event.tag == "outcome")
    return outcome == KINDS[kind][1], moves


def highest_odds(seen, options):
    """Of equals, and where nothing shows odds, it takes the first."""
    return max(options, key=lambda name: options[name].odds or 0)


class Learner:
    """Counts where each option led, and works back from the wins to what each is worth."""

    def __init__(self):
        self.dice = Random(0)
        self.places = {}
        self.led_to = defaultdict(lambda: defaultdict(Counter))
        self.worth = {}

    def place(self, seen):
        return self.places.setdefault(seen, len(self.places))

    def best(self, seen, options):
        worth = self.worth.get(self.places.get(seen))
        return max(worth, key=worth.get) if worth else highest_odds(seen, options)

    def explore(self, seen, options):
        if self.worth and self.dice.random() < 0.6:
            return self.best(seen, options)
        tried = self.led_to[self.place(seen)]
        return min(options, key=lambda name: tried[name].total() if name in tried else 0)

    def watch(self, won, moves):
        places = [self.place(seen) for seen, _ in moves]
        after = [*places[1:], "won" if won else "lost"]
        for place, (_, name), then in zip(places, moves, after, strict=False):
            self.led_to[place][name][then] += 1

    def think(self):
        value = defaultdict(float, won=1.0)
        for _ in range(12):
            for place, tried in reversed(self.led_to.items()):
                # One loss is added to each count, so that a lucky try or two proves little.
                self.worth[place] = {
                    name: sum(value[then] * n for then, n in ends.items()) / (ends.total() + 1)
                    for name, ends in tried.items()
                }
                value[place] = max(self.worth[place].values())


def measure(kind, show, player):
    games = [play(kind, show, seed, player) for seed in range(GAMES)]
    return sum(won for won, _ in games) / GAMES, sum(len(moves) for _, moves in games) / GAMES


def compare(kind):
    show, learner = episode(kind), Learner()
    for lesson in range(LESSONS):
        first = GAMES + lesson * GAMES_A_LESSON
        for seed in range(first, first + GAMES_A_LESSON):
            learner.watch(*play(kind, show, seed, learner.explore))
        learner.think()
    best, length = measure(kind, show, learner.best)
    plain, plain_length = measure(kind, show, highest_odds)
    met = best - plain >= LEAD and FEWEST <= length <= MOST
    print(
        f"{kind:<14} best play {best:.1%} in {length:.1f} decisions, highest odds {plain:.1%} in "
        f"{plain_length:.1f}: {100 * (best - plain):+.1f} points{'' if met else '  MISSED'}",
        flush=True,
    )
    return met


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(KINDS):
        sys.exit(f"No such contest: {', '.join(sorted(unknown))}. Try {', '.join(KINDS)}.")
    print(f"Target: a lead of {100 * LEAD:.0f} points, in {FEWEST} to {MOST} decisions.")
    results = [compare(kind) for kind in sys.argv[1:] or KINDS]
    sys.exit(not all(results))
