"""The rulebook's sentences on abilities."""

from functools import partial

from facedown.engine.history import EVENTS
from facedown.engine.program import Ability, Trigger
from facedown.language.english import many, spoken
from facedown.language.forms import listed
from facedown.language.linker import all_lines
from facedown.language.outline import Item, authored, items_of, noted
from facedown.loading.building.abilities import ReadAbility
from facedown.loading.building.compiler import Compiled
from facedown.presenting.play_rules import StepNumbers

_WHO = {"me": "you", "rivals": "another player", "anyone": "anyone"}
_DEEDS = {
    "turn_began": "begin a turn",
    "revealed": "turn a tile face up",
    "turned_down": "turn a tile face down",
    "peeked": "look at a tile in secret",
    "moved": "move a tile",
    "swapped": "swap two tiles",
    "maybe_swapped": "decide in secret whether to swap two tiles",
    "shuffled": "shuffle tiles",
    "rolled": "roll a die",
    "named": "name something",
    "marker_moved": "move a marker",
    "marker_lifted": "take a marker off the table",
    "locked": "lock tiles",
    "unlocked": "unlock tiles",
    "advanced": "move on a track",
    "granted": "get an ability",
    "refreshed": "refresh an ability",
    "exhausted": "make an ability inactive without using it",
    "used": "use an ability",
    "chose": "choose how to go on",
    "said": "announce something",
    "chose_side": "choose a player",
    "reversed": "reverse the order of play",
    "dropped_out": "drop out",
    "last_turns": "call for the last turns",
    "round_began": "begin a round",
    "round_ended": "end a round",
}


def ability_items(compiled: Compiled, numbers: StepNumbers) -> list[Item]:
    """How abilities work, and then each of them."""
    items = [
        _titled(item, read, compiled, numbers)
        for read in compiled.abilities
        for item in noted(read.note, partial(_what_it_does, read, compiled))
    ]
    return [*_in_general(compiled), *items] if items else []


def _in_general(compiled: Compiled) -> list[Item]:
    abilities = [read.ability for read in compiled.abilities]
    starts = {ability.starts_active for ability in abilities if ability.token}
    parts = [compiled.turn, compiled.setup, *(read.steps for read in compiled.abilities)]
    parts += [compiled.round.setup, compiled.round.score] if compiled.round else []
    sentences = []
    if starts:
        start = "active" if starts == {True} else "inactive"
        sentences += [
            "Each of your abilities has a token, which shows whether it is active or inactive.",
            f"All start {start}." if len(starts) == 1 else "Some start active, as they say.",
            "You can use an ability only while it is active, and using it makes it inactive.",
        ]
    if any(line.step.refreshes for steps in parts for line in all_lines(steps)):
        sentences.append("To refresh an ability is to make it active; you may then use it at once.")
    if any(ability.trigger is None for ability in abilities):
        sentences.append(
            "Use one only on your own turn, and only if it has something to act on. "
            "Finish it before you go on."
        )
    return [Item(" ".join(sentences))] if sentences else []


def _what_it_does(read: ReadAbility, compiled: Compiled) -> list[Item]:
    ability = read.ability
    limits = [
        f"Only if {read.guard.describe()}." if read.guard else "",
        f"At most {_times(ability.per_turn)} a turn." if ability.per_turn else "",
    ]
    details = [*(Item(text) for text in limits if text), *items_of(read.steps, compiled.mentions)]
    summary = authored(ability.text) if read.has_own_text else Item("")
    summary.children = details
    return [summary]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, many(count, "time"))


def _titled(item: Item, read: ReadAbility, compiled: Compiled, numbers: StepNumbers) -> Item:
    """An ability's item with its name, and with when it is used and who has it."""
    ability, slot = read.ability, spoken(read.ability.slot)
    title = ability.name if spoken(ability.name).lower() == slot else f"{ability.name} ({slot})"
    when = _when_set_off(ability.trigger) if ability.trigger else _when_offered(read, numbers)
    item.heading = item.heading or f"{title}."
    item.text = " ".join(filter(None, (item.text, when, *_who_has_it(ability, compiled))))
    return item


def _when_set_off(trigger: Trigger) -> str:
    if trigger.event not in _DEEDS:
        event = EVENTS[trigger.event].doc
        return f"It acts by itself when {_WHO[trigger.by]} had a part in this: {event}"
    verb, _, rest = _DEEDS[trigger.event].partition(" ")
    deed = f"{_WHO[trigger.by]} {verb}{'s' * (trigger.by != 'me')} {rest}"
    return f"It acts by itself whenever {deed}, and cannot be declined."


def _when_offered(read: ReadAbility, numbers: StepNumbers) -> str:
    places = sorted({numbers[step] for step in read.offered})
    steps = listed([*dict.fromkeys(str(number) for number, _ in places)], "or")
    if not all(is_start for _, is_start in places):
        return f"Use it during step {steps}{', in place of the usual move' * read.ability.instead}."
    when = "in place of the move at" if read.ability.instead else "at the start of"
    return f"Use it {when} step {steps}."


def _who_has_it(ability: Ability, compiled: Compiled) -> list[str]:
    loadout = compiled.rules.loadouts.get(ability.slot, ())
    sides = range(compiled.rules.players.side_counts[-1]) if len(set(loadout)) > 1 else ()
    owners = [str(side + 1) for side in sides if loadout[side % len(loadout)] == ability.id]
    starts = {read.ability.starts_active for read in compiled.abilities if read.ability.token}
    return [
        "It is always active." * (not ability.token),
        "It starts active." * (ability.token and ability.starts_active and len(starts) > 1),
        f"It belongs to player{'s' * (len(owners) > 1)} {listed(owners)}." * bool(owners),
    ]
