"""`new` and `mix`."""

from pathlib import Path

import click

from facedown.cli.flags import (
    FILE,
    Setup,
    force_flag,
    open_library,
    ruleset_flags,
)
from facedown.cli.outputs import refuse_input, refuse_overwriting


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
def new(
    kind: str, name: str, pictures: Path | None, pairs: Path | None, header: bool | None
) -> None:
    """Write a working starter. KIND is ruleset, tiles, ability or plugin."""
    from facedown.authoring.starters import write_starter

    if pictures and pairs:
        raise click.UsageError("Give --pictures or --pairs. A sheet's cells can name pictures.")
    if header is not None and not pairs:
        raise click.UsageError("--header and --no-header go with --pairs.")
    for line in write_starter(open_library().registry, kind, name, pictures, pairs, header):
        click.echo(line)


@click.command()
@ruleset_flags()
@click.option("-o", "--output", type=FILE, required=True, help="The YAML file to write.")
@force_flag
def mix(setup: Setup, output: Path, force: bool) -> None:
    """Write a mix of sets and options as a small YAML file."""
    from facedown.loading.files.writing import write_file
    from facedown.loading.mix_file import mix_file
    from facedown.table.hints import quoted

    ruleset = setup.load_seated()
    refuse_input(output, setup.library.composer.files_used)
    refuse_overwriting(output, force)
    text = mix_file(
        setup.library, setup.name or ruleset.id, setup.mix, output, setup.players, setup.teams
    )
    write_file(output, text)
    click.echo(f"Wrote {output}. To play it: facedown play {quoted(output)}")


COMMANDS = (new, mix)
