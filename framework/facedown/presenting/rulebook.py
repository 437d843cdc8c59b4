"""The rulebook of exactly one configuration, written from the words that it is made of."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import fill

from facedown.engine.history import EVENTS
from facedown.engine.program import Reads, Rules
from facedown.engine.seating import Players
from facedown.language.forms import listed
from facedown.language.linker import all_lines
from facedown.language.nodes import one_line
from facedown.language.words import Condition, Line, Steps, WinCondition
from facedown.loading.building.abilities import ReadAbility
from facedown.loading.building.compiler import Compiled
from facedown.loading.ruleset import Ruleset, compiled_of, document_of
from facedown.presenting.setup_picture import Picture, setup_picture
from facedown.presenting.table_rules import table_sentences
from facedown.presenting.tile_list import tile_list


@dataclass
class Item:
    """A sentence, and those that hang under it."""

    text: str
    children: list["Item"] = field(default_factory=list)
    heading: str = ""
    """Goes before the text, in bold."""


@dataclass
class Section:
    """A heading and its items."""

    title: str
    items: list[Item]
    numbered: bool = False
    picture: Picture | None = None


def rulebook(ruleset: Ruleset) -> list[Section]:
    """The sections. All of it is plain text, for each front end to escape in its own way."""
    compiled = compiled_of(ruleset)
    rules = compiled.rules
    options = [
        Item(
            f"{name}: {'not set' if o.value is None else o.value}"
            + (f" ({one_line(o.text)})" if o.text else "")
        )
        for name, o in compiled.options.items()
        if name not in compiled.unused_options
    ]
    endings = [
        Item(f"The game ends the moment{_for_any_side(when)}. {_who_wins(when, verdict)}")
        for _, when, verdict in compiled.endings
    ]
    rulings = [Item(one_line(text)) for text in document_of(ruleset).get("rulings", {}).values()]
    sections = [
        Section("Players", [Item(_players(rules.players)), *_passing_over(compiled)]),
        Section("Tiles", _tiles(rules)),
        Section(
            "Set-up",
            [*map(Item, table_sentences(rules)), *_steps(compiled.setup)],
            picture=setup_picture(rules),
        ),
        Section("Names in these rules", _variables(rules)),
        Section("A round", _round(compiled)),
        Section("A turn", [_top_item(line) for line in compiled.turn.lines], numbered=True),
        Section("Abilities", _abilities(compiled)),
        Section("The end", endings),
        Section("Options", options),
        Section("Rulings", rulings),
    ]
    return [section for section in sections if section.items]


def rulebook_lines(ruleset: Ruleset) -> Iterator[tuple[int, str, str]]:
    """The rulebook as lines: depth (0 for a heading), bullet and text."""

    def lines(items: list[Item], depth: int, numbered: bool) -> Iterator[tuple[int, str, str]]:
        for number, item in enumerate(items, 1):
            yield depth, f"{number}." if numbered else "-", item.text
            yield from lines(item.children, depth + 1, False)

    for section in rulebook(ruleset):
        yield 0, "", section.title
        yield from lines(section.items, 1, section.numbered)


def _players(players: Players) -> str:
    if players.most == 1:
        return "For one player."
    span = f"{players.fewest} to {players.most}" if players.most > players.fewest else players.most
    text = f"For {span} players, who take turns in order, the first seat first."
    if teams := players.teams:
        count = listed([str(count) for count in range(teams.fewest, teams.most + 1)], "or")
        text += (
            f" {teams.players} or more play in {count} teams, seated alternately. A team shares "
            "its area, abilities and secrets, and its members take its turns in rotation."
        )
    return text


def _for_any_side(condition: Condition) -> str:
    return f"{', for any side,' if condition.reads & Reads.SIDE else ''} {condition.describe()}"


def _who_wins(when: Condition, verdict: WinCondition) -> str:
    """A condition that is not about a side counts as met by the acting one."""
    if when.reads & Reads.SIDE:
        return verdict.describe()
    return str(getattr(verdict, "describe_for_actor", verdict.describe)())


def _passing_over(compiled: Compiled) -> list[Item]:
    when = compiled.pass_over
    return [Item(f"You are passed over, and have no turn, if {when.describe()}.")] if when else []


def _tiles(rules: Rules) -> list[Item]:
    heading, lines = tile_list(rules)
    return [Item(heading, [*map(Item, lines)])] if lines else []


def _variables(rules: Rules) -> list[Item]:
    """Those that outlast a turn, or of which each side has its own."""
    items = []
    for name, kind in rules.variables.items():
        if name in rules.lifetimes or name in rules.personal:
            what = {"cells": "some places, with their tiles", "side": "one or more sides"}
            lasts = rules.lifetimes.get(name, "turn")
            lasts = "game" if lasts == "round" and not rules.round else lasts
            items.append(
                Item(
                    f"\u201c{name}\u201d stands for {what.get(kind, f'a {kind}')}. Once a step has "
                    f"set it, it is kept until it is set again or the {lasts} ends."
                    + " Each side has its own."
                    * (name in rules.personal)
                )
            )
    return items


def _round(compiled: Compiled) -> list[Item]:
    if (round_ := compiled.round) is None:
        return []
    setup, score = _steps(round_.setup), _steps(round_.score)
    end = f"the moment{_for_any_side(round_.until)}" if round_.until else "when a step says so"
    return [
        Item(
            "The game is played in rounds, each with every side in. The first side starts the "
            "first round, the second side the second, and so on round the table, unless a step "
            "gives the next turn to someone else."
        ),
        *([_under("At the start of each round:", setup)] if setup else []),
        Item(f"Take turns. The round ends {end}."),
        *([_under("At the end of each round:", score)] if score else []),
        *[Item("The game never ends during the steps at a round's start or end.")]
        * bool(setup or score),
    ]


def _steps(steps: Steps) -> list[Item]:
    return [item for line in steps.lines for item in _line(line)]


def _line(line: Line) -> list[Item]:
    nested = []
    for label, steps in line.step.sections():
        items = _steps(steps)
        nested += [_under(label, items)] if label else items
    sentence = line.step.describe()
    items = [Item(sentence, nested)] if sentence else nested
    if line.guard is None:
        return items
    otherwise = [_under("Otherwise:", _steps(line.otherwise))] if line.otherwise else []
    return [_under(f"If {line.guard.describe()}:", items), *otherwise]


def _under(label: str, items: list[Item]) -> Item:
    if len(items) > 1:
        return Item(label, items)
    only = items[0] if items else Item("Nothing happens.")
    return Item(f"{label} {only.text[:1].lower()}{only.text[1:]}", only.children)


def _top_item(line: Line) -> Item:
    """One item for each step of the turn, so that abilities can name steps by number."""
    items = _line(line)
    if len(items) == 1:
        return items[0]
    if not any(item.children for item in items):
        return Item(" ".join(item.text for item in items) or "Nothing happens.")
    return Item("Do this:" if line.guard is None else "One of two things happens:", items)


def _abilities(compiled: Compiled) -> list[Item]:
    if not compiled.abilities:
        return []
    numbers = {
        nested.id: str(number)
        for number, line in enumerate(compiled.turn.lines, 1)
        for nested in all_lines(Steps([line]))
    }
    general = Item(
        "An active ability is one more possible move. Using it makes it inactive, and it is "
        "finished before anything else happens. It needs something to act on."
    )
    return [general, *(_ability(read, numbers, compiled) for read in compiled.abilities)]


def _ability(read: ReadAbility, numbers: dict[str, str], compiled: Compiled) -> Item:
    ability = read.ability
    if ability.trigger:
        whose = {"me": "your side", "rivals": "another side", "anyone": "any side"}
        event = EVENTS[ability.trigger.event].doc.rstrip(".")
        when = (
            f"It is not a move, and cannot be declined: it acts when {whose[ability.trigger.by]} "
            f"brings about that {event[:1].lower()}{event[1:]}. "
            "\u201cwhere\u201d is that event's cell."
        )
    else:
        steps = listed(sorted({numbers[step] for step in read.offered}, key=int), "or")
        when = f"Use it {'in place of' if ability.instead else 'at the start of'} step {steps}."
    loadout = compiled.rules.loadouts.get(ability.slot, ())
    notes = [
        when,
        f"Only if {read.guard.describe()}." if read.guard else "",
        f"At most {ability.per_turn} a turn." if ability.per_turn else "",
        "It is always active." if not ability.token else "",
        "It starts active." if ability.token and ability.starts_active else "",
        f"Side {loadout.index(ability.id) + 1} has it." if len(set(loadout)) > 1 else "",
    ]
    origin = ability.slot if loadout else f"drafted as {ability.id}"
    title = ability.name if ability.name.lower() == origin else f"{ability.name} ({origin})"
    return Item(
        f"{title}: {ability.text}", [Item(" ".join(filter(None, notes))), *_steps(read.steps)]
    )


def rulebook_text(ruleset: Ruleset, width: int) -> str:
    """The rulebook as wrapped plain text."""
    parts = [ruleset.name, "=" * min(len(ruleset.name), width), fill(ruleset.description, width)]
    for depth, bullet, text in rulebook_lines(ruleset):
        indent = f"{'   ' * (depth - 1)}{bullet:<2} "
        parts.append(
            fill(text, width, initial_indent=indent, subsequent_indent=" " * len(indent))
            if depth
            else f"\n{text}\n{'-' * len(text)}"
        )
    return "\n".join(filter(None, parts))
