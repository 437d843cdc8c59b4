"""`serve` and `print`: the commands that show pictures."""

from pathlib import Path

import click

from facedown.cli.flags import FILE, Setup, force_flag, pace_flag, ruleset_flags
from facedown.cli.outputs import refuse_input, refuse_misnamed, refuse_overwriting


@click.command()
@ruleset_flags(required=False)
@click.option("--host", metavar="ADDRESS", help="Listen here, in place of this computer only.")
@click.option("--port", type=click.IntRange(0, 65535), default=8737, show_default=True, metavar="N")
@click.option(
    "--lan", is_flag=True, help="Let other devices of this network in, and print a QR code."
)
@pace_flag
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(
    setup: Setup, host: str | None, port: int, lan: bool, pace: float | None, no_browser: bool
) -> None:
    """Play in the browser. The lobby opens on RULESET."""
    from facedown.presenting.stage import USUAL_PACE
    from facedown.web import server
    from facedown.web.lobby import Featured

    featured = None
    if not setup.is_blank:
        ruleset = setup.load_seated()
        featured = Featured(
            setup.name or ruleset.id, setup.mix, setup.players, setup.teams, setup.seed
        )
    pace = USUAL_PACE if pace is None else pace
    server.serve(setup.library, featured, host, port, lan, pace, not no_browser)


@click.command("print")
@ruleset_flags()
@click.option("-o", "--output", type=FILE, required=True, help="The HTML file to write.")
@force_flag
def print_game(setup: Setup, output: Path, force: bool) -> None:
    """Write tiles, tokens and rules to print and cut out."""
    from facedown.loading.files.writing import write_file
    from facedown.web.printing import print_sheets

    ruleset = setup.load_seated()
    refuse_input(output, setup.library.composer.files_used)
    refuse_misnamed(output, "HTML")
    refuse_overwriting(output, force)
    rule = ruleset.rules.players
    counts = [setup.players] if setup.players else ruleset.player_counts
    sides = max(len(rule.seat(players, setup.teams)) for players in counts)
    write_file(output, print_sheets(ruleset, sides))
    click.echo(f"Wrote {output}. Open it in a browser, and print it at 100%.")


COMMANDS = (serve, print_game)
