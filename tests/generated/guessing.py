"""Games in which one player has a secret from 1 to 4 and drops hints, for another to guess."""

from itertools import count

NUMBERS = [1, 2, 3, 4]
TABLE = {
    "players": {"min": 2, "max": 2},
    "tiles": [{"name": f"Card {n}", "traits": {"n": n}} for n in NUMBERS],
    "dice": {"die": [1]},
    "tracks": {
        "score": {"per_side": True},
        "signal": None,
        "secret": {"hidden": True},
        "tally": {"hidden": True},
        "noted": {"hidden": True},
    },
    "end": [{"when": {"at_least": ["turns", 2]}, "winners": {"most": {"track": "score"}}}],
}
DECK = {"deck": {"shape": "pile", "holds": "all"}}
HANDS = {name: {"shape": "hand", "per_side": True} for name in ("hand", "bid")}
ROW = {"shape": "line", "size": 4, "holds": "all"}


def total(cells):
    return {"total": {"trait": "n", "in": cells}}


def as_side(number, *steps):
    return {"each_side": {"of": number, "do": [*steps]}}


class Secret:
    """How it comes about. `value` is what its holder can read, and `tile` where it lies."""

    def __init__(self, zones, steps, value=None, tile=None, setup=()):
        self.zones, self.steps, self.value, self.tile, self.setup = zones, steps, value, tile, setup


SHOWN_HAND = [{"send": {"cells": "deck", "to": "hand"}}, {"turn_up": "hand"}, {"turn_down": "hand"}]
PICK = {"pick": {"in": "hand", "as": "card"}}
FIRST = {"in": "row", "place": 1}
SECRETS = {
    "dealt": Secret(
        DECK | HANDS, [{"send": {"top": "deck", "to": "hand"}}], total("hand"), {"hand": 1}
    ),
    "laid from a hand that was shown": Secret(
        DECK | HANDS,
        [*SHOWN_HAND, PICK, {"send": {"cells": "$card", "to": "bid"}}],
        total("bid"),
        {"bid": 1},
    ),
    "laid by its face": Secret(
        DECK | HANDS,
        [
            *SHOWN_HAND,
            {"name": {"among": NUMBERS, "secret": True, "as": "mine"}},
            {"send": {"in": "hand", "valued": {"trait": "n", "is": "$mine"}, "to": "bid"}},
        ],
        "$mine",
        {"bid": 1},
    ),
    "picked and still held": Secret(DECK | HANDS, [*SHOWN_HAND, PICK], total("$card"), "$card"),
    "named": Secret(DECK, [{"name": {"among": NUMBERS, "secret": True, "as": "mine"}}], "$mine"),
    "face down": Secret({"row": ROW}, [], None, FIRST),
    "turned down in the set-up": Secret(
        {"row": {**ROW, "seen_by": "all"}}, [], None, FIRST, [{"turn_down": "row"}]
    ),
    "peeked at": Secret({"row": ROW}, [{"look": FIRST}, {"set": {"n": total(FIRST)}}], "$n", FIRST),
    "noted before the set-up turned it down": Secret(
        {"row": {**ROW, "seen_by": "all"}},
        [],
        {"track": "noted"},
        FIRST,
        [{"advance": {"track": "noted", "to": total(FIRST)}}, {"turn_down": "row"}],
    ),
    "kept off the screens": Secret(
        {"row": {**ROW, "seen_by": "all", "shown": False}}, [], total(FIRST), FIRST
    ),
    "pointed at": Secret(
        {"row": ROW}, [{"pick": {"in": "row", "as": "place"}}], {"place_of": "$place"}
    ),
    "drawn by lot": Secret(
        {"row": {**ROW, "seen_by": "all", "holds": None}} | DECK,
        [{"draw_lots": {"in": "row", "as": "lot"}}],
        {"place_of": "$lot"},
    ),
}


