"""Brings a frame that an earlier version stored up to today's format. It converts data only."""

from typing import Any

from solo.engine.ids import Move, id_of_fold, id_of_pick
from solo.saves.records import FORMAT

# The state and the view after some frame, as JSON, with the format that they are in.
Snapshot = dict[str, Any]

# Format 1 kept every field side by side.
_RECORDS = {
    "story": "started at place act announced pending seen spent levels told subjects ending",
    "people": "met known arrested strangers",
    "clock": "now slack relaxed lost_to_events",
    "case": "notebook made_from broken tainted trespassing broken_into",
    "trial": "accused released misfires proof thrown_out verdict",
    "luck": "dice drawn bonus tension",
    "margin": "notes marks answers hint hints undos",
}


def upgraded(snapshot: Snapshot) -> Snapshot:
    """It also has `menus`, if the frame was stored with any open."""
    return snapshot if snapshot.get("format", 1) == FORMAT else _from_format_1(snapshot)


def whole_move(move: Move, before: Move | None) -> Move:
    """Format 1 could store each pick as a move of its own, after the one that it belongs to."""
    pick = move.option.removeprefix(id_of_pick(""))
    if before and pick != move.option:
        return Move(before.option, before.text, (*before.picks, pick))
    return before if before and move.option.startswith(id_of_fold("")) else move


def _from_format_1(snapshot: Snapshot) -> Snapshot:
    old = snapshot["state"]
    state: dict[str, Any] = {
        record: {key: old[key] for key in keys.split()} for record, keys in _RECORDS.items()
    }
    menus, picking = list[dict[str, Any]](), old["picking"]
    while picking:
        move = {"option": picking["offer"], "text": picking["words"], "picks": picking["picks"]}
        menus, picking = [move, *menus], picking["under"]
    state["story"] |= {"failed": old["retry"], "calling": any(m["option"] == "call" for m in menus)}
    state["case"]["late"] = old["tips"]
    # Each rulebook counted broken lies for itself, and the noir one in a list.
    tally = dict(old["tally"])
    caught = tally.pop("caught", [])
    state["people"]["rattled"] = tally.pop("rattled", {who: caught.count(who) for who in caught})
    state |= {"tally": tally, "contest": old["contest"]}
    # The noir lab named a failed test by the id of its option.
    if old["contest"] and (failed := old["contest"][1].get("failed")):
        kind, values = old["contest"]
        failed = failed | {"move": failed["move"].removesuffix("~self")}
        state["contest"] = [kind, values | {"failed": failed}]
    return {"format": FORMAT, "state": state, "view": snapshot["view"], "menus": menus}
