"""Deals cases and measures them against their targets: python benchmarks/generator.py [SEEDS]"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random
from statistics import mean
from time import perf_counter
from zlib import crc32

from figures import peak_megabytes, show

from solo.engine.game import Game
from solo.generator.cases import case_of
from solo.generator.dealer import SHOE, Dealer
from solo.generator.deck import load_deck
from solo.generator.rows import Row
from solo.generator.slots import Filler, Seat
from solo.script.parts import Clue, Deduction
from solo.script.steps import Prose, words_of
from solo.text import slug
from solo.workbench.check import check_episode
from solo.workbench.games import play_out, player_for
from solo.workbench.playtest import heroes_for, is_proved, sentences_in
from solo.workbench.reachability import PROOF, graph_of

SEEDS, LESSONS_A_SEED, EPOCHS = 500, 3, 8
PRONOUNS = "he|she|him|her|his|hers|himself|herself|man|woman"


@cache
def dealer():
    return Dealer(load_deck(with_own=False))


def slot(hand, seat, name):
    return Filler(hand).filled([Row(f"{{{name}}}", "", 0)], Seat(seat))[0].text


def prose(part):
    return [words_of(step.text) for step in part.steps() if isinstance(step, Prose)]


def masker(hand):
    """Takes the names out of a text, so that a sentence with other names in it is the same one."""
    people = hand.frame.words("people")
    keys = ("name", "short", "errand") if hand.frame.hiding == ["secret"] else ("name", "short")
    names = {slot(hand, seat, key) for seat in people for key in keys}
    own = ("boss", "boss name", "witness", "house", "night", "way out", "room", "prize")
    names |= {slot(hand, "", key) for key in own}
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"\b({either}|{PRONOUNS})\b", re.IGNORECASE)
    return lambda text: pattern.sub("_", text)


def seen_before_accusing(show, cut):
    """Each paragraph that a player can read before they name anybody, but for conclusions."""
    episode = show.script.cuts[cut]
    graph = graph_of(episode, show.rulebook)
    reached = {name for _, name in graph.reach(lambda rule: rule.tag == "verdict")}
    parts = [*episode.scenes.values(), *episode.entries.values()]
    parts = [part for part in parts if part.id in reached and not isinstance(part, Deduction)]
    talk = [step for p in episode.cast.values() for c in p.choices for step in c.body]
    talk += [step for person in episode.cast.values() for step in person.body]
    spoken = [words_of(step.text) for step in talk if isinstance(step, Prose)]
    return [text for part in parts for text in prose(part)] + spoken


def lineup(hand, show):
    """Each suspect's features with and without the telling clues, and the culprit's number.

    A telling clue is one whose note is not the same in every cut.
    """
    cut, cuts = show.cut_for(hand.seed), show.script.cuts.values()
    episode, mask = show.script.cuts[cut], masker(hand)
    clues = [entry for entry in episode.entries.values() if isinstance(entry, Clue)]
    telling = [
        clue
        for clue in clues
        if any(clue.id not in c.entries or prose(c.entries[clue.id]) != prose(clue) for c in cuts)
    ]
    hidden = {text for clue in telling for text in prose(clue)}
    texts, blind, sighted = seen_before_accusing(show, cut), [], []
    people = hand.frame.words("people")
    for seat in people:
        short, role = slot(hand, seat, "short"), (hand.frame.id, seat)
        cards = {role, *(card.id for card in hand.seats[seat])}
        for features, shown in ((blind, set(texts) - hidden), (sighted, set(texts))):
            own = {mask(text) for text in shown if short in text}
            features.append(cards | own | {(role, crc32(mask(text).encode())) for text in shown})
    names = [slug(slot(hand, seat, "name")) for seat in people]
    culprit = next(n for n, name in enumerate(names) if name in episode.case.truth)
    return blind, sighted, culprit, len(telling)


def lesson(seed):
    hand = dealer().hand(seed)
    return lineup(hand, case_of(hand).loaded.show)


def measured(seed):
    hand = dealer().hand(seed)
    loaded = case_of(hand).loaded
    show, mask = loaded.show, masker(hand)
    secrets = {("has", slug(slot(hand, seat, "truth"))) for seat in hand.frame.words("people")}
    graphs = [graph_of(episode, show.rulebook) for episode in show.script.cuts.values()]
    heroes = heroes_for(loaded, None)
    game = Game(show, heroes[seed % len(heroes)], seed)
    detective, chance = (play_out(game, player_for(game, bot)) for bot in ("detective", "random"))
    written = [text for part in game.episode.parts() for text in prose(part)]
    read = [event.text for event in detective.events if event.kind in ("narration", "speech")]
    return {
        "frame": hand.frame.name,
        "problems": check_episode(loaded, loaded.file).problems,
        "detective": is_proved(game, detective.state),
        "random": is_proved(game, chance.state),
        "moves": len(detective.moves),
        "words": sum(len(text.split()) for text in read),
        "secret": not any(PROOF in g.reach(lambda rule: rule.gives in secrets) for g in graphs),
        "lineup": lineup(hand, show),
        "written": [each for text in written for each in sentences_in(mask(text))],
        "read": [each for text in read for each in sentences_in(mask(text))],
    }


def accuracy(lessons, tests, view):
    """Trains a perceptron on some cases, and gives the share of others that it gets right."""
    weights, dice = Counter(), Random(0)

    def guess(suspects):
        scores = [sum(weights[feature] for feature in features) for features in suspects]
        return dice.choice([n for n, score in enumerate(scores) if score == max(scores)])

    for _ in range(EPOCHS):
        for case in lessons:
            if (named := guess(case[view])) != case[2]:
                weights.update(case[view][case[2]])
                weights.subtract(case[view][named])
    return mean(guess(case[view]) == case[2] for case in tests)


def repeated(cases, key):
    """For each run of ten, the share of the last one's sentences that were in the other nine."""
    for end in range(SHOE, len(cases) + 1, SHOE):
        *before, last = (case[key] for case in cases[end - SHOE : end])
        known = {sentence for each in before for sentence in each}
        yield mean(sentence in known for sentence in last)


