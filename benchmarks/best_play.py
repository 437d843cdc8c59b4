"""Exact best play, by dynamic programming, to hold the bots against."""

from fractions import Fraction
from functools import cache

FRUITS = ("apple", "pear", "cherry", "plum")


@cache
def memory_turns(pairs, known=0):
    """Mean turns to clear `pairs` alone, with `known` unmatched tiles seen."""
    unseen = 2 * pairs - known
    if pairs == known:
        return Fraction(pairs)
    new = Fraction(unseen - known, unseen)
    turns = 1 + ((1 - new) * memory_turns(pairs - 1, known - 1) if known else 0)
    turns += new / (unseen - 1) * memory_turns(pairs - 1, known)
    turns += new * known / (unseen - 1) * (1 + memory_turns(pairs - 1, known)) if known else 0
    if fresh := unseen - 2 - known:
        turns += new * fresh / (unseen - 1) * memory_turns(pairs, known + 2)
    return turns


# An Orchard position is, for each fruit, (tiles whose place is known, tiles never seen).


@cache
def orchard_wins(fruits, crow_left):
    """The chance of winning from before a roll."""
    if not any(map(any, fruits)):
        return 1.0
    if not crow_left:
        return 0.0
    searches = [best_search(fruits, crow_left, wanted) for wanted in range(4)]
    return (sum(searches) + max(searches) + orchard_wins(fruits, crow_left - 1)) / 6


def best_search(fruits, crow_left, wanted):
    """The chance of winning once the fruit to look for is settled."""
    flips = [wanted] if fruits[wanted][0] else []
    flips += [None] if any(unseen for _, unseen in fruits) else []
    if flips:
        return max(after_flip(fruits, crow_left, wanted, flip) for flip in flips)
    return _idle(fruits, crow_left)


def after_flip(fruits, crow_left, wanted, flip):
    """The chance of winning after flipping a known tile of fruit `flip`, or an unseen one."""
    if flip is not None:
        if flip != wanted:
            return orchard_wins(tuple(sorted(fruits)), crow_left)
        return _with(fruits, flip, -1, 0, crow_left)
    unseen = sum(count for _, count in fruits)
    return sum(
        count / unseen * _with(fruits, fruit, int(fruit != wanted), -1, crow_left)
        for fruit, (_, count) in enumerate(fruits)
        if count
    )


def _with(fruits, fruit, known, unseen, crow_left):
    changed = list(fruits)
    changed[fruit] = (fruits[fruit][0] + known, fruits[fruit][1] + unseen)
    return orchard_wins(tuple(sorted(changed)), crow_left)


@cache
def _idle(fruits, crow_left):
    """With every tile known, a roll of a fruit that has run out changes nothing: leave it out."""
    takes = [_with(fruits, fruit, -1, 0, crow_left) for fruit in range(4) if fruits[fruit][0]]
    return (sum(takes) + max(takes) + orchard_wins(fruits, crow_left - 1)) / (len(takes) + 2)


def orchard_regret(ruleset, bot_for, seed):
    """The winning chance that a bot's decisions gave away in one game.

    Its mean is exactly best play's win rate less the bot's, with far less noise than counting wins.
    """
    game, bot, heard, regret = ruleset.new_game(1, seed), bot_for(seed), 0, 0.0
    seen = {}
    while game.result is None:
        events = game.events(0, heard)
        heard += len(events)
        bot.observe(events)
        seen.update((e["at"]["cell"], e["tile"]["art"]) for e in events if e["kind"] == "revealed")
        move = bot.choose(game)
        verb, _, what = move.partition(" ")
        if verb != "roll":
            view = game.view(0)
            known = [art for cell, art in seen.items() if view["grid"][cell]]
            picked = [held["tile"]["art"] for held in view["sides"][0]["area"]]
            fruits = tuple((known.count(f), 4 - known.count(f) - picked.count(f)) for f in FRUITS)
            left = ruleset.options["crow_steps"] - view["tracks"]["crow"]
            searches = [best_search(fruits, left, wanted) for wanted in range(4)]
            if verb == "name":
                regret += max(searches) - searches[FRUITS.index(what)]
            else:
                wanted = FRUITS.index(view["variables"]["wanted"])
                flip = FRUITS.index(seen[what]) if what in seen else None
                regret += searches[wanted] - after_flip(fruits, left, wanted, flip)
        game.play(move)
    return regret
