from solo.engine.state import Own
from tests.tui.driving import click_on, controller_for, driven, playing, read_on, say, see


@driven
async def test_a_page_is_kept_until_it_is_taken_or_thrown_away():
    controller = controller_for()
    controller.type("1")
    async with playing(controller) as pilot:
        await read_on(pilot)
        await say(pilot, "write")
        assert "some words" in await see(pilot, "ctrl+s")
        pilot.app.focused.insert("The [b]tide[/b] turns.\x1b[31m\n\nVic: Does it?")
        assert "Throw away" in await see(pilot, "escape")
        screen = await see(pilot, "enter", "ctrl+s")
        assert "The [b]tide[/b] turns." in screen and "VIC MARLOW  Does it?" in screen


@driven
async def test_the_board_adds_edits_closes_and_removes():
    controller = controller_for()
    controller.type("1")
    async with playing(controller) as pilot:
        await read_on(pilot)
        await see(pilot, "f2", "n")
        await click_on(pilot, "A new thread")
        await say(pilot, "The gulls")
        assert "YOUR THREADS" in await see(pilot, "ctrl+s")
        await see(pilot, "enter", "enter")
        pilot.app.focused.insert("Too many.")
        await see(pilot, "ctrl+s", "enter")
        await click_on(pilot, "Close")
        assert controller.view.own == [Own("thread", "The gulls", "Too many.", closed=True)]
        await see(pilot, "enter")
        assert "YOUR THREADS" not in await click_on(pilot, "Remove")
