"""What docs/developing.md says of the code's shape is so."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent


def nodes(folder):
    for path in (ROOT / "solo" / folder).rglob("*.py"):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_text("utf-8"))))


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("solo", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_rulebooks_ask_of_a_turn_only_what_the_manual_lists():
    page = (ROOT / "docs" / "developing.md").read_text("utf-8")
    stated = set(re.findall(r"`(\w+)`", page.partition("### What a rulebook may use")[2]))
    used = {
        node.attr
        for _, node in nodes("rulebooks")
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "turn"
    }
    assert used <= stated
    assert not used & {"state", "game", "episode", "story", "rulebook"}


def test_only_chance_makes_the_dice_of_a_game():
    makers = {
        path.name
        for folder in ("engine", "rulebooks")
        for path, node in nodes(folder)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Roller"
    }
    # A creator rolls up a hero before there is any game.
    assert makers - {"creator.py"} == {"chance.py"}
