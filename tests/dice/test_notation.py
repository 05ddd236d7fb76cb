from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d

from solo.dice.notation import even_die, looks_like_dice, parse_dice
from solo.dice.roller import Roller
from solo.problems import SoloError


@pytest.mark.parametrize(
    ("text", "written", "faces", "total"),
    [
        ("2d6", "2d6", [3, 4], 7),
        ("D66", "d66", [3, 4], 34),
        ("d66 flat", "d66 flat", [50], 50),
        ("d%", "d100", [100], 100),
        (" 1 D 4 + 1 ", "d4+1", [4], 5),
        ("3d6−2", "3d6-2", [1, 1, 1], 1),
        ("2d6-1d4", "2d6-d4", [6, 5, 4], 7),
        ("4d6KH3", "4d6kh3", [2, 6, 1, 4], 12),
        ("4d6k3", "4d6kh3", [2, 6, 1, 4], 12),
        ("4d6d1", "4d6kh3", [2, 6, 1, 4], 12),
        ("4d6 drop lowest", "4d6kh3", [2, 6, 1, 4], 12),
        ("4d6dh1+1", "4d6kl3+1", [2, 6, 1, 4], 8),
        ("2d6 (keep the highest)", "2d6kh1", [2, 5], 5),
        ("d20+2 with disadvantage", "2d20kl1+2", [17, 3], 5),
        ("2d6!", "2d6!", [6, 6, 2, 3], 17),
        ("d2!", "d2!", [2] * 10, 20),
        ("2d6 × 10", "2d6*10", [3, 4], 70),
    ],
)
def test_dice_are_read_rolled_and_written(text, written, faces, total):
    dice = parse_dice(text)
    assert str(dice) == written
    assert parse_dice(written) == dice
    assert dice.roll(Roller(0, loaded=list(faces)))[:2] == (total, tuple(faces))


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("4d4kh3-2dF", [4] * 4 + [3] * 2),
        ("2d66kl1", [6] * 4),
        ("3d6-2", [6] * 3),
        ("2d6-1d4", [6, 6, 4]),
        ("d666", [6] * 3),
        ("d8-d66", [8, 6, 6]),
    ],
)
def test_odds_match_every_way_the_dice_can_fall(text, sides):
    dice = parse_dice(text)
    falls = list(product(*(range(1, n + 1) for n in sides)))
    totals = Counter(dice.roll(Roller(0, loaded=list(fall))).total for fall in falls)
    assert dice.odds() == {total: Fraction(n, len(falls)) for total, n in totals.items()}


FUDGE = Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4d6kh3", d(6).highest(4, 3)),
        ("10d10kl4+1", d(10).lowest(10, 4) + 1),
        ("4dF", 4 @ FUDGE),
        ("3dFkh2", FUDGE.highest(3, 2)),
        ("2d6!-d4", 2 @ d(6).explode(depth=9) - d(4)),
        ("d8-2d4*3-2d6kh*2", d(8) - (2 @ d(4)) * 3 - d(6).highest(2) * 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_odds_agree_with_icepool(text, die):
    assert parse_dice(text).odds() == dict(zip(die.outcomes(), die.probabilities(), strict=True))


def test_fudge_dice_show_their_signs_and_dropped_dice_are_named():
    assert parse_dice("3df").roll(Roller(0, loaded=[1, 2, 1])) == (-2, (-1, 0, -1), ())
    assert parse_dice("3d6kl1").roll(Roller(0, loaded=[4, 2, 5])).dropped == (4, 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6kh3", "no more than"),
        ("2d6dl2", "at least one"),
        ("d1!", "explode"),
        ("21d6!", "20 dice"),
    ],
)
def test_dice_that_make_no_sense_say_why(text, cause):
    with pytest.raises(SoloError, match=cause):
        parse_dice(text)


def test_an_even_die_of_66_sides_is_not_d66():
    assert list(parse_dice(str(even_die(1, 66))).odds()) == list(range(1, 67))


@pytest.mark.parametrize(
    "text",
    ["1000000d1000000", "101d6", "2d5001", "d100001", "d6+1000001", "9" * 50_000 + "d6"],
    ids=lambda text: text[:20],
)
def test_too_many_dice_are_refused_with_the_limits(text):
    assert looks_like_dice(text)
    with pytest.raises(SoloError, match="limits are 100 dice") as refusal:
        parse_dice(text)
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("text", ["", "7", "d", "2d", "2d6+", "2d6 3", "dogs", "d²"])
def test_other_text_is_not_dice(text):
    assert not looks_like_dice(text)
    with pytest.raises(SoloError, match="not a dice roll"):
        parse_dice(text)


@pytest.mark.parametrize("text", ["0d6", "d0"])
def test_a_roll_of_nothing_is_refused(text):
    with pytest.raises(SoloError, match="rolls nothing"):
        parse_dice(text)