def speed():
    """The slowest of twelve deals with no seed, start-up and all, and the most memory."""
    times = []
    for _ in range(SHOE + 2):
        start = perf_counter()
        subprocess.run([sys.executable, "-m", "solo", "generate"], capture_output=True, check=True)
        times.append(perf_counter() - start)
    return max(times), peak_megabytes()


def main(count):
    seconds, megabytes = speed()
    with ProcessPoolExecutor() as pool:
        cases = list(pool.map(measured, range(1, count + 1), chunksize=SHOE))
        others = range(count + 1, count * (1 + LESSONS_A_SEED) + 1)
        lessons = list(pool.map(lesson, others, chunksize=SHOE))
    for seed, case in enumerate(cases, 1):
        for problem in case["problems"]:
            print(f"Seed {seed}, {case['frame']}: {problem}")
    for frame in sorted({case["frame"] for case in cases}):
        own = [case for case in cases if case["frame"] == frame]
        proved, moves, words = (mean(c[k] for c in own) for k in ("detective", "moves", "words"))
        print(f"{frame:<32}{proved:>5.0%} proved, in {moves:.0f} moves and {words:,.0f} words")
    clean = mean(not case["problems"] for case in cases)
    proved, luck, secret = (
        mean(c[key] for c in cases) for key in ("detective", "random", "secret")
    )
    tests = [case["lineup"] for case in cases]
    chance = mean(1 / len(test[0]) for test in tests)
    blind, sighted = (accuracy(lessons, tests, view) for view in (0, 1))
    written, read = (list(repeated(cases, key)) for key in ("written", "read"))
    near = f"{chance:.1%}, within 5"
    return [
        show("Passes check, with no warning", f"{clean:.1%}", "every one", clean == 1),
        show("Proved by the detective", f"{proved:.1%}", "90% or more", proved >= 0.9),
        show("Proved by random play", f"{luck:.1%}", "2% at most", luck <= 0.02),
        show(
            "Culprit named without the telling clues",
            f"{blind:.1%}",
            near,
            abs(blind - chance) <= 0.05,
        ),
        show("  by the same predictor, with them", f"{sighted:.1%}"),
        show("  telling clues in a case, at most", str(max(test[3] for test in tests))),
        show(
            "Cannot be proved without working out a secret",
            f"{secret:.1%}",
            "every one",
            secret == 1,
        ),
        show(
            "Sentences of the tenth case met before, at worst",
            f"{max(written):.1%}",
            "15% at most",
            max(written) <= 0.15,
        ),
        show("  on average", f"{mean(written):.1%}"),
        show("  of those that the detective reads, with the rules' own", f"{mean(read):.1%}"),
        show("A deal, with start-up, at worst", f"{seconds:.2f} s", "2 s", seconds < 2),
        show("Peak memory", f"{megabytes:.0f} MB", "150 MB", megabytes < 150),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        sys.exit(not all(main(int(sys.argv[1]) if sys.argv[1:] else SEEDS)))
