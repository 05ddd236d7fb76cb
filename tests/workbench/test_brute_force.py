"""What `check` says of small random cases, against every game that the real rules allow."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from msgspec import json

from solo.engine import leads, loop
from solo.engine.actions import Accept, Accuse, Begin, Choose, Connect, Go, Show, Wait
from solo.engine.game import Game
from solo.engine.offers import IllegalMove
from solo.engine.random_events import LAST_STRETCH, MOST_LOST
from solo.engine.state import copy_of
from solo.engine.turn import Turn
from solo.workbench.check import check_episode
from tests.support import load

CLUES = ("Ink", "Slip", "Key")
LATE = (15, 15, 30, 30, 60, "never")


def random_case(seed):
    dice = Random(seed)
    hours = dice.choice([0, 1.5, 2, 2, 3])

    def maybe(odds, text):
        return text if dice.random() < odds else ""

    def condition():
        moment = dice.choice([30, 45, 60, 90])
        tests = ["x", "not x", "not x", "not x", "n >= 2", "n < 2", f"has {dice.choice(CLUES)}"]
        tests += [f"not has {dice.choice(CLUES)}", "not seen Bank"]
        tests += [f"after {moment} minutes", f"before {moment} minutes"] if hours else []
        second = f" {dice.choice(['and', 'or'])} {dice.choice(tests)}"
        return dice.choice(tests) + maybe(0.2, second)

    def effect():
        times = ["time: 15", "time: 45", "time: -15"] if hours else []
        return dice.choice(["set: x", "set: x", "unset: x", "count: n +1", "Nothing.", *times])

    def option(name, gift):
        extra = maybe(0.3, f"  {effect()}\n")
        plain = "  So.\n"
        body = dice.choice(
            [
                *[f"  {gift}\n"] * 4,
                f"  roll: coolness\n  success: So.\n    {gift}\n  {extra or plain}"
                f"  failure: No.\n    {effect()}\n",
                f"  if: {condition()}\n    {gift}\n",
            ]
        )
        gate, cost = maybe(0.12, f"  if: {condition()}\n"), maybe(0.2, "  takes: 15\n")
        return f"- {name}\n{gate}{cost}{body}{extra}"

    places = {"Office": ["with: Ann, Bob\nclue: Alibi\n"], "Bank": [], "Yard": []}
    for name in ("Bank", "Yard"):
        places[name] += [f"takes: {dice.choice([15, 30])}\n"]
        places[name] += [maybe(0.15, f"opens: {condition()}\n")]
        places[name] += [maybe(0.15, f"closed: {condition()}\n"), maybe(0.1, "warrant: 45\n")]
        places[name] += [maybe(0.2 * bool(hours), f"closes: {dice.choice([15, 45])} minutes\n")]
    gifts = [f"clue: {name}" for name in (*CLUES, dice.choice(CLUES))]
    for number, gift in enumerate([*gifts[: dice.choice([3, 3, 4])], effect()]):
        dice.choice([*places.values()]).append("\n" + option(f"Do {number}", gift))
    delay = maybe(0.5 * bool(hours), "delay: 30\n")
    return "\n".join(
        [
            "# Case\nguilty: Ann\nwaive: filler, no reasoning",
            "oracle: on" if hours == 3 else "oracle: off",
            f"hours: {hours}" if hours else "",
            "## Suspect: Ann",
            maybe(0.15, f"away: {condition()}"),
            "## Suspect: Bob",
            *(f"## Place: {name}\n{''.join(lines)}" for name, lines in places.items()),
            *(f"## Clue: {c}\nlate: {dice.choice(LATE)}" for c in CLUES),
            maybe(0.3, f"## Beat: News\nwhen: {condition()}\n{delay}{effect()}"),
            "## Claim: Alibi\nby: Ann\nbroken by: Key",
            "## Deduction: Same pen\nabout: Ann\nfrom: Ink, Slip",
            "## Challenge: Whose?\nanswered by: Same pen",
            f"## Challenge: What lie?\nanswered by: {dice.choice(['Alibi', 'Alibi, Ink'])}",
            "## Cast: Nobody\n- Never\n  shown: Ink\n  set: x\n  count: n +1",
        ]
    )


class EveryGame:
    """Each state of a case, with the states that each move can lead to."""

    def __init__(self, loaded, monkeypatch, most):
        self.game = Game(replace(loaded.show, events=()), loaded.cast(), 1)
        self.jams = False
        monkeypatch.setattr(leads, "event_for", self.jam)
        self.states, self.moves = {}, {}
        first = loop.start(self.game)[0]
        self.starts = [self.key(first)] if first.story.started else self.after(first, Begin())
        for key in (queue := [*self.starts]):
            if len(self.states) > most:
                raise OverflowError
            if key not in self.moves:
                state = self.states[key]
                tried = ((action, self.after(state, action)) for action in self.actions(state))
                self.moves[key] = [(action, keys) for action, keys in tried if keys]
                queue += (each for _, keys in self.moves[key] for each in keys)

    def jam(self, turn, *_):
        """The one random event, which costs all that events may."""
        clock, deadline = turn.state.clock, turn.episode.deadline
        cost = int(deadline * MOST_LOST)
        if self.jams and not clock.lost_to_events and deadline - clock.now - cost >= LAST_STRETCH:
            clock.lost_to_events = cost
            turn.spend(cost)
        return ""

    def key(self, state):
        story, case, clock = state.story, state.case, state.clock
        now = 0 if self.game.episode.deadline else clock.now
        facts = [story.seen, story.spent, case.notebook, case.broken, case.tainted]
        facts += [case.broken_into]
        timers = [sorted((k, v - now) for k, v in d.items()) for d in (case.late, story.threats)]
        times = clock.now - now, clock.slack, clock.lost_to_events
        rest = story.at, story.failed, sorted(story.levels.items()), sorted(state.people.known)
        key = json.encode([[*map(sorted, facts)], timers, times, rest, state.trial.verdict])
        self.states.setdefault(key, state)
        return key

    def actions(self, state):
        if state.story.ending:
            return []
        offered = [offer.action for offer in loop.offers(Turn(self.game, state))]
        actions = [each for each in offered if isinstance(each, Choose | Go | Wait | Accept)]
        held = {*state.case.notebook}
        if {"ink", "slip"} <= held and "same-pen" not in held:
            actions.append(Connect("ink", "slip"))
        if {"key", "alibi"} <= held and "alibi" not in state.case.broken:
            actions += [Show("ann", "key"), Connect("alibi", "key")]
        if {"ink", "slip"} <= held:
            proofs = product(held & {"same-pen", "ink"}, held & {"alibi", "ink"})
            actions += [Accuse(("ann",), proof) for proof in proofs]
        return actions

    def after(self, state, action):
        keys = set()
        rigs = ("pass", "fail") if isinstance(action, Choose | Accuse) else ("",)
        events = self.game.episode.header.oracle and isinstance(action, Go)
        for rig, self.jams in product(rigs, {False, events}):
            rigged = copy_of(state)
            rigged.luck.rig = rig
            try:
                keys.add(self.key(loop.play(self.game, rigged, action)[0]))
            except IllegalMove:
                return set()
        return keys

    def winning(self, enough):
        """The states that lead to a conviction if `enough` outcomes of each move do."""
        won = {key for key, state in self.states.items() if state.trial.verdict == "conviction"}
        while more := {
            key
            for key, moves in self.moves.items()
            if key not in won and any(enough(each in won for each in keys) for _, keys in moves)
        }:
            won |= more
        return won

    def heeding(self):
        """The states of a player who never breaks in, and has not yet accused."""
        found = [*self.starts]
        for key in found:
            for action, keys in self.moves[key]:
                if not isinstance(action, Accuse) and not getattr(action, "breaking_in", False):
                    found += keys.difference(found)
        return {*found}


def compare(seed, monkeypatch, most=400):
    """Asserts that each thing said is so, and returns what kinds of thing were said."""
    loaded = load(random_case(seed))
    try:
        games = EveryGame(loaded, monkeypatch, most)
    except OverflowError:
        return set()
    findings = check_episode(loaded, "case.md")
    errors = " ".join(problem.message for problem in findings.problems if not problem.warning)
    proved, said = " ".join(findings.claims.proved), set()
    sure = games.winning(all).issuperset(games.starts)
    had = {name for state in games.states.values() for name in state.case.notebook}
    if "can meet every challenge" in proved:
        said.add("provable")
        assert sure
    if "cannot be proved" in errors:
        said.add("unprovable")
        assert not sure
    if "can be reached" in proved:
        said.add("reached")
        assert had == {*games.game.episode.entries}
    for name, entry in games.game.episode.entries.items():
        if f'"{entry.name}" can never be had' in errors:
            said.add("never had")
            assert name not in had
    if not games.game.episode.deadline:
        trapped = not games.heeding() <= games.winning(any)
        if "no move without a warning" in proved:
            said.add("no trap")
            assert not trapped
        if "looks harmless" in errors:
            said.add("trap")
            assert trapped
    if sure and not errors and not games.game.episode.header.oracle:
        assert "provable" in said, "a case this small should never be left in doubt"
    return said


@pytest.mark.parametrize("first", [0, 15])
def test_whatever_check_says_of_a_random_case_is_so(first, monkeypatch):
    said = set().union(*(compare(seed, monkeypatch) for seed in range(first, first + 15)))
    assert {"provable", "unprovable", "reached"} <= said
