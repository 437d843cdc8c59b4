"""Zwick and Paterson's way to play classic memory for two ("The memory game", 1993).

This version plays to win, not for the most pairs, and never passes by flipping two known tiles.
"""

import random
from functools import cache

from facedown.plugin import Bot

ROUNDING = 1e-12

# A position is the pairs left, the unmatched tiles that both know, and the mover's lead in pairs.
# A chance is the mover's, against the same strategy, and a shared win counts half.


@cache
def chance_to_win(pairs, known=0, lead=0):
    """At the start of a turn, with no pair known."""
    if abs(lead) > pairs:
        return float(lead > 0)
    if not pairs:
        return 0.5
    unseen = 2 * pairs - known
    chance = known * chance_to_win(pairs - 1, known - 1, lead + 1) if known else 0
    if known < pairs:
        chance += (unseen - known) * max(second_flips(pairs, known, lead).values())
    return chance / unseen


def second_flips(pairs, known, lead):
    """The chance after a `known` and a `new` second tile, when the first matched no known one."""
    unseen = 2 * pairs - known - 1
    new = chance_to_win(pairs - 1, known, lead + 1)
    if strangers := unseen - known - 1:
        new += strangers * (1 - chance_to_win(pairs, known + 2, -lead))
    if not known:
        return {"new": new / unseen}
    new += known * (1 - chance_to_win(pairs - 1, known, 1 - lead))  # shows the rival a pair
    return {"new": new / unseen, "known": 1 - chance_to_win(pairs, known + 1, -lead)}


class ZwickPaterson(Bot):
    """Takes known pairs, and else flips one new tile or two, whichever wins more often."""

    name = "zwick-paterson"

    def __init__(self, rules, seat, seed, settings):
        super().__init__(rules, seat, seed, settings)
        self.pick = random.Random(seed).choice
        self.arts = {}  # by the move that flips the tile
        self.first_art = None
        self.tiles_ahead = 0

    def observe(self, events):
        for event in events:
            match event:
                case {"kind": "turn_began", "side": side}:
                    if side > 1:
                        raise ValueError("this strategy is for two sides")
                    self.first_art = None
                case {"kind": "revealed", "at": {"cell": cell}, "tile": {"art": art}}:
                    self.arts[f"flip {cell}"] = self.first_art = art
                case {"kind": "moved", "side": side}:
                    self.tiles_ahead += 1 if side == self.seat else -1

    def choose(self, sight):
        known = [move for move in sight.moves if move in self.arts]
        new = [move for move in sight.moves if move not in self.arts]
        arts = [self.arts[move] for move in known]
        if self.first_art is None:
            return self.pick([move for move in known if arts.count(self.arts[move]) > 1] or new)
        if self.first_art in arts:
            return known[arts.index(self.first_art)]
        chances = second_flips((len(sight.moves) + 1) // 2, len(known), self.tiles_ahead // 2)
        best = [way for way in chances if chances[way] > max(chances.values()) - ROUNDING]
        return self.pick(new if self.pick(best) == "new" else known)
