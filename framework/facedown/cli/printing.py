"""`print`."""

from pathlib import Path

import click

from facedown.cli.flags import FILE, Setup, force_flag, ruleset_flags
from facedown.cli.outputs import refuse_input, refuse_misnamed, refuse_overwriting


@click.command("print")
@ruleset_flags()
@click.option("-o", "--output", type=FILE, required=True, help="The HTML file to write.")
@force_flag
def print_game(setup: Setup, output: Path, force: bool) -> None:
    """Write tiles, tokens and rules to print and cut out."""
    from facedown.loading.files.writing import write_file
    from facedown.web.printing.document import print_sheets

    ruleset = setup.load_seated()
    refuse_input(output, setup.library.composer.files_used)
    refuse_misnamed(output, "HTML")
    refuse_overwriting(output, force)
    rule = ruleset.rules.players
    counts = [setup.players] if setup.players else ruleset.player_counts
    sides = max(len(rule.seat(players, setup.teams)) for players in counts)
    write_file(output, print_sheets(ruleset, sides))
    click.echo(f"Wrote {output}. Open it in a browser, and print it at 100%.")


COMMANDS = (print_game,)
