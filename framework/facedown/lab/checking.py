"""`facedown check`: everything that can be found wrong with a mod, in one run."""

from dataclasses import dataclass, field
from pathlib import Path

from facedown.engine.errors import Place, SetupError
from facedown.engine.kit import Json
from facedown.lab.scenarios import run_scenario, scenarios_of
from facedown.lab.trials import Trials
from facedown.language.nodes import printable
from facedown.language.problems import ModError, Problem
from facedown.language.values import Problems
from facedown.loading import yaml_file
from facedown.loading.catalog import mod_files
from facedown.loading.composition import Resolved
from facedown.loading.library import Library
from facedown.loading.mix import Mix
from facedown.loading.ruleset import Ruleset, compiled_of
from facedown.loading.source import SCENARIOS, Source, label_of
from facedown.loading.tiles import read_tiles


@dataclass
class Report:
    """The findings on one file."""

    file: str
    problems: list[Problem] = field(default_factory=list)
    trial_games: int = 0
    scenarios: int = 0
    notes: list[str] = field(default_factory=list)


def targets(name: str) -> list[str]:
    """The mods that an argument means: itself, those in a folder, or the one that it tests."""
    path = Path(name)
    if path.is_dir():
        if not (files := mod_files(path)):
            raise SetupError(f"There is no YAML file in {name}.")
        return [label_of(file) for file in files]
    tested = path.with_name(path.name.replace(SCENARIOS, ""))
    return [str(tested) if tested != path and tested.is_file() else name]


def check(name: str, library: Library) -> Report:
    """Validate, trial-play and run the scenarios of the mod with this id or path."""
    report, problems = Report(name), Problems()
    with problems.noted():
        source = library.find(name)
        report.file = source.label
        resolved = library.composer.resolve(source)
        is_game = "turn" in resolved.document
        ruleset = library.compile(resolved) if is_game else _hosted(resolved, library, report)
        doubts = compiled_of(ruleset).doubts
        own = [d for d in doubts if d.related or d.place.file == source.label]
        problems += library.blame(own, source)
        trials = Trials(ruleset, source.document.place)
        found = trials.problems(only=None if is_game else f"{source.id}/")
        problems += library.blame(found, source)
        report.trial_games = trials.games
        unused = compiled_of(ruleset).unused_options
        report.notes += (f"No rule uses the option '{name}'." for name in unused if is_game)
        if trials.cut_short:
            report.notes.append("Random play is so slow here that the trials were cut short.")
        problems += _scenario_problems(source, library, report) if is_game else []
    report.problems = list(dict.fromkeys(problems))
    return report


def _scenario_problems(source: Source, library: Library, report: Report) -> list[Problem]:
    scenarios = scenarios_of(source, library)
    report.scenarios = len(scenarios)
    return [problem for each in scenarios for problem in run_scenario(each, source, library)]


def _hosted(resolved: Resolved, library: Library, report: Report) -> Ruleset:
    """A file with only tiles or abilities is tried in the first game that can take them."""
    document, source = resolved.document, resolved.source
    problems = Problems(resolved.problems)
    read_tiles(document.get("tiles") or [], problems)
    if not (problems or document.get("tiles") or document.get("abilities")):
        message = "This file has no 'extends', 'turn', 'tiles' or 'abilities', so it adds nothing."
        problems.append(Problem(document.place, message))
    problems.raise_any()
    path = str(source.path)
    mix = Mix(
        {},
        [path] if "tiles" in document else [],
        dict.fromkeys(document.get("abilities", ()), path),
    )
    refusals: list[Problem] = []
    for host in library.rulesets():
        try:
            base = library.composer.resolve(library.find(host.id))
            ruleset = library.compile_as_is(library.composer.with_flags(base, mix.to_nodes()))
        except ModError as error:
            refusals = refusals or list(error.problems)
            continue
        report.notes.append(f"It is no game by itself, so it was tried in {host.id}.")
        return ruleset
    raise ModError(
        p
        if p.place.file == source.label
        else Problem(document.place, f"No game takes it: {p.message}")
        for p in refusals or [Problem(document.place, "none is installed.")]
    )


def source_line(place: Place) -> str:
    """The text of the line at `place`, if it can be read."""
    try:
        lines = yaml_file.read_text(Path(place.file), place.file).split("\n")
    except ModError:
        return ""
    return printable("".join(lines[place.line - 1 : place.line]).replace("\t", " "))


def with_source(problem: Problem) -> str:
    """A problem, its line, and a caret under the spot."""
    line, column = source_line(problem.place), problem.place.column - 1
    start = max(column - 60, 0)
    quoted = (
        f"\n    {line[start : start + 100]}\n    {' ' * (column - start)}^" if line.strip() else ""
    )
    return printable(f"{problem}{quoted}")


def verdict(report: Report) -> str:
    """One line on a file."""
    if count := len(report.problems):
        return f"{report.file}: {count} problem{'s' * (count > 1)}."
    scenarios = f"{report.scenarios} scenario{'s' * (report.scenarios != 1)}"
    tried = f"{report.trial_games} trial games, {scenarios}"
    return " ".join([f"{report.file}: OK ({tried}).", *report.notes])


def as_json(reports: list[Report]) -> Json:
    """What `check --json` prints."""
    return {
        "ok": not any(report.problems for report in reports),
        "problems": [
            {
                **problem.place._asdict(),
                "message": problem.message,
                "source": source_line(problem.place),
            }
            for report in reports
            for problem in report.problems
        ],
        "files": [{**vars(report), "problems": len(report.problems)} for report in reports],
    }
