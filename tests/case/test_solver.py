from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from solo.case import solver
from solo.case.model import Case, Challenge, Claim, Deduction

CASE = Case(
    deductions={
        "dead-early": Deduction((("chop", "appetite"), ("rigor", "thermostat"))),
        "no-alibi": Deduction((("dead-early", "timecard"),), clears=("lola",)),
    },
    claims={"watch": Claim(("dead-early",))},
    challenges=(Challenge("when", ("watch",)), Challenge("why", ("will",), against=("vic",))),
    questions=(),
)


def test_a_deduction_may_have_several_routes_and_feed_another():
    for held in (["chop", "appetite", "timecard"], ["rigor", "thermostat", "timecard"]):
        assert solver.closure(CASE, held)["no-alibi"] == ("dead-early", "no-alibi")
    assert "dead-early" not in solver.closure(CASE, ["chop", "thermostat"])


def test_a_part_serves_only_with_the_rest_in_hand():
    assert solver.serves(CASE, ["chop"], "chop", ["dead-early"]) is None
    both = ["chop", "appetite"]
    assert solver.serves(CASE, both, "chop", ["dead-early"]) == ("dead-early", ("dead-early",))


def test_a_part_stands_in_for_its_deduction_in_a_pairing():
    held = ["chop", "appetite", "timecard"]
    assert solver.pairing(CASE, held, "timecard", "chop") == ("dead-early", "no-alibi")
    assert solver.pairing(CASE, held, "chop", "appetite") == ("dead-early",)


def test_two_halves_of_different_routes_make_nothing():
    held = ["chop", "appetite", "rigor", "thermostat"]
    assert solver.pairing(CASE, held, "chop", "rigor") == ()


def test_only_a_deduction_in_hand_clears_anyone():
    assert solver.cleared(CASE, ["dead-early", "timecard"]) == set()
    assert solver.cleared(CASE, ["no-alibi"]) == {"lola"}


NAMES = st.sampled_from("abcdefgh")
ROUTES = st.lists(st.tuples(NAMES, NAMES).filter(lambda r: r[0] != r[1]), min_size=1, max_size=2)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from("efgh"), ROUTES), st.sets(st.sampled_from("abcd")))
def test_trying_every_pair_reaches_the_closure_by_legal_steps(routes, clues):
    case = Case({name: Deduction(tuple(r)) for name, r in routes.items()}, {}, (), ())
    held = sorted(clues)
    for _ in routes:
        for pair in combinations(list(held), 2):
            for step in solver.pairing(case, held, *pair):
                assert any({*route} <= {*held} for route in routes[step])
                held.append(step)
    assert sorted(held) == sorted(solver.closure(case, clues))
