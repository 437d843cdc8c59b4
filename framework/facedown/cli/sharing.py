"""`pack`, `install` and `uninstall`."""

from pathlib import Path

import click

from facedown.cli.flags import FILE, force_flag, open_library
from facedown.cli.outputs import refuse_input, refuse_overwriting
from facedown.engine.errors import SetupError


@click.command()
@click.argument("path")
@click.option("-o", "--output", type=FILE, help="The zip to write; by default ID.zip.")
@force_flag
def pack(path: str, output: Path | None, force: bool) -> None:
    """Write one file with a mod and all that it needs.

    PATH is the mod's file, its folder or its id.
    """
    from facedown.authoring.sharing import packing
    from facedown.loading.files.unpacked import PACK
    from facedown.loading.files.writing import write_file
    from facedown.table.shell_commands import quoted

    if output and output.suffix.lower() != PACK:
        raise SetupError(f"A pack's file name ends in {PACK}, which '{output.name}' does not.")
    library = open_library()
    name = packing.mod_meant(path)
    packing.checked(name, library)
    made = packing.pack(library, name)
    output = output or Path(made.file_name)
    refuse_input(output, made.bundle.packs)
    refuse_overwriting(output, force)
    write_file(output, made.data)
    plugins = ", ".join(made.plugins)
    _say(
        f"Wrote {output}: {made.bundle.summary()}.",
        *[f"Whoever gets it also needs these plugins: {plugins}."] * bool(plugins),
        f"To install it: facedown install {quoted(output)}",
    )


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--force", is_flag=True, help="Replace or hide a mod that has the same id.")
@click.option("--keep-both", is_flag=True, help="Take another id if a mod has the same.")
def install(file: Path, force: bool, keep_both: bool) -> None:
    """Check a mod, and add it to the data folder.

    FILE is a pack, a YAML file or a folder.
    """
    from facedown.authoring.sharing import installing
    from facedown.table.shell_commands import quoted

    if force and keep_both:
        raise click.UsageError("Give --force or --keep-both, not both.")
    way = installing.Replace() if force else installing.KeepBoth() if keep_both else None
    library = open_library()
    mod = installing.install(library, installing.read_pack(file, library), file, way)
    _say(*mod.lines, *[f"To play it: facedown play {quoted(Path(mod.id))}"] * mod.is_game)


@click.command()
@click.argument("mod_id", metavar="ID")
@click.option(
    "--force", is_flag=True, help="Even if it is your own work, or mods elsewhere need it."
)
def uninstall(mod_id: str, force: bool) -> None:
    """Remove a mod from the data folder."""
    from facedown.authoring.sharing import removal

    _say(*removal.uninstall(open_library(), mod_id, force))


def _say(*lines: str) -> None:
    from facedown.language.nodes import printable

    click.echo(printable("\n".join(lines)))


COMMANDS = (pack, install, uninstall)
