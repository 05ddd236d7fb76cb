import re
import subprocess
import sys
from textwrap import dedent

from solo.library.heroes import find_hero
from solo.saves.shelf import all_saves
from solo.saves.tape import Tape
from solo.tui.app import SoloApp
from solo.tui.screens.guide import Guide
from solo.tui.screens.menu import Menu
from solo.tui.screens.rerun import Rerun
from solo.tui.screens.shelf import Shelf
from tests.support import Play
from tests.tui.driving import (
    CASE,
    SOLUTION,
    controller_for,
    driven,
    read_on,
    say,
    see,
    showing,
    solved_game,
)


def own_saves():
    return [info for info in all_saves() if not info.rerun]


def test_the_title_screen_loads_no_engine():
    check = "import sys, solo.cli, solo.tui.app, solo.tui.screens.menu; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout
    assert "solo.tui.screens.menu" in loaded
    assert not {"solo.engine", "solo.library.writing", "click"} & {*loaded.split()}


@driven
async def test_from_the_menu_into_the_pilot_and_back_into_it():
    async with showing(Menu) as pilot:
        assert "cuts, each with a different" in await see(pilot, "enter")
        assert "ATTRIBUTES" in await see(pilot, "enter")
        await see(pilot, "enter")
        await read_on(pilot)
        await pilot.press("1")
        await read_on(pilot)
        assert "h left" in await see(pilot)
        assert "Every move is saved." in await see(pilot, "escape")
        assert "OPEN CASES" in await see(pilot, "down", "enter", "escape", *["down"] * 3, "enter")
        await pilot.press("enter")
        await read_on(pilot)
        assert "h left" in await see(pilot)
        await pilot.press("ctrl+c")
    assert [info.moves for info in own_saves()] == [1]


@driven
async def test_a_hero_is_made_on_a_live_budget():
    async with showing(Menu) as pilot:
        screen = await see(pilot, "up", "up", "enter", "n")
        if "which rules" in screen:
            screen = await see(pilot, "enter")
        spent = int(screen.partition(" of 37 points")[0].split()[-1])
        screen = await see(pilot, "down", "down", "right")
        assert f"{spent + 1} of 37 points" in screen and "‹ 4 Rugged ›" in screen
        assert "What is your hero called?" in await see(pilot, "s")
        assert f"Dana [b]Cole with {spent + 1} of 37 points?" in await say(pilot, "Dana [b]Cole")
        assert "A NEW HERO" in await see(pilot, "down", "enter")
        assert "▸ Dana [b]Cole" in await see(pilot, "s", "enter")
    assert find_hero("dana-b-cole").sheet.levels["toughness"] == 4


@driven
async def test_problems_in_a_users_files_are_shown(home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "mine.md").write_text("# Mine\n## Scene: One\ngo: Nowhere\n")
    (home / "scenarios" / "old.md").write_bytes(b"# Caf\xe9")
    (home / "settings.json").write_text("[")
    async with showing(Menu, size=(160, 50)) as pilot:
        await pilot.pause()
        assert "settings" in await see(pilot)
        assert "1 problem in your files" in await see(pilot, "enter", "end")
        screen = await see(pilot, "up", "enter")
        # A long path may be broken anywhere.
        assert "CANNOT BE PLAYED" in screen and "mine.md:3" in re.sub(r"[^\w.:]", "", screen)


@driven
async def test_the_guide_marks_an_episode_with_its_best_game(home):
    episode = Tape.open(solved_game()).info.episode
    controller_for().session.close()
    (home / "scenarios").mkdir()
    (home / "scenarios" / f"{episode}.md").write_text(dedent(CASE))
    async with showing(Guide) as pilot:
        assert "✓ Solved" not in await see(pilot)
        screen = await see(pilot, "end")
        assert "✓ Solved" in screen and "cuts" not in screen


@driven
async def test_another_cut_is_offered_only_while_one_is_left(home):
    text = dedent(CASE).replace("guilty: Vic", "how hard: very hard\nhow long: 40 minutes")
    text += "## Cut: One\nguilty: Vic\n## Cut: Two\nguilty: Vic\n"
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "episode.md").write_text(text)
    for cut, offer, listed in (
        ("one", "play again for another truth", "will be dealt another"),
        ("two", "you have now played them all", "finished all 2 cuts"),
    ):
        controller = controller_for(text, seed=seed_dealing(text, cut))
        for line in SOLUTION:
            controller.type(line)
        assert offer in dict(controller.view.ending.figures)["Cut"]
        controller.session.close()
        async with showing(Guide, size=(120, 40)) as pilot:
            screen = " ".join((await see(pilot, "end")).split())
            assert listed in screen and "Very hard" in screen and "About 40 min" in screen


