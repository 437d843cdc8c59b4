"""A review for a terminal."""

from textwrap import fill

from facedown.engine.kit import Json
from facedown.lab.estimates import counted

_LABELS = {"warning": "WARNING", "flaw": "FLAW"}
_INDENT = 11


def headline(review: Json) -> list[str]:
    """What was played, and how to read the rest."""
    games, seconds = counted(review["games"], "game"), counted(round(review["seconds"]), "second")
    lines = [f"{review['name']}: {games} in {seconds}, seed {review['seed']}."]
    lines += ["PARTIAL RESULTS: the review was stopped early."] * review["partial"]
    lines.append(
        f"Figures are for {counted(review['players'], 'player')} unless they say otherwise, with "
        "95% intervals in brackets. Of the thinking bots, child forgets much, adult a little and "
        "perfect nothing."
    )
    return lines


def as_text(review: Json, width: int) -> str:
    """Each question, with a verdict beside each finding."""

    def wrapped(text: str, label: str = "") -> str:
        first, rest = f"  {label}".ljust(_INDENT) * bool(label), " " * _INDENT * bool(label)
        return fill(
            text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )

    lines = [wrapped(line) for line in headline(review)]
    for question in review["questions"]:
        lines += ["", wrapped(question["question"])]
        for finding in question["findings"]:
            lines.append(wrapped(finding["text"], _LABELS.get(v := finding["verdict"], v)))
    return "\n".join([*lines, "", wrapped(review["conclusion"]["text"])])
