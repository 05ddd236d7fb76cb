from solo.library.settings import Settings
from tests.tui.driving import click_on, controller_for, driven, playing, read_on, say, see


async def at_the_locker(pilot):
    await say(pilot, "1")
    await read_on(pilot)
    await say(pilot, "force the locker")
    return await read_on(pilot)


@driven
async def test_faces_are_typed_or_clicked_and_escape_asks_first():
    Settings(own_dice=True).save()
    controller = controller_for()
    async with playing(controller) as pilot:
        assert "Roll 1d6 for Toughness" in await at_the_locker(pilot)
        assert "cannot show 9" in await see(pilot, "9", "enter")
        assert "It counts as an undo" in await see(pilot, "escape")
        assert "Roll 1d6" in await see(pilot, "enter")
        screen = await see(pilot, "1", "enter")
        assert "own dice" in screen and "The hasp gives." in screen
        await say(pilot, "undo")
        await say(pilot, "force the locker")
        await read_on(pilot)
        await click_on(pilot, "6   d6")
        assert [e.throw.faces for e in controller.session.transcript if e.throw] == [(6,)]


@driven
async def test_the_palette_switches_the_game_in_play_and_is_remembered():
    controller = controller_for()
    async with playing(controller) as pilot:

        def command(title):
            listed = pilot.app.get_system_commands(pilot.app.screen)
            next(each for each in listed if each.title == title).callback()

        await see(pilot)
        command("Roll my own dice")
        assert Settings.load().own_dice
        assert "Roll 1d6" in await at_the_locker(pilot)
        command("Let the game roll the dice")
        assert "Roll 1d6" not in await see(pilot)
        assert not Settings.load().own_dice and len(controller.session.moves) == 2
