"""What `check` allows for a contest, against contests that are really played."""

from random import Random

import pytest

from solo.engine.game import Game
from solo.rulebooks import REGISTRY, rulebook
from solo.script.fields import fields_of, spoken
from solo.script.steps import Do
from solo.workbench.games import play_out, player_for
from solo.workbench.outcomes import approaches, passages_of
from tests.support import load

KINDS = [(rules, kind) for rules in REGISTRY for kind in rulebook(rules).contests]


def contest(rules, kind, written):
    fields = fields_of(rulebook(rules).contests[kind].SCENE)
    foe = "".join(f"{key}: Al\n" for key, field in fields.items() if field.attribute == "foes")
    passages = "".join(f"{spoken(key)}:\n  set: did {key}\n" for key in written)
    head = f"# T\nrules: {rules}\nhours: 99\noracle: off\n"
    return load(f"{head}## {spoken(kind)}: X\n{foe}{passages}## Cast: Al\n")


def flags(passages):
    return frozenset(step.name for each in passages for step in each if isinstance(step, Do))


@pytest.mark.parametrize(("rules", "kind"), KINDS)
def test_every_contest_takes_a_course_that_check_tries_and_nearly_all_in_its_time(rules, kind):
    book, dice, overruns = rulebook(rules), Random(kind), []
    fields = fields_of(book.contests[kind].SCENE)
    keys = [key for key, field in fields.items() if field.type in ("outcome", "passage")]
    for written in (keys, *(dice.sample(keys, dice.randrange(1, len(keys))) for _ in range(2))):
        loaded = contest(rules, kind, written)
        for seed in range(16):
            game, bot = Game(loaded.show, loaded.cast(), seed), ("random", "detective")[seed % 2]
            scene = game.episode.scenes["x"]
            courses = [course for each in approaches(game, book, scene) for course in each]
            player = player_for(game, bot)
            state = play_out(game, player, until=lambda s: s.story.started and not s.contest).state
            assert frozenset(state.story.levels) in {
                flags(passages_of(book, scene, course)) for course in courses
            }
            if bot == "detective":
                overruns.append(state.clock.now > max(course.minutes for course in courses))
    assert sum(overruns) <= len(overruns) / 10