def seed_dealing(text, cut):
    return next(seed for seed in range(50) if Play(text, seed=seed).game.cut == cut)


@driven
async def test_the_theme_is_remembered_and_help_is_a_key_away():
    async with showing(Menu) as pilot:
        assert "HOW TO PLAY" in await see(pilot, "ctrl+t", "f1")
    assert not SoloApp(Menu).current_theme.dark


@driven
async def test_saves_are_renamed_exported_and_deleted_after_asking(home):
    solved_game()
    async with showing(lambda: Shelf(watching=True)) as pilot:
        await see(pilot, "r", "ctrl+u")
        assert "✓ supper" in await say(pilot, "Supper")
        await see(pilot, "e", "enter")
        assert "Vic goes quietly." in (home / "exports" / "supper.md").read_text("utf-8")
        (home / "exports" / "supper.md").write_text("An earlier game")
        await see(pilot, "e", "enter")
        assert (home / "exports" / "supper.md").read_text() == "An earlier game"
        assert "Vic goes quietly." in (home / "exports" / "supper-2.md").read_text("utf-8")
        await see(pilot, "d", "enter")
        assert own_saves()
        assert "✓ supper" not in await see(pilot, "d", "down", "enter")
        assert not own_saves()


@driven
async def test_a_game_that_is_open_elsewhere_is_refused():
    with controller_for().session:
        async with showing(lambda: Shelf(watching=False)) as pilot:
            assert "CANNOT BE OPENED" in await see(pilot, "enter")


@driven
async def test_a_rerun_steps_both_ways_and_can_be_taken_over():
    path = solved_game()
    before, tape = path.read_bytes(), Tape.open(path)
    async with showing(lambda: Rerun(tape)) as pilot:
        assert "PAUSED" in await see(pilot, "space")
        assert "The tide has gone out" in await see(pilot, "down")
        assert "5 h 50 min left" in await see(pilot, "right")
        screen = await see(pilot, "left")
        assert "6 h left" in screen and "Force the locker" not in screen
        secrets = sum(e.secret for n in range(len(tape)) for e in tape.events(n, True))
        assert f"commentary: {secrets} secret" in await see(pilot, "c")
        assert "DIRECTOR" in await see(pilot, "n")
        assert "✓ Solved" in await see(pilot, "end", "enter")
        await see(pilot, "escape", "home", "right", "t", "down")
        assert "1 Look at the table" in await see(pilot, "enter")
    assert path.read_bytes() == before and len(own_saves()) == 2


@driven
async def test_a_rerun_plays_itself_to_the_end(monkeypatch):
    monkeypatch.setattr("solo.tui.screens.rerun.SPEEDS", (1, 1000))
    tape = Tape.open(solved_game())
    async with showing(lambda: Rerun(tape)) as pilot:
        await pilot.press("plus")
        for _ in range(200):
            await pilot.pause(0.01)
            if "THE END" in (screen := await see(pilot)):
                break
        assert "THE END" in screen and "PAUSED" in screen


@driven
async def test_a_hero_outside_the_rules_is_edited_and_renamed(home):
    (home / "heroes").mkdir(parents=True)
    text = find_hero("calloway").text.replace("driving: 5", "driving: 6") + "## Notes\n- Owes Ray"
    (home / "heroes" / "calloway.md").write_text(text, encoding="utf-8")
    async with showing(Menu) as pilot:
        assert "EDITING JO CALLOWAY" in await see(pilot, "up", "up", "enter", "e")
        assert "▸ Jo Calloway" in await see(pilot, "s", "enter")
        assert find_hero("calloway").text == text
        await see(pilot, "e", "enter", "end", "ctrl+u")
        await say(pilot, "Jo [b]Marsh")
        await see(pilot, "down", "down", "down", "left")
        assert "▸ Jo [b]Marsh" in await see(pilot, "s", "enter")
    now = find_hero("calloway")
    assert (now.sheet.levels["driving"], now.own_parts[0].rows) == (6, (("Owes Ray", ""),))
    assert now.sheet.levels["toughness"] == 4
