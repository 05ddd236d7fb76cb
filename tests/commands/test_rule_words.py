"""Typed lines that name a rule, a reply or a favor, and not an option's label."""

import pytest

from solo.commands.controller import Controller
from solo.library.heroes import hero_from
from solo.session.session import Session
from tests.rulebooks.mean_streets.test_contacts import CASE, hero
from tests.support import foe_field, load, words_of


def contest(rules, kind, more=""):
    foe = foe_field(rules, kind)[0]
    return f"# T\nrules: {rules}\noracle: off\n## {kind}: X\n{foe}: Ray\n{more}\n## Cast: Ray\n"


def leap(rules, trait):
    return f"# T\nrules: {rules}\n## Place: A\n- Jump\n  roll: {trait} -2\n  fail: No.\n"


CONNECTED = hero("police contacts: 3", "street contacts: 3")
SNITCH = CASE.replace("## Suspect: Vic", "## Suspect: Vic\n    aka: the informer")
# An episode, a hero, and the lines that lead up to the moment.
MOMENTS = {
    "bidding": (contest("spy", "chase"), None),
    "spy fails": (leap("spy", "evasion"), None, "jump"),
    "noir": (leap("noir", "agility"), None),
    "noir fails": (leap("noir", "agility"), None, "jump"),
    "battle": (contest("vigilantes", "battle"), "kilowatt-hour", "change"),
    "chase": (contest("mean-streets", "chase"), None),
    "getaway": (contest("mean-streets", "getaway"), None),
    "stakeout": (contest("mean-streets", "stakeout", "methods: watch"), None),
    "case": (CASE, CONNECTED, "clock"),
    "no contacts": (CASE, hero(), "clock"),
    "informer here": (SNITCH, CONNECTED, "clock"),
}


def at(moment):
    text, who, *lines = MOMENTS[moment]
    loaded = load(text)
    star = hero_from(who, "h.md", "h") if who and "\n" in who else loaded.cast(who)
    controller = Controller(Session.begin(loaded, star, 1, rehearsal=True))
    for line in lines:
        assert not controller.type(line).error
    return controller


def made(moment, line):
    controller = at(moment)
    before = len(controller.session.moves)
    controller.type(line)
    return [" ".join((move.option, *move.picks)) for move in controller.session.moves[before:]]


@pytest.mark.parametrize(
    ("moment", "line", "move"),
    [
        ("bidding", "bid 5", "bid:5"),
        ("bidding", "bid 1", "bid:1~other"),
        ("bidding", "bid 1/2", "bid:0~other"),
        ("bidding", "undercut", "bid:5"),
        ("bidding", "bid 7 and spend a hero point", "bid:7~point"),
        ("spy fails", "spend a hero point", "retry:point"),
        ("noir fails", "spend a benny", "retry:benny"),
        ("noir", "use agility", "do:jump"),
        ("battle", "use energy blast", "power-energy-blast"),
        ("battle", "energy blast on Ray", "power-energy-blast"),
        ("chase", "take a shortcut", "shortcut"),
        ("chase", "head him off", "shortcut"),
        ("chase", "slow down", "round"),
        ("chase", "barge through", "force"),
        ("getaway", "turn off", "shortcut"),
        ("getaway", "ram him", "force"),
        ("stakeout", "wait", "hold"),
        ("stakeout", "get closer", "closer"),
        ("stakeout", "change position", "shift"),
        ("stakeout", "blend in", "cover"),
        ("case", "run the plate on the ticket", "favor:plate the-ticket"),
        ("case", "Pull Vic’s record", "favor:record vic"),
        ("case", "send the glove to the lab", "favor:lab the-glove"),
        ("case", "ask my informer about Vic", "favor:informer vic"),
        ("case", "ask the street what's planned for the alley", "favor:planned the-alley"),
    ],
)
def test_a_line_means_its_move_at_once(moment, line, move):
    assert made(moment, line) == [move]


@pytest.mark.parametrize(
    ("moment", "line"),
    [
        ("bidding", "bid 9"),
        ("bidding", "don't bid 3"),
        ("bidding", "spend a hero point"),
        ("noir fails", "spend the night"),
        ("noir", "agility"),
        ("battle", "use flight"),
        ("chase", "a trap"),
        ("chase", "sure"),
        ("case", "pull Zed's record"),
        ("no contacts", "pull Vic's record"),
    ],
)
def test_a_doubtful_line_costs_no_move(moment, line):
    assert not made(moment, line)


def test_an_informer_who_is_here_is_asked_in_person():
    (move,) = made("informer here", "ask the informer about the glove")
    assert "vic" in move and not move.startswith("favor")


def test_stakes_shows_the_notes():
    assert "The glove" in words_of(at("case").type("stakes").events)
