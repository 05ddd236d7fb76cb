from textual.events import Paste

from solo.commands.watch import WatchController
from solo.engine.events import Throw
from solo.engine.picture import Gauge, Picture, Track
from solo.library.heroes import add_hero
from solo.library.shows import load_show
from solo.rulebooks import rulebook
from solo.session.session import Session
from solo.tui.widgets.meters import dice_lines, picture_lines, picture_strip
from tests.support import bakery
from tests.tui.driving import CASE, click_on, controller_for, driven, playing, read_on, say, see

AWKWARD = "[sic] [/ [@click=app.quit] {x} 20% Room #4 $primary"
LONG = "# Long\n## Scene: Hall\nA hall.\n\n- Listen\n" + "\n".join(
    f"  Paragraph {n} goes on, as paragraphs will, for rather more than half of a line.\n"
    for n in range(1, 21)
) + "\n- Stay\n  You stay.\n"  # fmt: skip
MANY = "# Many\n## Scene: Hall\nA hall.\n\n" + "".join(
    f"- Open the door with the number {n} painted on it in gold\n  Behind door {n}.\n"
    for n in range(1, 13)
)


@driven
async def test_a_whole_episode_by_keys_with_the_board():
    controller = controller_for()
    async with playing(controller) as pilot:
        screen = await see(pilot, "1")
        assert "6 h left" in screen
        assert "10 min  Toughness  ■■□□□  50%" in screen
        assert "◆ CLUE  A hearty eater" in await see(pilot, "1", "1")

        assert "! prime suspect" in await see(pilot, "tab", "left", "enter")
        both = await see(pilot, "right", "enter", "down")
        assert "He never missed a meal." in both and "Delivered at eight" in both
        assert "IT CLICKS  Dead by eight" in await see(pilot, "enter")
        assert "└ The cold chop + A hearty eater" in await see(pilot, "f2")
        await see(pilot, "escape")

        screen = await say(pilot, "accuse vic")
        assert "When did he die?" in screen and "Only death would keep him" in screen
        assert "THE END" in await see(pilot, "enter", "1")
        frozen = await see(pilot, "1")
        assert "✓ Solved" in frozen and "Deductions 1" in frozen
    assert [p.mark for p in controller.view.people] == ["prime suspect", ""]
    with Session.resume(controller.session.path) as closed_cleanly:
        assert closed_cleanly.view.ending.result == "solved"


@driven
async def test_new_text_is_shown_from_its_start_and_keeps_its_place_on_a_resize():
    async with playing(controller_for(LONG)) as pilot:
        screen = await see(pilot, "1")
        assert "❯ Listen" in screen.splitlines()[2] and "Space to read on" in screen
        assert "Paragraph 20" not in screen
        top = (await see(pilot, "space")).splitlines()[2]
        assert "Paragraph 1 " not in top
        await pilot.resize_terminal(60, 24)
        screen = await see(pilot)
        assert top[:14] in screen and "more than half of a line" not in screen
        screen = await see(pilot, *["space"] * 4)
        assert "Paragraph 20" in screen and "read on" not in screen


@driven
async def test_digits_in_a_long_list_and_in_a_typed_line():
    controller = controller_for(MANY)
    async with playing(controller) as pilot:
        assert "1 needs Enter" in await see(pilot)
        assert "Enter takes option 1" in await see(pilot, "1") and not controller.session.moves
        assert "Behind door 12." in await see(pilot, "2")
        assert "Behind door 1." in await see(pilot, "1", "enter")
        await see(pilot, "3", "enter")
        assert len(controller.session.moves) == 3
        assert "Total" in await see(pilot, *"roll 2d6", "enter")
        assert "ORACLE" in await see(pilot, *"? ok", "enter")


@driven
async def test_completion_history_questions_and_undo():
    controller = controller_for()
    async with playing(controller) as pilot:
        assert "CLUE  A hearty eater" in await see(pilot, "1", *"ask t", "tab", "enter")
        assert "❯ ask the cook" in await see(pilot, "shift+up")
        await see(pilot, "escape")
        assert "hearty" not in await say(pilot, "undo")
        await see(pilot, "1")
        assert "Lola Finch" in await say(pilot, "show the cold chop") and controller.asking
        await see(pilot, "escape")
        assert not controller.asking
        assert "never mind" in await say(pilot, "show the cold chop") and controller.asking
        assert "Force the locker" in await see(pilot, "escape") and not controller.asking
        assert "THE CASE BOARD" in await say(pilot, "notes")


@driven
async def test_the_mouse_and_the_city():
    controller = controller_for()
    async with playing(controller, size=(160, 50)) as pilot:
        assert "The tide has gone out" in await click_on(pilot, "Play against the clock")
        assert "3 to do" in await click_on(pilot, "F3")
        screen = await see(pilot, "down", "enter")
        assert "Gulls, mostly." in screen and "5 h 30 min left" in screen


@driven
async def test_a_line_typed_at_the_map_is_played():
    controller = controller_for(bakery())
    controller.type("clock")
    async with playing(controller, size=(120, 40)) as pilot:
        assert "> go flat" in await see(pilot, "f3", *"go flat")
        await see(pilot, "enter")
    assert controller.view.scene == "The Flat"


