"""`serve`."""

import click

from facedown.cli.flags import Setup, pace_flag, ruleset_flags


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
    server.serve(server.tables_site(setup.library, featured, pace), host, port, lan, not no_browser)


COMMANDS = (serve,)
