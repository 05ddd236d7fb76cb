from solo.text import clean, percent, slug


def test_clean_drops_what_a_terminal_would_obey_and_keeps_the_rest():
    assert clean("\ufeff\x1b[32m1. Go\x1b[0m\r\n\t[32m\x07\x9b") == "1. Go\n\t[32m"


def test_a_name_has_one_id_however_it_is_typed():
    assert slug("  ZOË’S   Café! ") == slug("Zoe\u0308's café") == "zoës-café"


def test_only_a_sure_thing_shows_as_one():
    assert [percent(chance) for chance in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]
