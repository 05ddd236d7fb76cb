import pytest

from solo.dice.roller import Roller
from solo.library.heroes import all_heroes, hero_file, hero_from
from solo.problems import FileProblems
from solo.rulebooks.noir.book import RULEBOOK
from solo.rulebooks.noir.sheet import BUDGETS, skill_cost, spent
from tests.rulebooks.noir.stage import hero, scene


def read(text):
    return hero_from(text, "hero.md", "hero")


def test_the_ready_made_heroes_spend_their_whole_budget():
    heroes, problems = all_heroes("noir")
    assert not problems
    assert [spent(each.sheet) for each in heroes] == [BUDGETS, BUDGETS]


def test_a_skill_costs_double_above_its_attribute():
    assert [skill_cost(sides, 6) for sides in (0, 4, 6, 8, 10)] == [0, 1, 2, 4, 6]


@pytest.mark.parametrize("seed", range(12))
def test_the_creator_writes_a_legal_file(seed):
    form = RULEBOOK.form(RULEBOOK.random_hero(Roller(seed)) if seed else {"partner": "Al"}, seed)
    made = read(hero_file("Sal", "noir", form.text))
    assert not form.problems and not made.note
    assert made.sheet.partner == ("" if seed else "Al")


def test_the_creator_refuses_too_much():
    values = {"agility": "d12", "edge-1": "lucky", "edge-2": "quick", "partner": "Al"}
    assert len(RULEBOOK.form(values, 0).problems) == 2


@pytest.mark.parametrize(
    "line", ["Taunt: D10", "taunt d10", "Taunt = 10", "- Taunt: 1d10", "Taunt\td10"]
)
def test_a_die_may_be_typed_many_ways(line):
    assert read(hero().replace("taunt: d8", line)).sheet.dice["taunt"] == 10


@pytest.mark.parametrize(
    ("fields", "cause"), [({"vigor": "d7"}, "not a trait die"), ({"edges": "luckey"}, "lucky")]
)
def test_a_bad_sheet_names_the_cause(fields, cause):
    with pytest.raises(FileProblems) as error:
        read(hero(**fields))
    assert cause in str(error.value.problems[0])


def test_edges_and_missing_skills_show_in_play():
    play = scene("legwork", hero(edges="comfortable, lucky, well known", persuasion="none"))
    assert (play.state.tally["cash"], play.state.tally["bennies"]) == (50, 4)
    assert [play.option(move).trait for move in ("dig", "chat")] == [
        "Streetwise d8+2",
        "Persuasion d4-2",
    ]
