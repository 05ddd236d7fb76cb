import pytest

from solo.dice.faces import looks_like_faces, notation, read_faces, rolled_by_hand
from solo.dice.notation import parse_dice
from solo.problems import SoloError


@pytest.mark.parametrize(
    ("text", "sides", "faces"),
    [
        *((text, (6, 6), (3, 5)) for text in ("3 5", "3,5", "3+5", " 3,\t5.", "3-5", "[3] [5]")),
        *(
            (text, (6, 6), (3, 5))
            for text in ("I rolled a 3 and a 5!", "three five", "３ ５", "⚂⚄")
        ),
        ("345", (6, 6, 6), (3, 4, 5)),
        ("8 6", (8, 6), (8, 6)),
        ("0", (10,), (10,)),
        *((text, (100,), (100,)) for text in ("00", "0", "100", "00 0", "0 0")),
        *((text, (100,), (47,)) for text in ("47", "40 7", "4,7", "40+7")),
        ("07", (100,), (7,)),
        ("00 7", (100,), (7,)),
        ("10 0", (100,), (10,)),
        ("00 7", (100, 100), (100, 7)),
    ],
)
def test_faces_are_read_as_people_type_them(text, sides, faces):
    assert looks_like_faces(text)
    assert read_faces(text, sides) == faces


def test_a_total_will_do_for_dice_that_are_only_added_up():
    assert read_faces("11", (6, 6, 6), summed=True) == (11,)
    assert read_faces("total 4", (6, 6, 6), summed=True) == (4,)


@pytest.mark.parametrize(
    ("text", "sides", "summed", "reason"),
    [
        *((text, (6,), False, "run from 1 to 6") for text in ("7", "0", "-1", "2.5", "9" * 1999)),
        ("6 8", (8, 6), False, "A d6 cannot show 8"),
        ("101", (100,), False, "1 to 100"),
        ("47 3", (100,), False, "tens and then its units"),
        ("3 5", (6,), False, "1 face, and you gave 2"),
        ("11", (8, 6), False, "A total will not do"),
        ("19", (6, 6, 6), True, "a total from 3 to 18"),
        ("4", (6, 6, 6), True, "could be one die or the total"),
        ("3 5", (6, 6, 6), True, "3 faces, and you gave 2"),
    ],
)
def test_what_the_dice_cannot_show_is_refused_with_the_reason(text, sides, summed, reason):
    with pytest.raises(SoloError, match=reason):
        read_faces(text, sides, summed)


def test_dice_are_named_in_the_order_of_their_faces():
    assert [notation(sides) for sides in ((6,), (6, 6), (8, 6, 6))] == ["1d6", "2d6", "1d8+2d6"]


def test_any_notation_can_be_thrown_by_hand():
    assert rolled_by_hand(parse_dice("4d6kh3+1"), "1 6 4 2").total == 13
    assert rolled_by_hand(parse_dice("d6!"), "6 2").total == 8
    for faces in ("3", "3 4 5", "3 7", "some"):
        with pytest.raises(SoloError):
            rolled_by_hand(parse_dice("2d6"), faces)
