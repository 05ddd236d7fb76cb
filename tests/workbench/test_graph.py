from random import Random

from solo.engine.game import Game
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.workbench.games import play_out, player_for
from solo.workbench.graph import Graph, Rule
from solo.workbench.reachability import graph_of


def test_vital_facts_agree_with_taking_each_away():
    for seed in range(200):
        dice, facts = Random(seed), [("has", str(number)) for number in range(9)]
        sizes = [0, 0, *dice.choices([1, 1, 2], k=14)]
        graph = Graph([Rule(dice.choice(facts), tuple(dice.choices(facts, k=k))) for k in sizes])
        reached = graph.reach()
        goal = list(reached)[-1]
        needed = [f for f in facts if goal not in graph.reach(lambda rule, f=f: rule.gives == f)]
        assert graph.vital(goal, facts, reached) == needed


def test_the_cheapest_way_is_taken():
    dear, first, second = (
        Rule("end", (), "", 50),
        Rule("a", (), "", 10),
        Rule("end", ("a",), "", 10),
    )
    graph = Graph([dear, first, second])
    assert graph.cheapest("end", lambda rule: rule.minutes) == [first, second]


def test_no_game_reaches_what_the_graph_rules_out():
    loaded = load_show(find_episode("pilot"))
    for seed in range(6):
        game = Game(loaded.show, loaded.cast(), seed)
        state = play_out(game, player_for(game, "rambler")).state
        played = {("scene", name) for name in state.story.seen if name in game.episode.scenes}
        played |= {("has", name) for name in state.case.notebook}
        played |= {("broke", name) for name in state.case.broken}
        assert played <= {*graph_of(game.episode, game.rulebook).reach()}
