"""Choosing an entry, for a challenge or to show."""

import pytest

from solo.console.lines import option_lines
from tests.tui.driving import CASE, controller_for, driven, playing, read_on, say, see

SPOKEN = CASE.replace(
    "answered by: Dead by eight\n", 'answered by: Dead by eight\n\n    "Prove it," says Vic.\n'
).replace("from: The cold chop,", "ask: Why no supper?\n    from: The cold chop,")


def with_a_conclusion(episode=SPOKEN):
    controller = controller_for(episode)
    for line in ("1", "look at the table", "ask the cook", "connect chop and eater"):
        assert not controller.type(line).error
    return controller


def test_plain_mode_groups_entries_the_same_whichever_is_right():
    for right in ("Dead by eight", "A hearty eater"):
        controller = with_a_conclusion(SPOKEN.replace("by: Dead by eight", f"by: {right}"))
        controller.type("accuse vic")
        assert option_lines(controller.menu.options) == [
            "Your conclusions:",
            "1. Dead by eight",
            "About Vic Marlow:",
            "2. The cold chop",
            "Other entries:",
            "3. A hearty eater",
            "Or:",
            "4. You have nothing for that",
            "5. Back a step",
        ]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@driven
async def test_typing_narrows_the_evidence_while_the_challenge_stays_in_view(size):
    controller = with_a_conclusion()
    controller.type("accuse vic")
    async with playing(controller, size=size) as pilot:
        lines = [line.strip() for line in (await see(pilot)).splitlines()]
        at = lines.index("Challenge 1 of 1: When did he die?")
        assert lines[at + 1] == '┃ "Prove it," says Vic.'
        assert "Delivered at eight" in await see(pilot, "down")
        screen = await see(pilot, *"meal")
        assert "He never missed a meal." in screen and "The cold chop" not in screen
        assert "Prove it" in screen
        assert "When did he die? You offer: A hearty eater." in await see(pilot, "enter")


@driven
async def test_a_line_that_names_no_entry_is_a_command_and_the_list_can_be_opened_again():
    controller = with_a_conclusion(SPOKEN.replace("never touched", "timed by the cook"))
    controller.type("connect")
    async with playing(controller) as pilot:
        assert "YOUR CONCLUSIONS" in await say(pilot, "xyzzy")
        await say(pilot, "time")
        assert "Choose from your notebook" in await read_on(pilot)
        assert "YOUR CONCLUSIONS" in await see(pilot, "1")
        assert "The cold chop, and what else?" in await see(pilot, "2")