class GuessWriter:
    """`chance` is a `random.Random`."""

    def __init__(self, chance):
        self.pick, self._names = chance.choice, (f"x{number}" for number in count())
        self.secret = SECRETS[self.pick([*SECRETS])]
        self.value, self.lasting = self.secret.value, {}

    def mod(self):
        """The guess comes in the second turn, so that a secret has to outlast the first."""
        secret, steps = self.secret, [*self.secret.steps]
        is_stored = secret.tile in (None, "$card") or (self.value and self.pick([True, False]))
        steps += self._stored() if is_stored else []
        for _ in range(self.pick([0, 1, 1, 2, 2, 3])):
            steps += [*self.pick([[], ["roll"]]), self._hint()]
        if is_stored:
            verdict = {"if": {"equal": ["$guess", self.value]}, **self._scoring("do", "else")}
        else:
            card = {"valued": {"trait": "n", "is": "$guess"}, "among": secret.tile}
            verdict = {"consult": {**card, **self._scoring("then", "otherwise")}}
        guess = as_side(2, {"name": {"among": NUMBERS, "as": "guess"}}, verdict)
        turn = [{"if": {"equal": ["turns", 0]}, "do": [*steps, "roll"], "else": [guess]}]
        zones = {
            n: {k: v for k, v in zone.items() if v is not None} for n, zone in secret.zones.items()
        }
        parts = {"zones": zones, "variables": self.lasting, "setup": [*secret.setup], "turn": turn}
        return TABLE | parts

    def _scoring(self, right, wrong):
        return {right: [{"advance": "score"}], wrong: [{"advance": {"track": "score", "by": -1}}]}

    def _stored(self):
        value = self.value
        if self.pick([True, False]):
            self.value = {"track": "secret"}
            return [{"advance": {"track": "secret", "to": value}}]
        self.value, self.lasting["kept"] = "$kept", {"holds": "number", "lasts": "game"}
        return [{"set": {"kept": value}}]

    def _hint(self):
        on_the_value = [self._fork, self._fork, self._amount, self._loop] * bool(self.value)
        return self.pick([*on_the_value, *[self._consult] * 2 * bool(self.secret.tile)])()

    def _branch(self):
        name = next(self._names)
        return self.pick(
            [
                [],
                [{"say": "Hmm."}],
                [{"say": self.pick(["Hmm.", "Aha."])}],
                [{"advance": "signal"}],
                [{"advance": "tally"}],
                [{"set": {name: self.pick(NUMBERS)}}],
                [{"set": {"flag": self.pick(NUMBERS)}}],
                [{"choose": {self.pick(["wink", "nod"]): []}}],
            ]
        )

    def _test(self):
        numbers = self.pick([self.value, self.value, {"track": "tally"}]), self.pick(NUMBERS)
        return {self.pick(["at_least", "equal", "less_than"]): [*numbers]}

    def _fork(self):
        test = self._test()
        if self.secret.tile in ({"hand": 1}, {"bid": 1}) and self.pick([True, False]):
            test = {"has": {"in": self.secret.tile, **self._faces()}}
        return {"if": test, "do": self._branch(), "else": self._branch()}

    def _amount(self):
        by = {self.pick(["remainder", "lowest"]): [self.value, self.pick([2, 3])]}
        return {"advance": {"track": self.pick(["signal", "tally"]), "by": by}}

    def _loop(self):
        return {"repeat": {"times": {"lowest": [self.value, 2]}, "do": self._branch()}}

    def _faces(self):
        return {"valued": {"trait": "n", self.pick(["is", "at_least"]): self.pick(NUMBERS)}}

    def _consult(self):
        told = self.pick([{}, {"count": next(self._names)}, {"as": next(self._names)}])
        among = self.pick([self.secret.tile, "row" if "row" in self.secret.zones else "deck"])
        branches = {"then": self._branch(), "otherwise": self._branch()}
        quiet = self.pick([True, True, False])
        return {"consult": {**self._faces(), "in": among, "quiet": quiet, **told, **branches}}
