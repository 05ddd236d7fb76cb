from solo.engine.game import Game
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.workbench.games import play_out, player_for
from solo.workbench.graph import Graph, Rule
from solo.workbench.reachability import graph_of


def test_the_cheapest_way_is_taken():
    dear, first = Rule("end", (), minutes=50), Rule("a", (), minutes=10)
    second = Rule("end", ("a",), minutes=10)
    graph = Graph([dear, first, second])
    assert graph.cheapest(["end"], lambda rule: rule.minutes, {}) == ("end", [first, second], 20)


def test_no_game_reaches_what_the_graph_rules_out():
    loaded = load_show(find_episode("pilot"))
    for seed in range(6):
        game = Game(loaded.show, loaded.cast(), seed)
        state = play_out(game, player_for(game, "rambler")).state
        played = {("scene", name) for name in state.story.seen if name in game.episode.scenes}
        played |= {("has", name) for name in state.case.notebook}
        played |= {("broke", name) for name in state.case.broken}
        assert played <= {*graph_of(game.episode, game.rulebook).reach()}
