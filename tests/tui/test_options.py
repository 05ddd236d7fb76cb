import pytest

from tests.tui.driving import CASE, click_on, controller_for, driven, playing, read_on, say, see

CROWDED = CASE.replace(
    "    - Force the locker\n",
    "".join(
        f"    - Lean on the {'very ' * n}heavy door marked {n}\n      takes: {5 + n * 20}\n"
        f"      roll: {('toughness', 'eye for detail')[n % 2]}\n"
        "      success: It gives.\n      failure: It holds.\n"
        for n in range(7)
    )
    + "    - Force the locker\n",
)
SLOW_CHASE = (
    "# Slow\nhours: 2\n## Witness: Vic\n## Scene: Hall\n- Wait for Vic\n  takes: 30\n"
    + "\n".join(f"  Minute {n} goes by.\n" for n in range(15))
    + "  go: Away\n- Stay\n  You stay.\n"
    + "## Chase: Away\nquarry: Vic\ncaught: Got him.\nescaped: Gone.\n"
)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@driven
async def test_a_dozen_options_are_all_in_view_with_their_odds_in_a_column(size):
    controller = controller_for(CROWDED)
    for line in ("1", "look at the table", "ask the cook"):
        controller.type(line)
    async with playing(controller, size=size) as pilot:
        screen = await read_on(pilot)
        assert len(controller.menu.options) >= 12
        assert all(option.label[:30] in screen for option in controller.menu.options)
        rolls = [line for line in screen.splitlines() if "Lean on" in line]
        assert len(rolls) == 7 and len({line.index("%") for line in rolls}) == 1
        assert "Whom do you accuse?" in await click_on(pilot, "Make an accusation")


@driven
async def test_the_options_the_clock_and_the_picture_wait_for_the_reader():
    controller = controller_for(SLOW_CHASE)
    controller.type("1")
    async with playing(controller) as pilot:
        await read_on(pilot)
        screen = await see(pilot, "1")
        first, moves = controller.menu.options[0].label, len(controller.session.moves)
        assert "Minute 8 " in screen and "2 h left" in screen
        assert "CHASE" not in screen and first not in screen
        assert "CHASE" not in await say(pilot, "connect")
        await see(pilot, "1")
        screen = await read_on(pilot)
        assert len(controller.session.moves) == moves
        assert "CHASE" in screen and first in screen and "2 h left" not in screen


@driven
async def test_the_board_names_everyone_whom_an_entry_is_about():
    names = [f"Bartholomew {name}" for name in ("Abercrombie", "Brandywine", "Cholmondeley")]
    people = "".join(f"\n    ## Witness: {name}\n" for name in names)
    controller = controller_for(
        CASE.replace("about: Vic", f"about: Vic, {', '.join(names)}") + people
    )
    for line in ("1", "look at the table"):
        controller.type(line)
    async with playing(controller) as pilot:
        assert "Cholmondeley" in (await see(pilot, "f2")).partition("The cold chop ─")[2]


@driven
async def test_no_term_of_a_fight_is_cut_at_eighty_columns():
    brawl = "# Brawl\n## Witness: Vic\n## Fight: Alley\nfoes: Vic\nwon: Down.\nlost: Out.\n"
    controller = controller_for(brawl + "".join(f"- Shout {n}\n  takes: 1\n" for n in range(3)))
    async with playing(controller) as pilot:
        screen = await read_on(pilot)
        terms = [term for o in controller.menu.options for term in (o.note, o.trait, o.risk)]
        assert any(terms) and all(term in screen for term in terms)
