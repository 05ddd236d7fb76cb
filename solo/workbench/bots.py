"""Players who stand in for a perfect reader. They know no rulebook and see no episode."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from solo.engine.accusation import ENDS, NOTHING
from solo.engine.loop import BACK, PICK
from solo.engine.offers import Move, Option
from solo.text import slug
from solo.workbench.referee import Reading, Sight

FAIR_ODDS = 0.5
# How often a bot waits, or goes over old ground, with nothing new in the notebook.
MOST_WAITS, MOST_REPEATS = 48, 2


def lawless(option: Option) -> bool:
    """A risk with a figure in it is only a price. Any other is trouble."""
    return bool(option.risk) and not any(map(str.isdigit, option.risk))


def merit(option: Option) -> float:
    """How good a gamble looks. With no odds, it is a step on the way or else giving up."""
    odds = 0.1 if option.odds is None else option.odds
    spends = 0.15 * ("~" in option.id and bool(option.note))
    return odds * (0.3 if lawless(option) else 1) - spends - option.minutes / 200


class Sweeper:
    """Asks everything, reasons perfectly, and takes leads in any order."""

    sight: Sight
    reading: Reading

    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.taken = Counter[tuple[str, str]]()
        # What was tried with the notebook as it is, and how much of it was in this contest.
        self.lately = Counter[tuple[object, ...]]()
        self.bout = Counter[str]()
        self.entries = 0
        self.named: set[str] = set()
        self.shown: set[tuple[str, str]] = set()

    def move(self, sight: Sight, reading: Reading) -> Move:
        self.sight, self.reading = sight, reading
        if sight.entries != self.entries:
            self.entries = sight.entries
            self.lately.clear()
        if not sight.contest:
            self.bout.clear()
        move = Move(self._answer().id) if sight.prompt else self.decide()
        self.taken[sight.scene, move.option] += 1
        self.lately[sight.scene, move.option] += 1
        self.bout[move.option] += 1
        return move

    def decide(self) -> Move:
        options = self.sight.options
        if "clock" in options:
            return Move("clock")
        if move := self._reason():
            return move
        if "accept" in options and not self.sight.contest:
            again = [o for o in options.values() if not lawless(o) and merit(o) > 0.25]
            return Move(max(again, key=merit).id if again else "accept")
        if self.sight.contest:
            return Move(self._contest().id)
        if self.reading.proven and self.reading.lawful and "accuse" in options:
            return Move("accuse")
        return Move((self._legwork() or self._last_resort()).id)

    # What tells one bot from another

    def wants(self, option: Option) -> bool:
        """Whether something that costs time is worth doing while there are other leads."""
        return True

    def pick_lead(self, leads: Sequence[Option]) -> Option:
        return self.dice.choice(leads)

    def pick_choice(self, choices: Sequence[Option]) -> Option:
        # Authors put the way out last, so a bot that cannot read mostly works down the list.
        return self.dice.choices(choices, [0.08**rank for rank in range(len(choices))])[0]

    # Thinking

    def _reason(self) -> Move | None:
        options, reading = self.sight.options, self.reading
        moves = [Move("connect", picks=pair) for pair in reading.pairs]
        for claim, entry, liar in reading.lies:
            moves += [Move(f"show:{liar}", picks=(entry,)), Move("connect", picks=(claim, entry))]
        for move in moves:
            if move.option in options and not self.lately[self.sight.scene, move]:
                self.lately[self.sight.scene, move] += 1
                return move
        for who, entry in reading.remarks:
            if f"show:{who}" in options and (who, entry) not in self.shown:
                self.shown.add((who, entry))
                return Move(f"show:{who}", picks=(entry,))
        return None

    def _answer(self) -> Option:
        """One step of a menu: a name, the evidence for a challenge, or a rulebook's question."""
        sight, reading = self.sight, self.reading
        picks = {name.removeprefix(PICK): o for name, o in sight.options.items() if name != BACK.id}
        if NOTHING.id in picks and sight.prompt.startswith("Challenge"):
            asked = max((c for c in reading.evidence if c in sight.prompt), key=len, default="")
            return picks[reading.evidence.get(asked, NOTHING.id)]

        def belief(name: str) -> tuple[float, ...]:
            facts = name in reading.proven, name not in reading.cleared, name not in self.named
            return *facts, reading.implicated[name], merit(picks[name]), self.dice.random()

        if not picks:
            return BACK
        self.named.add(best := max(picks, key=belief))
        return picks[best]

    # Doing

    def _contest(self) -> Option:
        def appeal(option: Option) -> float:
            # Whatever keeps coming round is getting nowhere.
            return merit(option) * 0.85 ** self.bout[option.id] + self.dice.random() / 8

        options = self.sight.options.values()
        moves = [option for option in options if not option.id.startswith("show:")]
        free = [o for o in moves if o.id.startswith("do:") and o.odds is None and not o.risk]
        unasked = [o for o in free[:-1] if not self.taken[self.sight.scene, o.id]]
        return unasked[0] if unasked else max(moves or options, key=appeal)

    def _legwork(self) -> Option | None:
        sight = self.sight
        fresh = self._best_ways(o for o in self._here() if not self.taken[sight.scene, _base(o)])
        leads = [o for o in sight.options.values() if o.group == "leads"]
        lawful = [lead for lead in leads if not lawless(lead)]
        errands = self._errands()
        if easy := [o for o in fresh if not lawless(o) and (not o.minutes or self.wants(o))]:
            return self._take(self.pick_choice(easy))
        search = sight.options.get("search")
        if search and merit(search) >= FAIR_ODDS - 0.1 and self.wants(search):
            return search
        if pressing := [option for option in errands if self.wants(option)]:
            return self._run(pressing[0])
        if promising := [lead for lead in lawful if self.wants(lead)]:
            return self.pick_lead(promising)
        # A break-in is for a door that no warrant will open in time.
        shut = [o for o in leads if lawless(o) and f"go:{o.id.split(':')[1]}" not in sight.options]
        if promising := [lead for lead in shut if self.wants(lead)]:
            return self.pick_lead(promising)
        if fresh:
            return self._take(self.pick_choice(sorted(fresh, key=lawless)))
        if errands:
            return self._run(errands[0])
        return search or (self.pick_lead(lawful or shut) if lawful or shut else None)

    def _here(self) -> list[Option]:
        left = self.sight.left
        here = [option for name, option in self.sight.options.items() if name.startswith("do:")]
        return [option for option in here if left is None or option.minutes < left]

    def _best_ways(self, options: Iterable[Option]) -> list[Option]:
        ways: dict[str, Option] = {}
        for option in options:
            ways[_base(option)] = max(ways.get(_base(option), option), option, key=merit)
        return list(ways.values())

    def _take(self, option: Option) -> Option:
        self.taken[self.sight.scene, _base(option)] += 1
        return option

    def _errands(self) -> list[Option]:
        """Ways back to someone to confront, or to something left undone."""
        sight, reading = self.sight, self.reading
        remarks = {*reading.remarks} - self.shown
        wanted = {lie[2] for lie in reading.lies} | {who for who, _ in remarks}
        return [
            sight.options[name]
            for name, count in sight.to_do.items()
            if (wanted & self.subjects(sight.options[name]) and not self.lately["errand", name])
            or (count and not self.taken[name, str(count)])
        ]

    def _run(self, errand: Option) -> Option:
        self.lately["errand", errand.id] += 1
        self.taken[errand.id, str(self.sight.to_do[errand.id])] += 1
        return errand

    def _last_resort(self) -> Option:
        """Out of leads: old ground, favors, the telephone, and at last the best guess."""
        sight, options = self.sight, self.sight.options
        others = [o for o in options.values() if o.id not in (*ENDS, "wait") and o.group != "case"]
        stale = [o for o in others if o.id not in sight.to_do and not lawless(o)]
        stale = [o for o in stale if self.lately[sight.scene, o.id] < MOST_REPEATS]
        if stale:
            return min(stale, key=lambda o: (self.taken[sight.scene, o.id], self.dice.random()))
        if "wait" in options and self.lately[sight.scene, "wait"] < MOST_WAITS:
            return options["wait"]
        end = next((options[name] for name in ENDS if name in options), None)
        return end or self.dice.choice(others or list(options.values()))

    def subjects(self, option: Option) -> set[str]:
        return {self.sight.people.get(name) or slug(name) for name in option.about}


