"""Every percentage on an option, in every rulebook, against play of that option from that state."""

import re
from collections import defaultdict
from copy import copy, deepcopy
from math import sqrt

import pytest

from solo.dice.roller import Roller
from solo.engine.game import Game
from solo.library.heroes import hero_file
from solo.rulebooks import REGISTRY, rulebook
from solo.rulebooks.spy.bidding import NERVES
from solo.script.fields import fields_of, spoken
from tests.support import Play, foe_field

SIGMAS = 4


def written(values):
    return "".join(
        f"{spoken(key)}: {', '.join(value) if isinstance(value, tuple) else value}\n"
        for key, value in values.items()
        if value not in ("", ())
    )


def settings(fields, dice):
    """Any of each choice that an author has, or else its default."""
    picks = {key: ("yes", "no") if f.type == "yesno" else f.choices for key, f in fields.items()}
    return {key: dice.pick(each) for key, each in picks.items() if each and dice.die(2) == 1}


def episode(rules, dice):
    """An office with a few checks to make, ways to get hurt or lucky, and a door to each scene."""
    book, rolls = rulebook(rules), ("", "", " +1", " -1", " reversed")
    steps = {
        f"Check {n}": f"roll: {spoken(dice.pick(list(book.traits)))}{dice.pick(rolls)}\n"
        "  success: Yes.\n  failure: No."
        for n in range(4)
    }
    steps |= {"Fall": "setback: 1", "Luck": f"bonus: {dice.pick(('+1', '-1'))}"}
    steps |= {f"Start {kind}": f"go: The {kind}" for kind in book.contests}
    text = f"# Odds\nrules: {rules}\nhours: 99\noracle: off\n## Place: Office\nnotice: A pin.\n"
    text += "".join(f"- {label}\n  once: no\n  {step}\n" for label, step in steps.items())
    for kind, contest in book.contests.items():
        key, several = foe_field(rules, kind)
        own = {k: field for k, field in fields_of(contest.SCENE).items() if k != "setting"}
        two = several and dice.die(3) == 1
        fields = settings(own, dice) | {key: "Vic, Lou" if two else "Vic"}
        text += f"## {spoken(kind)}: The {kind}\n{written(fields)}"
    for name in ("Vic", "Lou"):
        foe = settings(fields_of(book.stats), dice) | book.random_foe(dice)
        text += f"## Cast: {name}\n{written(foe)}"
    return text


def fork(play, seed):
    """The same moment, with other dice to come."""
    other = copy(play)
    other.game, other.events = Game(play.game.show, play.game.hero, seed), []
    other.state = deepcopy(play.state)
    return other


def moments(rules, seed):
    """A random hero's random day: each state on the way, with the options that it offers."""
    book, dice = rulebook(rules), Roller(seed, "odds")
    star = hero_file("Hero", rules, book.form(book.random_hero(dice), seed).text)
    office = Play(episode(rules, dice), star, seed).do("clock")
    for errand in ["check-0", "check-1", *(f"start-{kind}" for kind in book.contests)]:
        play = fork(office, dice.die(10**6))
        for name in ["fall"] * (dice.die(5) - 1) + ["luck"] * (dice.die(4) == 1):
            play.do(f"do:{name}")
        if errand == "check-0":
            yield fork(play, 0), play.menu.options + play.menu.folded
            if "train" in {option.id for option in play.menu.options + play.menu.folded}:
                training = fork(play, 0).do("train")
                yield training, training.options
        play.do(f"do:{errand}")
        while play.state.contest or play.state.story.failed:
            seen = play.menu
            offered = [o for o in seen.options + seen.folded if not o.id.startswith("more:")]
            yield fork(play, 0), offered
            gambles = [option for option in offered if option.odds is not None]
            play.do(dice.pick(gambles if gambles and dice.die(8) > 1 else offered).id)


def sample(play, option, seed):
    """The game just after this option, with all that the player could not see dealt afresh."""
    future = fork(play, seed)
    war = future.state.contest[1] if option.id.startswith("bid:") else {"mine": 0}
    if war["mine"] is not None:
        return future.do(option.id)
    nerve = NERVES[future.game.episode.cast[war["foe"]].stats.nerve]
    war["floor"] = max(1, nerve.floor - (nerve.opens - war["theirs"]) + seed % 3 - 1)
    future.do(option.id)
    outbid = future.state.contest and future.state.contest[1].get("mine") is not None
    return future.do(option.id.partition("~")[0]) if outbid else future


def throws(future, trait=""):
    return [e.throw for e in future.events if e.throw and e.throw.trait.startswith(trait)]


def by_hero(future, trait):
    return [throw for throw in throws(future, trait) if throw.who not in ("Vic", "Lou")]


def first_succeeds(thrown):
    return bool(thrown and thrown[0].success)


def changes(future, pattern):
    return any(re.search(pattern, e.text) for e in future.events if e.kind == "change")


def ended(future, *outcomes):
    return any(e.tag == "outcome" and e.text in outcomes for e in future.events)


