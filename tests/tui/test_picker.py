"""The list that the menus, the board and the dialogs share."""

from textual import events

from solo.tui.screens.cast import Cast
from solo.tui.screens.dialogs import choose
from solo.tui.widgets.picker import Picker
from tests.tui.driving import click_on, controller_for, driven, playing, read_on, see, showing


@driven
async def test_the_pointer_stays_in_view_with_its_heading():
    async with showing(Cast, size=(80, 12)) as pilot:
        await see(pilot)
        picker, heroes = pilot.app.screen.query_one(Picker), pilot.app.screen.items
        for _ in range(len(heroes) + 1):
            picker.post_message(events.MouseScrollDown(picker, 3, 3, 0, 1, 0, False, False, False))
        assert f"▸ {heroes[-1].name}" in await see(pilot)
        picker.point([hero.rules for hero in heroes].index("noir"))
        assert "NOIR ─" in await see(pilot)
        await pilot.resize_terminal(80, 40)
        await see(pilot, "end")
        await pilot.resize_terminal(80, 12)
        assert f"▸ {heroes[-1].name}" in await see(pilot)


@driven
async def test_a_long_list_of_choices_scrolls_inside_its_dialog():
    async with showing(Cast) as pilot:
        await see(pilot)
        choose(pilot.app, "Which one?", [f"Choice {n}" for n in range(60)], print, at=50)
        screen = await see(pilot)
        assert all(
            words in screen for words in ("Which one?", "▸ Choice 50", "Esc cancel", "╭", "╯")
        )


@driven
async def test_a_first_click_on_the_other_list_only_points():
    controller = controller_for()
    async with playing(controller) as pilot:
        await read_on(pilot)
        await see(pilot, "1", "f2")
        assert "▸ Vic Marlow" in await click_on(pilot, "Vic Marlow")
        assert not any(person.mark for person in controller.view.people)
        await pilot.click(offset=(4, 2))
        assert "prime suspect" in await see(pilot)
