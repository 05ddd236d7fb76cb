import json
from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from solo.saves.edits import apply, edits_between

keys = st.sampled_from("abc")
values = st.recursive(
    st.none() | st.integers(0, 2),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(keys, inner),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.dictionaries(keys, values), st.dictionaries(keys, values))
def test_the_edits_turn_the_old_into_the_new(old, new):
    target = deepcopy(old)
    apply(target, json.loads(json.dumps(edits_between(old, new))))
    assert target == new


def test_a_small_change_to_a_long_list_is_a_small_edit():
    old = {"view": {"notes": list(range(500))}}
    new = {"view": {"notes": [*range(250), "new", *range(250, 500)]}}
    assert edits_between(old, new) == [[["view", "notes"], 250, 250, ["new"]]]


def test_the_order_of_keys_is_kept():
    old = {"tips": {"a": 1, "b": 2}}
    apply(old, edits_between(old, {"tips": {"b": 2, "a": 3}}))
    assert list(old["tips"].items()) == [("b", 2), ("a", 3)]
