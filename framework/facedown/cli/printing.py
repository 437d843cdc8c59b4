"""`print`."""

from collections.abc import Callable
from pathlib import Path

import click

from facedown.cli.flags import FILE, Setup, force_flag, ruleset_flags
from facedown.cli.outputs import refuse_input, refuse_misnamed, refuse_overwriting
from facedown.web.printing.choices import CHOICES, Choices


def _choice_flags(command: Callable[..., None]) -> Callable[..., None]:
    for name, choice in reversed(CHOICES.items()):
        command = click.option(
            f"--{name.replace('_', '-')}",
            is_flag=choice.read is None,
            default=choice.usual or False,
            show_default=True,
            metavar=choice.form or None,
            help=choice.help,
        )(command)
    return command


@click.command("print")
@ruleset_flags()
@click.option("-o", "--output", type=FILE, required=True, help="The HTML file to write.")
@force_flag
@_choice_flags
def print_game(setup: Setup, output: Path, force: bool, **answers: str | bool) -> None:
    """Write tiles, tokens and rules to print and cut out."""
    from facedown.loading.files.writing import write_file
    from facedown.web.printing.document import print_sheets, sides_to_print

    choices = Choices.read(answers)
    ruleset = setup.load_seated()
    refuse_input(output, setup.library.composer.files_used)
    refuse_misnamed(output, "HTML")
    refuse_overwriting(output, force)
    sides = sides_to_print(ruleset, setup.players, setup.teams)
    write_file(output, print_sheets(ruleset, sides, choices))
    click.echo(f"Wrote {output}. Open it in a browser, and print it at 100%.")


COMMANDS = (print_game,)