@driven
async def test_users_text_stays_text():
    hero = add_hero(AWKWARD, "mean-streets", rulebook().form({}, 1).text)
    episode = f"# {AWKWARD}\n## Scene: {AWKWARD}\nProse {AWKWARD}\n\n- Do {AWKWARD}\n  Done.\n"
    async with playing(controller_for(episode, hero)) as pilot:
        screen = await see(pilot)
        assert all(f"{lead} {AWKWARD}" in screen for lead in ("█", "Starring", "Prose", "Do"))
        screen = await say(pilot, f"note \x1b[31m{AWKWARD}")
        assert f"✎ {AWKWARD}" in screen and "\x1b" not in screen
        pilot.app.warn(f"Told {AWKWARD[:26]}")
        await pilot.pause()
        assert f"Told {AWKWARD[:26]}" in await see(pilot)


@driven
async def test_a_failed_save_is_told_and_play_goes_on(home):
    home.mkdir()
    (home / "saves").write_text("a file in the folder's way")
    async with playing(controller_for()) as pilot:
        screen = await see(pilot, "1")
        assert "could not be saved" in screen and "Look at the table" in screen


@driven
async def test_a_card_comes_when_the_reader_reaches_the_act_and_any_key_skips_it(monkeypatch):
    monkeypatch.setattr("solo.tui.screens.cards.CARD_SECONDS", 60)
    act = "  go: Act Two\n- Stay\n## Act: Act Two\ngo: Yard\n## Scene: Yard\n- Dig\n  Dug.\n"
    controller = controller_for(LONG.partition("- Stay")[0] + act)
    async with playing(controller, cards=True) as pilot:
        assert "Listen" not in await see(pilot)
        assert "Listen" in await see(pilot, "1") and not controller.session.moves
        await see(pilot, "1")
        screen = await read_on(pilot)
        assert "ACT TWO" in screen and "Dig" not in screen
        for key in (*"dig", "enter"):
            pilot.app.simulate_key(key)
        assert "Dug." in await see(pilot)


@driven
async def test_an_edit_shows_up_in_watch_mode(tmp_path, monkeypatch):
    monkeypatch.setattr("solo.tui.screens.game.POLL_SECONDS", 0.01)
    path = tmp_path / "draft.md"
    path.write_text(MANY)
    async with playing(WatchController(path, load_show(path), None, 1)) as pilot:
        await read_on(pilot)
        await see(pilot, "3")
        path.write_text(MANY.replace("Behind door 3.", "A tiger."))
        for _ in range(200):
            await pilot.pause(0.01)
            if "A tiger." in (screen := await see(pilot)):
                break
        assert "A tiger." in screen and "Behind door 3." not in screen


def test_a_chase_is_drawn_closing_and_fits_one_line_at_eighty_columns():
    def chase(gap):
        track = Track("You", "Vic Marlow", gap, 6, "half a block")
        return Picture("Chase", (Gauge("Wind", 2, 3),), track, "Vic makes for the fence.")

    roads = [picture_lines(chase(gap), 32)[2].plain for gap in (4, 1, 0)]
    assert roads[0].index("▶") < roads[1].index("▶") and roads[2].endswith("▶▷")
    strip = picture_strip(chase(3), 78)
    assert len(strip) == 1 and strip[0].cell_length <= 78


def test_a_pool_of_dice_wraps_and_other_dice_say_their_kind():
    pool = [line.plain for line in dice_lines(Throw("You", "Guns", (6, 1, 2) * 3), 32)]
    assert "".join(pool).count("╭") == 9 and max(map(len, pool)) <= 32
    assert "d100" in dice_lines(Throw("You", "Driving", (67,), 100), 32)[3].plain


@driven
async def test_a_paste_keeps_every_line():
    controller = controller_for()
    async with playing(controller) as pilot:
        await see(pilot, "1")
        pilot.app.post_message(Paste("\nnote Ray lied\r\nabout Monday\r\r  and\tthe key\n"))
        await pilot.pause()
        await see(pilot, "enter")
    assert controller.view.notes == ["Ray lied about Monday and the key"]


@driven
async def test_painting_only_the_changed_lines_leaves_nothing_stale():
    async with playing(controller_for(), size=(160, 40)) as pilot:
        await read_on(pilot)
        for line in ("1", "force the locker", "look at the table", "undo"):
            screen = await say(pilot, line)
            for widget in pilot.app.screen.query("*"):
                widget.refresh()
            assert await see(pilot) == screen


@driven
async def test_the_banner_keeps_up_with_the_scene_that_is_being_read():
    pages = "".join(f"Paragraph {n}.\n\n" for n in range(30))
    episode = (
        "# T\nhours: 6\noracle: off\n## Scene: The Hut\n- Leave\n  go: The Pier\n"
        f"## Scene: The Pier\n{pages}- Jump\n"
    )
    async with playing(controller_for(episode)) as pilot:
        screen = await see(pilot, "1", "1")
        assert "Space to read on" in screen and "The Pier" in screen.splitlines()[0]


@driven
async def test_a_deduction_keeps_its_paragraphs_and_its_speech_apart():
    told = "Only death would keep him from a chop."
    controller = controller_for(CASE.replace(told, f"{told}\n\n    Vic: He loved a chop."))
    for line in ("1", "look at the table", "ask the cook"):
        controller.type(line)
    async with playing(controller, size=(80, 40)) as pilot:
        screen = await say(pilot, "connect cold chop and hearty eater")
        lines = [line.strip(" ┃") for line in screen.splitlines()]
        assert lines[lines.index(told) + 1 :][:2] == ["", "Vic Marlow: He loved a chop."]
