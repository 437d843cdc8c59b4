"""`new` and `mix`."""

import csv
from pathlib import Path
from typing import Any

import click

from facedown.cli.flags import (
    FILE,
    Setup,
    force_flag,
    open_library,
    ruleset_flags,
)
from facedown.cli.outputs import refuse_input, refuse_overwriting
from facedown.engine.errors import Place
from facedown.language.nodes import map_at, nodes_of
from facedown.language.problems import ModError
from facedown.loading.lists.list_settings import ListSettings


@click.command()
@click.argument("kind")
@click.argument("name")
@click.option(
    "--pictures",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Make a pair of tiles of each photo in this folder.",
)
@click.option(
    "--pairs",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Make a pair of tiles of each row of this .csv, .tsv, .txt or .xlsx sheet.",
)
@click.option(
    "--header/--no-header", default=None, help="Say whether the sheet of --pairs has a header."
)
@click.option("--columns", metavar="A,B", help="Its columns to take, by heading or by number.")
@click.option("--sounds", metavar="COLUMN", help="Its column of sounds for the first face.")
@click.option("--languages", metavar="A,B", help="The columns' languages, such as ja,en.")
@click.option("--encoding", metavar="NAME", help="Its encoding, if letters come out wrong.")
@click.option("--separator", metavar="TEXT", help="What parts its cells, if that is not found.")
def new(kind: str, name: str, pictures: Path | None, pairs: Path | None, **reading: Any) -> None:
    """Write a working starter. KIND is ruleset, tiles, ability or plugin."""
    from facedown.authoring.starting.starters import write_starter

    if pictures and pairs:
        raise click.UsageError("Give --pictures or --pairs. A sheet's cells can name pictures.")
    given = {key: value for key, value in reading.items() if value is not None}
    if given and not pairs:
        raise click.UsageError(f"--{next(iter(given))} goes with --pairs.")
    registry, settings = open_library().registry, _list_settings(given)
    for line in write_starter(registry, kind, name, pictures, pairs, settings):
        click.echo(line)


def _list_settings(flags: dict[str, Any]) -> ListSettings:
    entry = map_at((), Place("--pairs"))
    for key, value in flags.items():
        if key in ("columns", "languages"):
            value = next(csv.reader([value], skipinitialspace=True))  # a heading may have a comma
        entry[nodes_of(key, Place(f"--{key}"))] = nodes_of(value, Place(f"--{key}"))
    try:
        return ListSettings.of(entry)
    except ModError as error:
        raise click.UsageError(str(error)) from None


@click.command()
@ruleset_flags()
@click.option("-o", "--output", type=FILE, required=True, help="The YAML file to write.")
@force_flag
def mix(setup: Setup, output: Path, force: bool) -> None:
    """Write a mix of sets and options as a small YAML file."""
    from facedown.loading.files.writing import write_file
    from facedown.loading.mix_file import mix_file
    from facedown.table.shell_commands import quoted

    ruleset = setup.load_seated()
    refuse_input(output, setup.library.composer.files_used)
    refuse_overwriting(output, force)
    text = mix_file(
        setup.library, setup.name or ruleset.id, setup.mix, output, setup.players, setup.teams
    )
    write_file(output, text)
    click.echo(f"Wrote {output}. To play it: facedown play {quoted(output)}")


COMMANDS = (new, mix)
