"""Reads what goes beyond a single turn: rounds, and the variables that last."""

from dataclasses import dataclass
from typing import Any

from facedown.engine.course.turns import after_scoring, begin_round, end_round
from facedown.engine.errors import Place
from facedown.engine.position import GAME, ROUND, TURN
from facedown.engine.program import Block, Instruction
from facedown.language.linker import Linker, all_lines
from facedown.language.nodes import Map, key_place
from facedown.language.problems import Problem, fault
from facedown.language.reader import Reader
from facedown.language.values import optional_flag
from facedown.language.words import Condition, Steps


@dataclass(frozen=True)
class ReadRound:
    """A round, as the words that it is made of."""

    setup: Steps
    until: Condition | None
    score: Steps
    end: Block
    place: Place


def declare_variables(document: Map, reader: Reader) -> None:
    """Tell `reader` of them."""
    for key, fields in document.get("variables", {}).items():
        with reader.problems.noted():
            if "holds" not in fields:
                raise fault(key.place, f"'{key}' needs 'holds': cells, name, number or side.")
            name = reader.new_variable(key, key.place, str(fields["holds"]))
            reader.declared.add(name)
            reader.personal.update([name] * optional_flag(fields, "per_side"))
            if "lasts" in fields:
                reader.lifetimes[name] = str(fields["lasts"])
    reader.just_set.clear()


def lasting_variables(reader: Reader) -> dict[str, str]:
    """Once all rules are read: the lifetimes of the variables that outlast a turn."""
    return {name: lasts for name, lasts in reader.lifetimes.items() if lasts != TURN}


def read_set_ups(setup: Any, document: Map, reader: Reader) -> tuple[Steps, Steps]:
    """The game's and the round's. They come first, as they hand variables down."""
    with reader.inside("setup"):
        of_the_game = reader.steps(setup, document.place)
    reader.end_set_up(GAME)
    written = (document.get("round") or {}).get("setup")
    with reader.inside("round/setup"):
        of_a_round = reader.steps(written, key_place(document, "round"))
    reader.end_set_up(ROUND)
    return of_the_game, of_a_round


def optional_condition(fields: Map, key: str, reader: Reader) -> Condition | None:
    """The condition under `key`, if there is a sound one."""
    with reader.problems.noted():
        return None if fields.get(key) is None else reader.condition(fields[key], fields.place)
    return None


def read_round(document: Map, reader: Reader, first_setup: Steps, setup: Steps) -> ReadRound | None:
    """Call it after the turn has been read, as the scoring can use the last turn's variables."""
    if reader.assembler.end_of_round is None:
        return None
    fields, at = document["round"], key_place(document, "round")
    reader.in_scope -= reader.set_only_by(ROUND)
    until = optional_condition(fields, "until", reader)
    can_be_left = any(
        getattr(entry.word, "jumps_out_of", "") == "round" for entry in reader.used.values()
    )
    if fields.get("until") is None and not can_be_left:
        message = "This round cannot end. Give it an 'until', or give the turn an 'end_round'."
        reader.problems.append(Problem(at, message))
    with reader.inside("round/score"), reader.assembler.scoring():
        score = reader.steps(fields.get("score"), at)
    reader.in_scope = set(reader.variables)
    for line in (*all_lines(first_setup), *all_lines(setup), *all_lines(score)):
        if line.step.jumps_out_of:
            message = (
                f"There is no {line.step.jumps_out_of} to leave during a set-up or the scoring."
            )
            reader.problems.append(Problem(line.step.place, message))
    return ReadRound(setup, until, score, reader.assembler.end_of_round, at)


def link_round(linker: Linker, round_: ReadRound, first_turn: Instruction) -> Instruction:
    """Join the round's parts into a loop, and return its first instruction."""
    begin, end, scored = (
        linker.add(Instruction(f"round/{run.__name__}", round_.place, run))
        for run in (begin_round, end_round, after_scoring)
    )
    begin.next = linker.link(round_.setup, first_turn, {})
    end.next, scored.next = linker.link(round_.score, scored, {}), begin
    round_.end.entry = end
    return begin
