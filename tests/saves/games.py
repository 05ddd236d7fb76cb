"""Small episodes for the tests of saves, and ways to look inside a save."""

import json
import random
from functools import cache

from solo.commands.controller import Controller
from solo.engine import loop
from solo.engine.actions import Accuse, LetGo, Note, Wait
from solo.engine.turn import Turn
from solo.saves.packing import WINDOW, pack, unpack
from solo.saves.store import checksum
from solo.saves.tape import Tape
from solo.session.session import Session
from solo.workbench.bots import any_action
from tests.support import load

ALLEY = """
# The Back Door

## Cast: Lola Finch
role: the cashier

## Scene: The Alley
with: Lola
oracle: off
The lock is older than you are.

Lola: Don't mind me.

- Look in the bin
  A ticket stub.
  clue: The stub

- Pick the lock
  roll: stakeout
  success: It gives.
  failure: Your penknife stays in the lock.

- Go in
  go: The Office

## Clue: The stub
For the late show.

## Scene: The Office
oracle: off
A safe stands open.

notice: There is ash on the blotter.
  clue: The ash

- Make the arrest
  go: Collared

## Clue: The ash

## Ending: Collared
result: solved
"""

ENDS_IT = (Accuse(), Wait(), LetGo())
TO_THE_END = ("Look in the bin", "Pick the lock", "Go in", "Make the arrest")


_load = cache(load)


def begin(episode=ALLEY, hero=None, seed=1, **more):
    loaded = _load(episode) if isinstance(episode, str) else episode
    return Session.begin(loaded, loaded.cast(hero), seed, **more)


def choose(session, *labels):
    """Plays options by their labels, and returns the last one's events."""
    controller = Controller(session)
    for label in labels:
        reply = controller.take(
            next(o.step for o in controller.menu.playable if o.label.startswith(label))
        )
        assert not reply.error
    return reply.events


def saved(*labels, notes=(), **more):
    with begin(**more) as session:
        for note in notes:
            session.play(Note(note))
        if labels:
            choose(session, *labels)
    return session.path


def wander(session, moves, seed=1):
    """Plays at random, and yields after each move."""
    dice = random.Random(seed)
    while len(session.moves) < moves and not session.view.ending:
        offers = loop.offers(Turn(session.game, session.state))
        staying = [offer for offer in offers if offer.action not in ENDS_IT]
        yield session.play(any_action(staying, dice) or any_action(offers, dice))


def frames_of(path):
    tape = Tape.open(path)
    return [(tape.view(n), tape.events(n, commentary=True)) for n in range(len(tape))]


def tamper(path, change):
    """Lets `change` edit a save's tables in the clear, then packs them again."""
    tables = json.loads(path.read_text())
    for name in ("setup", "frames"):
        window = b""
        for key, document in tables[name].items():
            data = unpack(document["packed"], 10**8, window)
            tables[name][key], window = json.loads(data), (window + data)[-WINDOW:]
    change(tables)
    for name in ("setup", "frames"):
        window = b""
        for key, document in tables[name].items():
            data = json.dumps(document).encode()
            tables[name][key], window = {"packed": pack(data, window)}, (window + data)[-WINDOW:]
    tables["card"]["1"]["checksum"] = checksum(tables)
    path.write_text(json.dumps(tables))