class Detective(Sweeper):
    """Picks leads by what is still open."""

    def __init__(self, dice: Random) -> None:
        super().__init__(dice)
        self.trips = 0
        self.opened: dict[str, int] = {}

    def wants(self, option: Option) -> bool:
        about = self.subjects(option)
        return not about or not about <= self.reading.cleared

    def pick_lead(self, leads: Sequence[Option]) -> Option:
        self.trips += 1
        return max(leads, key=self.promise)

    def promise(self, lead: Option) -> float:
        reading, about = self.reading, self.subjects(lead)
        suspects = self.sight.suspects - reading.cleared
        prime = {who for who in suspects if reading.implicated[who] or len(suspects) == 1}
        if about & prime or any(reading.implicated[name] for name in about - self.sight.suspects):
            worth = 3.0
        elif about and about <= self.sight.suspects:
            worth = 0.5 if prime else 1.5
        else:
            worth = 2.0
        new = self.opened.setdefault(lead.id, self.trips) == self.trips
        # The only note on a lead is its closing time.
        worth += 0.25 * new + 0.5 * bool(lead.note)
        return worth * (1 + self.dice.random() / 4) / (lead.minutes + 45)


class Rambler(Sweeper):
    """A sweeper with whims, who sees the text that sensible players miss."""

    def __init__(self, dice: Random) -> None:
        super().__init__(dice)
        self.maverick = dice.random() < 0.25

    def decide(self) -> Move:
        trouble = [option for option in self.sight.options.values() if lawless(option)]
        if self.maverick and trouble and not self.sight.prompt and self.dice.random() < 0.9:
            return Move(self.dice.choice(trouble).id)
        for pair in self.reading.hunches:
            if "connect" in self.sight.options and pair not in self.shown:
                self.shown.add(pair)
                return Move("connect", picks=pair)
        options = [name for name in self.sight.options if name != "connect"]
        if self.dice.random() > (0.7 if self.sight.contest else 0.3):
            return super().decide()
        staying = [name for name in options if name not in ENDS or self.dice.random() < 0.1]
        return Move(self.dice.choice(staying or options))

    def pick_choice(self, choices: Sequence[Option]) -> Option:
        return self.dice.choice(choices)


READERS: dict[str, type[Sweeper]] = {"detective": Detective, "sweeper": Sweeper, "rambler": Rambler}


def _base(option: Option) -> str:
    return option.id.partition("~")[0]
