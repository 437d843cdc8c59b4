"""`balance`."""

from __future__ import annotations

import json
import secrets
import sys
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import click

from facedown.cli.flags import FILE, Seconds, Setup, force_flag, jobs_flag, json_flag, ruleset_flags
from facedown.cli.outputs import refuse_input, refuse_misnamed, refuse_overwriting

if TYPE_CHECKING:
    from facedown.lab.balance.inquiry import Inquiry

_INTERRUPTED = 130
_BAR_STEPS = 1000


@click.command()
@ruleset_flags()
@click.option(
    "--seconds",
    type=Seconds(1, 1_000_000),
    default=60,
    show_default=True,
    metavar="N",
    help="How long the bots play.",
)
@jobs_flag
@click.option("--report", type=FILE, help="Write an HTML page with plots.")
@force_flag
@json_flag
def balance(
    setup: Setup, seconds: float, jobs: int | None, report: Path | None, force: bool, as_json: bool
) -> None:
    """Review a game: is it fair, how long, skill or luck, and what is idle?"""
    from facedown.lab.balance.inquiry import Inquiry
    from facedown.lab.balance.report import as_text
    from facedown.lab.balance.review import review
    from facedown.lab.balance.trial_design import TrialDesign
    from facedown.lab.pages import is_report
    from facedown.loading.files.writing import write_file
    from facedown.terminal.console import text_width

    ruleset = setup.load()
    seed = secrets.randbelow(10**9) if setup.seed is None else setup.seed
    inquiry = Inquiry(ruleset, TrialDesign.of(ruleset, setup.players, setup.teams, seed, seconds))
    if report:
        refuse_input(report, setup.library.composer.files_used)
        refuse_misnamed(report, "HTML")
        refuse_overwriting(report, force, partial(is_report, "balance"))
    began = monotonic()
    is_whole = _run(inquiry, seconds, jobs)
    found = review(inquiry, monotonic() - began, partial=not is_whole)
    click.echo(json.dumps(found, indent=2) if as_json else as_text(found, text_width()))
    if report:
        from facedown.lab.balance.report import html_page

        write_file(report, html_page(found))
    if not is_whole:
        sys.exit(_INTERRUPTED)


def _run(inquiry: Inquiry, seconds: float, jobs: int | None) -> bool:
    """False if Ctrl-C cut it short."""
    from facedown.lab.balance.schedule import run_for
    from facedown.lab.estimates import counted
    from facedown.lab.process_pool import usable_cores

    bar = click.progressbar(
        length=_BAR_STEPS, file=sys.stderr, show_eta=False, hidden=not sys.stderr.isatty()
    )

    def show(passed: float, games: int) -> None:
        bar.label = f"{counted(games, 'game'):>14}"
        bar.update(min(round(_BAR_STEPS * passed / seconds), _BAR_STEPS) - bar.pos)

    try:
        with bar:
            run_for(inquiry, seconds, jobs or usable_cores(), show)
            bar.update(_BAR_STEPS - bar.pos)
    except KeyboardInterrupt:
        click.echo("Stopped. The results are partial.", err=True)
        return False
    return True


COMMANDS = (balance,)
