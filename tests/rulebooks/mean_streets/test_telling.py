"""What the player is told and asked, and in what order."""

import pytest

from tests.rulebooks.mean_streets.stage import hero, running, scene
from tests.rulebooks.mean_streets.test_book_examples import check


def hints(play, drawback):
    return sum(play.story.count(row.text) for row in play.game.tables[f"being-{drawback}"].rows)


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("- a fish cart", "A fish cart."),
        ('- A sailor asks, "Dance?"', 'A sailor asks, "Dance?"'),
        ("|Hazard|Pass|Fail|\n|-|-|-|\n|Nuns|you bow|Bump|", "Nuns."),
    ],
)
def test_an_authors_hazard_is_a_sentence(rows, told):
    play = scene("chase", hazards="Mine", extra=f"## Table: Mine\n{rows}")
    assert any(event.text.endswith(f" {told}") for event in play.last)
    assert all(
        result[0].isupper() and result[-1] in ".!?" for result in running(play)["hazard"][1:]
    )


def test_a_hazards_second_column_of_two_is_its_option():
    table = "## Table: Mine\n|Hazard|Option|\n|-|-|\n|Nuns|Bow low|"
    assert scene("chase", hazards="Mine", extra=table).option("hazard").label == "Bow low"


@pytest.mark.parametrize(("kind", "gap"), [("chase", 7), ("getaway", 5)])
def test_a_disadvantage_comes_off_speed(kind, gap):
    play = scene(kind, hero(running=3, overweight="yes"))
    assert f"Speed 2 against 3: the gap starts at {gap}." in play.text


@pytest.mark.parametrize(
    ("kind", "option", "dice"),
    [
        ("", "do:try", [1]),
        ("chase", "hazard", [1]),
        ("fight", "attack", [6, 1, 6]),
        ("interrogation", "question", [1, 6]),
    ],
)
def test_rolls_are_taught_before_the_first(kind, option, dice):
    play = (scene(kind) if kind else check("running", hero())).do(option, dice=dice)
    order = [e.kind for e in play.last if e.kind == "roll" or e.text.startswith("Roll one die")]
    assert order[:2] == ["rule", "roll"]


@pytest.mark.parametrize(("miss", "count"), [(3, 1), (4, 0)])
def test_a_miss_that_a_disadvantage_caused_is_hinted_at_once_a_scene(miss, count):
    shootout = scene("shootout", hero(shooting=3, short_sighted="yes"), tricks="no")
    questions = scene("interrogation", hero(interrogation=3, rookie="yes"))
    for _ in range(2):
        shootout.do("attack", dice=[6, miss, 6, 1, 6])
        questions.do("question", dice=[miss, 1, 6])
    assert (hints(shootout, "short-sighted"), hints(questions, "rookie")) == (count, count)


def test_a_failed_defense_is_hinted_at_too():
    assert hints(scene("shootout", hero(rookie="yes")).do("attack", dice=[1, 3, 6]), "rookie") == 1
