"""`check`, `new` and `mix`."""

import json
import sys
from pathlib import Path

import click

from facedown.cli.flags import (
    FILE,
    Setup,
    force_flag,
    json_flag,
    open_library,
    refuse_overwriting,
    ruleset_flags,
)


@click.command()
@click.argument("paths", nargs=-1, required=True)
@json_flag
def check(paths: tuple[str, ...], as_json: bool) -> None:
    """Validate and trial-play mods, and run their scenarios.

    PATHS are files, folders or ids.
    """
    from facedown.lab import checking

    library = open_library()
    names = dict.fromkeys(name for path in paths for name in checking.targets(path))
    reports = [checking.check(name, library) for name in names]
    if as_json:
        click.echo(json.dumps(checking.as_json(reports), indent=2))
    for report in () if as_json else reports:
        for problem in report.problems:
            click.echo(checking.with_source(problem), err=True)
        click.echo(checking.verdict(report))
    if any(report.problems for report in reports):
        sys.exit(1)


@click.command()
@click.argument("kind")
@click.argument("name")
@click.option(
    "--pictures",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Make a pair of tiles of each photo in this folder.",
)
def new(kind: str, name: str, pictures: Path | None) -> None:
    """Write a working starter. KIND is ruleset, tiles, ability or plugin."""
    from facedown.lab.starters import write_starter

    for line in write_starter(open_library().registry, kind, name, pictures):
        click.echo(line)


@click.command()
@ruleset_flags()
@click.option("-o", "--output", type=FILE, required=True, help="The YAML file to write.")
@force_flag
def mix(setup: Setup, output: Path, force: bool) -> None:
    """Write a mix of sets and options as a small YAML file."""
    from facedown.loading.mix_file import mix_file

    refuse_overwriting(output, force)
    ruleset = setup.load_seated()
    text = mix_file(
        setup.library, setup.name or ruleset.id, setup.mix, output, setup.players, setup.teams
    )
    output.write_text(text, encoding="utf-8")
    click.echo(f"Wrote {output}. To play it: facedown play {output}")


COMMANDS = (check, new, mix)
