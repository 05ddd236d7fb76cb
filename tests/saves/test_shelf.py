import pytest

from solo.library.heroes import add_hero, find_hero
from solo.problems import SoloError
from solo.rulebooks import rulebook
from solo.saves import places
from solo.saves.shelf import all_saves, delete, find_save, rename
from solo.session.session import Session
from tests.saves.games import TO_THE_END, choose, saved


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(places, "bundled", lambda folder: tmp_path / "shipped")
    (tmp_path / "shipped").mkdir()
    return tmp_path / "shipped"


def test_games_are_listed_newest_first_and_then_the_reruns(shipped):
    older, newer = saved("Look in the bin", hero="calloway"), saved(*TO_THE_END)
    saved("Go in").rename(shipped / "classic.json")
    assert [(i.name, i.moves, i.progress, i.result, i.rerun) for i in all_saves()[:2]] == [
        (newer.stem, 4, "Collared", "solved", False),
        (older.stem, 1, "The Alley, 1 clue", "", False),
    ]
    assert (all_saves()[1].title, all_saves()[1].hero) == ("The Back Door", "Jo Calloway")
    assert (all_saves()[2].name, all_saves()[2].rerun) == ("classic", True)
    assert find_save(None) == find_save("Episode 1") == find_save(str(older)) == older


def test_looking_for_a_save_makes_no_file(home):
    for name in (None, "nope", str(home / "nope.json"), "x" * 5000):
        with pytest.raises(SoloError, match="There is no"):
            find_save(name)
    with pytest.raises(SoloError, match="cannot be read"):
        Session.resume(home / "nope.json")
    assert not home.exists()


def test_renaming_stays_on_the_shelf_and_overwrites_nothing(home):
    first, second = saved("Go in"), saved()
    moved = rename(first, "../My Best: Game")
    assert moved == home / "saves" / "my-best-game.json" == find_save("My best game")
    for name, said in (("MY BEST GAME", "already"), ("../..", "letters"), ("x" * 51, "letters")):
        with pytest.raises(SoloError, match=said):
            rename(second, name)
    assert {info.name: info.moves for info in all_saves()} == {moved.stem: 1, second.stem: 0}


def test_deleting_clears_a_save_but_not_some_other_file(home, tmp_path):
    delete(saved())
    (home / "saves" / "broken.json").touch()
    delete(find_save("broken"))
    assert not list((home / "saves").iterdir())
    (tmp_path / "taxes.json").write_text("{}")
    with pytest.raises(SoloError, match="not a Mean Streets save"):
        delete(tmp_path / "taxes.json")


def test_a_rerun_is_never_changed(shipped):
    path = saved("Go in").rename(shipped / "classic.json")
    before = path.read_bytes()
    for refused in (delete, lambda p: rename(p, "mine")):
        with pytest.raises(SoloError, match="comes with the game"):
            refused(path)
    with Session.resume(path) as session:
        choose(session, "Make the arrest")
    assert {file: file.read_bytes() for file in shipped.iterdir()} == {path: before}


@pytest.mark.parametrize("name", ["README", "con", "NUL", "Com1", "lpt9", "aux.json", "𠮷" * 50])
def test_any_name_gives_a_save_and_a_hero_that_are_found_on_any_system(name, home):
    moved = rename(saved(), name)
    assert [info.path for info in all_saves()] == [moved] == [find_save(name.removesuffix(".json"))]
    with pytest.raises(SoloError, match="already"):
        rename(saved(), name)
    heroes = [add_hero(name, rulebook().id, rulebook().form({}, seed).text) for seed in (1, 2)]
    assert [find_hero(hero.id).text for hero in heroes] == [hero.text for hero in heroes]
    stems = {path.stem for path in (moved, *(home / "heroes").iterdir())}
    assert not stems & {"con", "nul", "com1", "lpt9", "aux"}


def test_a_save_called_readme_is_listed():
    path = saved()
    path = path.rename(path.with_stem("readme"))
    assert find_save("README") == path
