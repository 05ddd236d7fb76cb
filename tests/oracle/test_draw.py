from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from solo.dice.roller import Roller
from solo.oracle.check import check_tables, usable_tables
from solo.oracle.draw import draw
from solo.oracle.read import read_tables
from solo.oracle.table import by_id
from solo.problems import Report, SoloError


def tables(text):
    return by_id(read_tables(text, "t.md", Report("t.md")))


def drawn(text, *faces):
    return draw(tables(text), "A", Roller(0, loaded=list(faces))).text


@pytest.mark.parametrize(
    "link",
    [
        "{table: Old Cars}",
        "{ Table:old-cars }",
        "[a car](#old-cars)",
        "[Old cars](elsewhere.md)",
        "[[garage#Old Cars]]",
        "[⏵Car](oracle_rollable:city/old_cars)",
        "{{table:oracle_rollable:city/old_cars}}",
        "@UUID[RollTable.x1]{Old Cars}",
    ],
)
def test_a_link_is_rolled_and_other_braces_are_left(link):
    assert drawn(f"# A\n- {{hero}} in {link}.\n# Old Cars\n- a van") == "{hero} in a van."


def test_a_link_to_no_table_is_its_label():
    assert drawn("# A\n- See [the map](map.md), [A](move:x/a) [sic]") == "See the map, A [sic]"


@pytest.mark.parametrize(
    ("row", "result"),
    [
        ("Roll twice", "a; b"),
        ("**Roll two more times**", "a; b"),
        ("Roll twice more on this table. Both happen.", "a; b (Both happen)"),
        ("Roll three times", "a; b; b"),
        ("Roll again", "a"),
        ("Roll twice the dough", "Roll twice the dough"),
        ("Roll, says the director", "Roll, says the director"),
    ],
)
def test_a_row_can_ask_for_more_rolls(row, result):
    assert drawn(f"# A\n- a\n- b\n- {row}", 3, 1, 3) == result


def test_no_row_repeats_until_the_table_is_spent_nor_twice_running():
    known, roller, used = tables("# A\n- (x20) a\n- b\n- c\n- d"), Roller(3), {}
    texts = [draw(known, "a", roller, used).text for _ in range(200)]
    assert all(sorted(texts[i : i + 4]) == list("abcd") for i in range(0, 200, 4))
    assert all(one != other for one, other in pairwise(texts))


def test_a_table_of_one_row_goes_on_giving_it():
    known, used = tables("# A\n- a"), {"a": [7]}
    assert [draw(known, "a", Roller(0), used).text for _ in range(3)] == ["a"] * 3


def test_gaps_and_overlaps_are_reported_and_drawn_at_the_stated_odds():
    known, roller = tables("# A (d8)\n1-3. a\n3-4. b\n6-7. c\n9. d"), Roller(5)
    assert [(p.line, p.message.partition(" has ")[2]) for p in check_tables(known)] == [
        (3, "an overlap: 3 is also on line 2."),
        (4, "a gap: no row for 5 on d8."),
        (4, "a gap: no row for 8 on d8."),
        (5, "a row for 9, outside what d8 can roll."),
    ]
    assert usable_tables(known) == known
    assert known["a"].odds() == (Fraction(5, 12), Fraction(3, 12), Fraction(4, 12), 0)
    draws = [draw(known, "a", roller) for _ in range(3600)]
    assert Counter(d.text for d in draws) == pytest.approx({"a": 1500, "b": 900, "c": 1200}, abs=90)
    assert {d.total for d in draws} == {1, 2, 3, 4, 6, 7}


def chain(length, links):
    steps = "".join(f"# T{i}\n- {f'{{table: T{i + 1}}}' * links}\n" for i in range(length))
    return f"# A\n- {{table: T0}}\n{steps}# T{length}\n- x"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# A\n- {table: A}", "includes itself: A > A"),
        ("# A\n- {table: B}\n# B\n- {table: A}", "includes itself"),
        ("# A\n- {table: Fin}", 'Did you mean "Fine"'),
        ("# A\n- Roll twice", "no result that can be rolled"),
        (chain(15, 9), "too many others"),
        (chain(1200, 1), "too many others"),
    ],
    ids=["self", "loop", "missing", "only again", "wide", "deep"],
)
def test_a_broken_table_is_refused_reported_and_left_out(text, cause):
    known = tables(f"{text}\n# Fine\n- x")
    with pytest.raises(SoloError, match=cause):
        draw(known, "A", Roller(0))
    assert any(cause in str(p) and p.line and not p.warning for p in check_tables(known))
    assert {"a", "fine"} & usable_tables(known).keys() == {"fine"}
