"""The rulebook's sentences on the course of play: a round, a turn and the end."""

from functools import partial

from facedown.language.english import said_of
from facedown.language.linker import all_lines
from facedown.language.outline import Item, as_one, items_of, line_items, noted, under
from facedown.language.words import Condition, Steps, WinCondition
from facedown.loading.building.compiler import Compiled

StepNumbers = dict[str, tuple[int, bool]]
"""By id: the number of the turn's step that it is in, and whether it is that whole step's start."""


def numbered_turn(compiled: Compiled) -> tuple[list[Item], StepNumbers]:
    """One item for each step that players see.

    An author's sentence with no heading goes on under the heading before it.
    """
    groups: list[list[Item]] = []
    numbers: StepNumbers = {}
    is_headed = False
    if compiled.pass_over:
        groups.append([Item(f"If {compiled.pass_over.describe()}, skip this turn.")])
    for line in compiled.turn.lines:
        items = line_items(line, compiled.mentions)
        goes_on = is_headed and bool(line.note.text) and not line.note.heading
        if items and not goes_on:
            groups.append([])
            is_headed = bool(line.note.heading)
        if items:
            groups[-1] += items
        for nested in all_lines(Steps([line])):
            is_start = nested is line and bool(items) and not goes_on
            numbers[nested.id] = max(len(groups), 1), is_start
    return [*map(_as_a_step, groups)], numbers


def _as_a_step(items: list[Item]) -> Item:
    """Under a heading, sentences run on until one of them opens a list."""
    step, *others = items
    if not (step.heading and others):
        return as_one(items)
    while others and not step.children:
        item = others.pop(0)
        step = Item(f"{step.text} {item.text}", item.children, step.heading, step.is_authored)
    step.children += others
    return step


def round_items(compiled: Compiled) -> list[Item]:
    """None in a game without rounds."""
    if (round_ := compiled.round) is None:
        return []
    setup, score = (items_of(steps, compiled.mentions) for steps in (round_.setup, round_.score))
    end = f" The round ends as soon as {_of_anyone(round_.until)}." if round_.until else ""
    picks = [line for line in all_lines(round_.score) if line.step.picks_next_player]
    is_always_picked = any(line in round_.score.lines and not line.guard for line in picks)
    unless = "Unless that has settled who starts, each" if picks else "Each"
    rotation = f"{unless} new round starts one player further to the left than the one before."
    return [
        *([under("Before each round:", setup)] if setup else []),
        Item(f"Take turns.{end}"),
        *([under("After each round:", score)] if score else []),
        *[Item(rotation)] * (not is_always_picked and compiled.rules.players.most > 1),
    ]


def ending_items(compiled: Compiled) -> list[Item]:
    """In the order in which they are checked."""
    items: list[Item] = []
    for (_, when, verdict), note in zip(compiled.endings, compiled.ending_notes, strict=True):
        if when.as_constant() is not False:
            items += noted(note, partial(_ending, when, verdict, compiled, is_first=not items))
    return items


def _ending(
    when: Condition, verdict: WinCondition, compiled: Compiled, is_first: bool
) -> list[Item]:
    start = "The game ends" if is_first else "The game also ends"
    # No ending is checked while a round is scored.
    is_late = compiled.round and compiled.round.score.lines
    late = " If that happens while a round is scored, finish the scoring first." * bool(is_late)
    winners = verdict.describe_after(when)
    return [Item(f"{start} when {_of_anyone(when)}. {winners}{late}")]


def _of_anyone(condition: Condition) -> str:
    return said_of("a player", condition.describe())
