"""What `check` would find in a game that can be dealt, said of the field that causes it."""

from collections.abc import Iterator

from facedown.authoring.checking.rule_slips import rule_slips
from facedown.authoring.checking.tile_slips import tile_slips
from facedown.authoring.checking.trials import Trials
from facedown.authoring.vetting.attempts import Attempts
from facedown.authoring.vetting.remarks import (
    ABILITY,
    DRAFT,
    GAME,
    TILES,
    Fields,
    Remark,
    culprits,
    detail_of,
    nearest_good,
)
from facedown.language.forms import listed
from facedown.language.problems import Problem
from facedown.loading.ruleset import Ruleset, compiled_of, document_of

_TRIAL_SECONDS = 1.5


def warnings(attempts: Attempts, fields: Fields) -> list[Remark]:
    """The game starts all the same."""
    source = attempts.library.find(attempts.game)
    is_a_plugins = source.path is not None and attempts.library.catalog.plugin_of(source.path)
    known = [] if is_a_plugins else _trial_problems(attempts.original)
    found = [] if is_a_plugins else [*_of_the_game(attempts, source.label, known)]
    if fields:
        found += _of_doubts(attempts, fields)
        found += _of_tiles(attempts, fields)
        found += _of_play(attempts, fields, known)
    return found


def _trial_problems(ruleset: Ruleset) -> list[Problem]:
    trials = Trials(ruleset, document_of(ruleset).place, _TRIAL_SECONDS, lambda *_: None)
    trials.run()
    return trials.problems


def _of_the_game(attempts: Attempts, file: str, in_trials: list[Problem]) -> Iterator[Remark]:
    ruleset = attempts.original
    library, source = attempts.library, attempts.library.find(attempts.game)
    in_rules = rule_slips(library.load(attempts.game), source, library, _TRIAL_SECONDS)
    slips = [*tile_slips(ruleset), *in_rules.warnings]
    own = [
        *(doubt for doubt in compiled_of(ruleset).doubts if doubt.related or _is_in(doubt, file)),
        *in_trials,
        *(slip for slip in slips if _is_in(slip, file)),
    ]
    if own:
        yield Remark(GAME, "This game may not play as its author meant it to.", detail_of(*own))


def _is_in(problem: Problem, file: str) -> bool:
    return any(place.file == file for place in (problem.place, *problem.related))


def _of_doubts(attempts: Attempts, fields: Fields) -> Iterator[Remark]:
    def is_bad(other: Fields) -> bool:
        return bool(attempts.refusal(other) or attempts.doubts(other))

    doubts = attempts.doubts(fields)
    for field in culprits(fields, attempts.doubts) if doubts else ():
        if limit := nearest_good(attempts.original, fields, field, is_bad):
            text = f"This can never be reached. With these tiles and settings, choose {limit}."
        else:
            text = "With this, one of the game's rules can never apply."
        yield Remark(field, text, detail_of(*(doubt.message for doubt in doubts)))


def _of_tiles(attempts: Attempts, fields: Fields) -> Iterator[Remark]:
    if TILES not in fields:
        return
    ruleset, own = attempts.ruleset(fields), attempts.original.rules.kit
    kit, own_types = ruleset.rules.kit, {tile.type for tile in own.tiles}
    idle = [*dict.fromkeys(t.name for t in kit.tiles if t.type not in {*own_types, *kit.slots})]
    known = tile_slips(attempts.original)
    if idle and own_types & set(own.slots):
        names = listed([*idle[:3], f"{len(idle) - 3} more"] if len(idle) > 4 else idle)
        yield Remark(TILES, f"These tiles refresh no ability: {names}.")
    elif slips := [slip for slip in tile_slips(ruleset) if slip not in known]:
        yield Remark(TILES, "Some of these tiles may not match as they seem to.", detail_of(*slips))


def _of_play(attempts: Attempts, fields: Fields, known: list[Problem]) -> Iterator[Remark]:
    failed = "With this, trial games went wrong or could not be finished."
    if flaw := attempts.flaw(fields):
        yield from (Remark(f, failed, detail_of(flaw)) for f in culprits(fields, attempts.flaw))
        return
    ruleset, places = attempts.ruleset(fields), {problem.place for problem in known}
    problems = [problem for problem in _trial_problems(ruleset) if problem.place not in places]
    unused: dict[str, list[str]] = {}
    for read in compiled_of(ruleset).abilities:
        if any(p.place == read.place and f"'{read.ability.id}'" in p.message for p in problems):
            likeliest = (ABILITY + read.ability.slot, TILES, DRAFT, *fields)
            unused.setdefault(next(f for f in likeliest if f in fields), []).append(
                read.ability.name
            )
    for field, names in unused.items():
        yield Remark(field, f"In trial games, nobody could ever use {listed(names, 'or')}.")
    if problems and not unused:
        yield Remark(next(iter(fields)), failed, detail_of(*problems))
