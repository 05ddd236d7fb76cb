"""Answering on the case board, at the smallest size, by keys and by mouse."""

from solo.engine.actions import Conclude, Go
from tests.support import bakery
from tests.tui.driving import click_on, controller_for, driven, playing, read_on, say, see

TO_THE_QUESTION = (
    "clock",
    "do:look-at-the-doors",
    "do:look-in-the-cellar",
    "do:read-the-order-book",
    "go:the-flat",
    "do:ana-roth:ask-where-she-was",
)


def at_the_question(*more):
    controller = controller_for(bakery())
    for line in (*TO_THE_QUESTION, *more):
        assert not controller.type(line).error
    return controller


@driven
async def test_a_sentence_is_filled_by_typing_with_the_entries_beside_it():
    controller = at_the_question()
    async with playing(controller) as pilot:
        assert "[person] got in by the [thing]." in await see(pilot, "tab")
        await see(pilot, "enter")
        await pilot.pause()
        screen = await see(pilot)
        assert "PEOPLE" in screen and "Bag, to collect  0     555-0142" in screen
        screen = await see(pilot, "a", "enter", "h")
        assert "Ana Roth got in by the [thing]." in screen and "skylight" not in screen
        assert screen.index("Sooty apron") < screen.index("Ana's evening")
        assert "Ana Roth got in by the hatch." in await see(pilot, "enter")
        assert not controller.view.questions[0].answered
        assert "She never needed a key." in await see(pilot, "enter")


@driven
async def test_a_sentence_is_filled_by_mouse_and_a_wrong_one_is_remembered():
    controller = at_the_question()
    async with playing(controller) as pilot:
        await read_on(pilot)
        await click_on(pilot, "Answer: Who")
        for words in ("Carl Voss", "Carl Voss", "safe", "safe", "That is my"):
            await click_on(pilot, f" {words} ")
        assert "That costs you 15 min." in await read_on(pilot)
        assert "Did not hold then: Carl Voss got in" in await click_on(pilot, "Answer: Who")


@driven
async def test_escape_takes_back_a_word_at_a_time_and_costs_nothing():
    controller = at_the_question("answer:who-was-here-after-closing", "pick:ana-roth")
    moves = len(controller.session.moves)
    async with playing(controller) as pilot:
        assert "THINGS" in await see(pilot)
        assert "PEOPLE" in await see(pilot, "escape")
        assert "THE CASE BOARD" not in await see(pilot, "escape")
    assert len(controller.session.moves) == moves and not controller.menu.prompt


@driven
async def test_the_chart_sets_what_was_said_beside_what_was_seen():
    report = "go:the-bakery", "enter:dial-a-number", "0142"
    controller = at_the_question(*report)
    controller.take(Go("the-tram-depot"))
    controller.type("do:ask-for-the-conductors-report")
    async with playing(controller) as pilot:
        lines = (await see(pilot, "tab", "c")).splitlines()
        at = next(n for n, line in enumerate(lines) if "12:30 am" in line)
        assert "home" in lines[at] and "the last tram" in lines[at + 1]
        assert "✗" not in "".join(lines)


@driven
async def test_the_digits_of_a_typed_answer_pick_no_option():
    controller = controller_for(bakery())
    async with playing(controller) as pilot:
        await say(pilot, "clock")
        await say(pilot, "dial a number")
        assert "left a bag" in await see(pilot, "1", "backspace", *"0142", "enter")


@driven
async def test_a_digit_waits_where_it_may_begin_a_number_to_dial():
    controller = controller_for(bakery())
    async with playing(controller) as pilot:
        await say(pilot, "clock")
        assert "Enter takes option 1, or go on typing" in await see(pilot, "1")
        assert len(controller.session.moves) == 1


@driven
async def test_the_enter_after_a_digit_fills_no_blank_and_the_board_takes_plain_words(monkeypatch):
    monkeypatch.setattr("solo.tui.widgets.command.HABIT_SECONDS", 600)
    controller = at_the_question()
    async with playing(controller) as pilot:
        await read_on(pilot)
        steps = [option.step for option in controller.menu.options]
        number = next(n for n, step in enumerate(steps, 1) if isinstance(step, Conclude))
        filled = []
        for keys in ((str(number), "enter"), ("enter",), (*"back", "enter")):
            await see(pilot, *keys)
            filled.append(len(controller.menu.filling.words))
        assert filled == [0, 1, 0]


@driven
async def test_two_clicks_on_a_pin_of_the_map_go_there():
    controller = controller_for(bakery())
    controller.type("clock")
    async with playing(controller, size=(120, 40)) as pilot:
        await see(pilot, "f3")
        lines = (await see(pilot)).splitlines()
        y, x = next(
            (y, line.rindex("The Flat")) for y, line in enumerate(lines) if "The Flat" in line[49:]
        )
        await pilot.click(offset=(x, y))
        assert "30 min" in await see(pilot) and controller.view.scene == "The Bakery"
        await pilot.click(offset=(x, y))
        await see(pilot)
    assert controller.view.scene == "The Flat"


@driven
async def test_half_a_theory_opens_the_board_and_says_what_was_left_out():
    async with playing(at_the_question()) as pilot:
        await read_on(pilot)
        await say(pilot, "I think Ana got in with a borrowed crowbar")
        await pilot.pause()
        screen = await see(pilot)
        assert "Ana Roth got in by the [thing]." in screen and "Nothing else in that" in screen