def came_off(option, future):
    """Whether what the option's `trait` names has happened."""
    match option.id.partition(":")[0], option.trait.split(" "):
        case _, ["Score", "a", "point"] | ["Disarm"]:
            return changes(future, "^(Vic|Lou) is ")
        case _, ["Take", "a", "point"]:
            return changes(future, "resolve drops")
        case _, ["Beats", "their", *_]:
            return not first_succeeds(throws(future))
        case _, ["Shaken", "or", "worse"]:
            return first_succeeds(by_hero(future, "Damage"))
        case _, ["Act", "now"]:
            return not future.state.contest[1]["shaken"]
        case _, ["A", "report"]:
            return any(test.endswith(option.id) for test in future.state.tally["tested"])
        case "watchman", _:
            return future.state.contest is None or future.state.contest[1]["after_hours"]
        case _, ["success"]:
            return "Yes." in future.text
        case _, ["a", "gain"]:
            return bool(future.state.tally["raised"])
        case _, ["Dexterity,", "then", *attack]:
            return first_succeeds(by_hero(future, " ".join(attack)))
        case "crowd", _:
            spotted = [throw.success for throw in throws(future, "Eye for Detail")]
            return first_succeeds(by_hero(future, option.trait)) and not any(spotted)
        case "bid", _ if not by_hero(future, option.trait):
            return ended(future, "caught", "away")
    # A helper changes the dice, and so the rest of the roll's name.
    return first_succeeds(by_hero(future, option.trait.split(" ")[0]))


def raised(future):
    return "raise" in throws(future)[0].detail


def attacked(future):
    theirs = throws(future, "Fire Combat") + throws(future, "Hand to Hand")
    return any(throw.success for throw in theirs if throw.who == "Vic")


# Percentages in an option's note or risk, and what each is the chance of.
ASIDES = {
    r"hurt (\d+)%": lambda future: changes(future, "^You are "),
    r"a raise (\d+)%": raised,
    r"their attack (\d+)%": attacked,
    r"(?:crash|wreck) (\d+)%": lambda f: any(not t.success for t in by_hero(f, "Safety roll")),
    r"(\d+)% a stray": lambda future: future.state.tally["strays"] > future.strays,
}


def promises(option):
    yield "odds", option.odds, lambda future: came_off(option, future)
    for pattern, happened in ASIDES.items():
        if shown := re.search(pattern, f"{option.note} {option.risk}"):
            yield pattern, int(shown[1]) / 100, happened


def gambles(rules, days):
    """The options that show odds, each with its moment, by kind of scene and of option."""
    found = defaultdict(list)
    for seed in range(days):
        for play, options in moments(rules, seed):
            kind = play.state.contest[0] if play.state.contest else "check"
            for option in options:
                name = re.sub(r"check-\d|(?<=with-).*|(?<=pick:).*|(?<=bid:)[0-6]", "", option.id)
                if option.odds is not None:
                    found[kind, name].append((play, option))
    return found


def untrue(trials):
    """The promises that these (moment, option, seed) trials, taken together, do not keep."""
    kept = defaultdict(list)
    for play, option, seed in trials:
        future = sample(play, option, seed)
        future.strays = play.state.tally.get("strays")
        for name, chance, happened in promises(option):
            kept[name].append((chance, happened(future)))
    for name, results in kept.items():
        shown, landed = map(sum, zip(*results, strict=True))
        spread = sqrt(sum(chance * (1 - chance) for chance, _ in results))
        # Near 0% or 100%, one freak result is many deviations out.
        if abs(landed - shown) > SIGMAS * spread + (1 if spread else 1e-9):
            yield f"{name}: shows {shown / len(results):.0%}, lands {landed / len(results):.0%}"


@pytest.mark.parametrize("rules", REGISTRY)
def test_the_odds_on_every_option_are_what_happens(rules):
    found, dice, faults = gambles(rules, days=6), Roller(1), []
    assert {kind for kind, _ in found} == {"check", *rulebook(rules).contests}
    for name, cases in found.items():
        trials = [(*dice.pick(cases), seed) for seed in range(60)]
        faults += [(*name, fault) for fault in untrue(trials)]
    assert not faults


@pytest.mark.parametrize(
    ("rules", "kind", "option", "contest", "tally"),
    [
        ("spy", "chase", "bid:7", {"range": 4, "theirs": 4}, {}),
        ("spy", "gunfight", "bid:7", {"range": 0}, {"wound": 4}),
        ("stray-bullet", "fight", "strike", {"intent": "charge"}, {"hit_points": 1}),
        ("stray-bullet", "firefight", "fire", {"intent": "spray"}, {"hit_points": 4}),
    ],
)
def test_the_odds_allow_for_a_foe_who_may_end_it_first(rules, kind, option, contest, tally):
    foe = f"{foe_field(rules, kind)[0]}: Vic\n## Cast: Vic\n"
    text = f"# Odds\nrules: {rules}\nhours: 9\noracle: off\n## {kind}: Action\n{foe}"
    play = Play(text + "## Place: Home\nHome.\n").do("clock")
    if rules == "stray-bullet":
        contest = contest | {"initiative": (2, 12), "foe_actions": 2}
    play.state.contest[1].update(contest)
    play.state.tally.update(tally)
    shown = play.option(option)
    futures = [fork(play, seed).do(option) for seed in range(300)]
    assert sum(not by_hero(future, shown.trait) for future in futures) > 60
    landed = sum(came_off(shown, future) for future in futures)
    assert landed / 300 == pytest.approx(shown.odds, abs=0.07)
