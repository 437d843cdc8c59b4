"""`check`."""

import json
import sys

import click

from facedown.cli.flags import json_flag, open_library


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@json_flag
def check(paths: tuple[str, ...], strict: bool, as_json: bool) -> None:
    """Validate and trial-play mods, and run their scenarios.

    PATHS are files, folders or ids.
    """
    from facedown.lab import checking

    library = open_library()
    names = dict.fromkeys(name for path in paths for name in checking.targets(path))
    reports = [checking.check(name, library) for name in names]
    if as_json:
        click.echo(json.dumps(checking.as_json(reports, strict), indent=2))
    for report in () if as_json else reports:
        for finding in checking.findings(report):
            click.echo(finding, err=True)
        click.echo(checking.verdict(report))
    if not all(report.passes(strict) for report in reports):
        sys.exit(1)


COMMANDS = (check,)
