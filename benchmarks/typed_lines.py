"""Measures the parser on labelled lines, and fits its weights: typed_lines.py [--write] [--misses]

Each file in typed_lines/ is one game, named EPISODE.SEED. A row is a move: its id, its words and
its picks. A row that opens with ">" is a line that might be typed there, and then the move that it
means, if it means any. A row that opens with "=" is a half-made move, whose list is open for the
next line. The games in live/ were played blind, and their lines were typed as they stand. The
episodes beside them were written by models from the manual, and list no synonyms.
"""

import os
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from figures import show

from solo.commands import weighing
from solo.commands.controller import Controller
from solo.commands.line import Line
from solo.commands.meanings import key_of
from solo.commands.parser import by_its_verb, literal
from solo.engine.actions import AskAbout, Press, Show
from solo.engine.ids import Move
from solo.engine.offers import IllegalMove
from solo.engine.showing import NO_STATEMENT
from solo.library.files import bundled
from solo.library.shows import load_show
from solo.present.options import Confirm
from solo.session.session import Session

FOLDER = Path(__file__).with_suffix("")
GAMES = sorted(FOLDER.rglob("*.tsv"))
LIVE = 2
FOLDS, EPOCHS, RATE, SHRINK = 3, 8, 0.25, 0.0002
TALK = (AskAbout, Press, Show)
HEADING = (
    "# What each sign in signs.py and weighing.py is worth. Do not edit it:\n"
    "# `python benchmarks/typed_lines.py --write` fits it to the lines that are kept there.\n"
)


def move_of(cells):
    return Move(cells[0], "".join(cells[1:2]), tuple(cells[2:]))


def moments(game):
    """Each line, with the game as it stood and the action meant. An edit may cut a game short."""
    episode, seed = game.stem.split(".")
    own = FOLDER / f"{episode}.md"
    loaded = load_show(own if own.exists() else bundled("scenarios") / own.name)
    session = Session.begin(loaded, loaded.cast(), int(seed), rehearsal=True)
    for number, row in enumerate(game.read_text("utf-8").splitlines(), 1):
        first, *rest = cells = row.split("\t")
        try:
            if first.startswith("> "):
                yield session, first[2:], session.read(move_of(rest)) if rest else None
                session.menus = ()
            elif first.startswith("= "):
                session.menus = (move_of([first[2:], *rest]),)
            else:
                session.play(session.read(move_of(cells)))
        except IllegalMove:
            print(
                f"{game.name}:{number}: this move is no longer on offer, so the rest is left out."
            )
            return


def lessons(game):
    """For each line that has to be weighed, the signs for every meaning, and which is right."""
    found = []
    for session, text, meant in moments(game):
        scope = Controller(session).scope()
        if literal(scope, text):
            continue
        parsed, plain = by_its_verb(scope, text)
        moves, signs = weighing.contenders(Line(scope, plain, text), parsed)
        if not moves:
            continue
        keys = [key_of(scope, each.option.step) for each in moves]
        if meant and (key := key_of(scope, meant)) in keys:
            found.append((signs, keys.index(key)))
        elif parsed == meant or not (meant or isinstance(parsed, TALK)):
            found.append((signs, len(moves)))
    # A set line was written for an option in view, so a live one says more of what people do.
    return found * (LIVE if game.parent.name == "live" else 1)


def fitted(examples):
    """Logistic regression, by Adagrad."""
    worth, squares, dice = defaultdict(float), defaultdict(lambda: 1.0), Random(0)
    for _ in range(EPOCHS):
        for signs, right in dice.sample(examples, len(examples)):
            slope = defaultdict(float)
            for index, chance in enumerate(weighing.chances(signs, worth)):
                miss = (index == right) - chance
                for sign, amount in signs[index].items() if abs(miss) > SHRINK else ():
                    slope[sign] += miss * amount
            for sign, each in slope.items():
                squares[sign] += each * each
                worth[sign] += RATE * (each - SHRINK * worth[sign]) / squares[sign] ** 0.5
    return {sign: round(worth[sign], 2) for sign in sorted(worth) if round(worth[sign], 2)}


class Taken(Exception):
    pass


class Watcher(Controller):
    """Stops at the first step of a line, and does not take it."""

    def take(self, step):
        raise Taken(step)


def is_all_of(step, meant):
    """Whether the statement, or the word for each blank, is there too."""
    step = step.action if isinstance(step, Confirm) else step
    wanted = tuple(pick for pick in meant.picks if pick != NO_STATEMENT.id)
    return (
        type(step) is not type(meant)
        or isinstance(step, AskAbout)
        or step.picks[: len(wanted)] == wanted
    )


def verdict(session, text, meant, live=True):
    controller = Watcher(session)
    scope = controller.scope()
    try:
        controller.type(text)
    except Taken as taken:
        (step,) = taken.args
        if meant:
            if key_of(scope, step) != key_of(scope, meant):
                return "wrong move"
            return "worked" if not live or is_all_of(step, meant) else "part of the move"
        target = scope.target(step)
        return "wrong move" if target and not target.costless else "worked"
    if not meant:
        return "worked"
    asked = [o for o in controller.asking if key_of(scope, o.step) == key_of(scope, meant)]
    if asked and asked[0].risk and len(controller.asking) == 1:
        return "worked"
    return "asked back" if asked else "not understood"


def verdicts(game, worth):
    weighing.weights().clear()
    weighing.weights().update(worth)
    return [
        (
            verdict(*moment, game.parent.name == "live"),
            str(game.relative_to(FOLDER)),
            moment[1],
            moment[2],
        )
        for moment in moments(game)
    ]


def main():
    episodes = sorted({game.stem.split(".")[0] for game in GAMES})
    folds = [episodes.index(game.stem.split(".")[0]) % FOLDS for game in GAMES]
    with ProcessPoolExecutor() as pool:
        taught = [*zip(folds, pool.map(lessons, GAMES), strict=True)]
        without = [
            [e for f, each in taught if f != fold for e in each] for fold in range(FOLDS + 1)
        ]
        *held_out, final = pool.map(fitted, without)
        games = pool.map(verdicts, GAMES, [held_out[fold] for fold in folds])
        results = [each for game in games for each in game]
    if "--write" in sys.argv:
        rows = "".join(f'"{sign}" = {worth}\n' for sign, worth in final.items())
        weighing.WEIGHTS.write_text(f"{HEADING}\n{rows}", "utf-8")
    for result in results if "--misses" in sys.argv else ():
        if result[0] != "worked":
            print(*result, sep="\t")
    met = True
    for live in (False, True):
        kinds = Counter(r[0] for r in results if r[1].startswith("live") == live)
        count = kinds.total()
        worked = kinds.pop("worked") / count
        what = f"Of {count:,} {'live' if live else 'set'} lines, with weights from other episodes"
        met &= show(what, f"{worked:.1%}", "90% or more", worked >= 0.9)
        for kind, each in kinds.most_common():
            show(f"  {kind}", f"{each / count:.1%}")
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SOLO_HOME"] = home
        sys.exit(not main())
