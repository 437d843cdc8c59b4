"""A review as text for a terminal, and as one HTML file with plots."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import fill

from facedown.engine.kit import Json
from facedown.lab.estimates import Estimate, counted
from facedown.lab.pages import histogram, render
from facedown.language.nodes import one_line
from facedown.text.lists import listed

_LABELS = {"warning": "WARNING", "flaw": "FLAW"}
_INDENT = 11
_A_PLOT_FOR_EACH_FINDING = ("seats", "choices")
_FEWEST_FOLDED = 3


def opening(review: Json, width: int = 1000) -> list[tuple[str, str]]:
    """At most five lines, each with its label, and each cut to the width."""
    summary, room = review["summary"], width - _INDENT
    time = ""
    if seconds := summary["seconds_more"]:
        part = summary["would_settle"] / summary["open"]
        what = "it" if part == 1 else "most" if part > 0.5 else "some"
        time = f" About {counted(seconds, 'second')} more would settle {what}."
    lines = (
        (
            "Wrong",
            summary["flaws"] or ["nothing found" + " so far" * bool(summary["open"])],
            "; ",
            "",
        ),
        ("Remedy", summary["remedies"], "; ", ""),
        ("Warning", ["stopped early"] * review["partial"] + summary["warnings"], "; ", ""),
        ("Sound", summary["sound"], ", ", ""),
        ("Unsure", summary["unsure"], ", ", time),
    )
    return [
        (label, f"{_as_many_as_fit(items, joint, room - len(tail) - 1)}.{tail}")
        for label, items, joint, tail in lines
        if items
    ]


def _as_many_as_fit(items: list[str], joint: str, room: int) -> str:
    texts = [
        joint.join(items[:n]) + f"{joint}and {len(items) - n} more" * (n < len(items))
        for n in range(len(items), 0, -1)
    ]
    return next((text for text in texts if len(text) <= room), texts[-1])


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
    """The opening, and then each question, with a verdict beside each finding."""

    def wrapped(text: str, label: str = "") -> str:
        first, rest = f"  {label}".ljust(_INDENT) * bool(label), " " * _INDENT * bool(label)
        return fill(
            text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )

    lines = [f"{label}:".ljust(_INDENT) + text for label, text in opening(review, width)]
    lines += ["", *map(wrapped, headline(review))]
    for question in review["questions"]:
        lines += ["", wrapped(question["question"])]
        for finding in _folded(question["findings"], review["players"], width - _INDENT):
            verdict: str = finding["verdict"]
            lines.append(wrapped(finding["text"], _LABELS.get(verdict, verdict)))
    return "\n".join([*lines, "", wrapped(review["conclusion"]["text"])])


def _folded(findings: list[Json], focus: int, room: int) -> Iterator[Json]:
    """A run of unsure findings becomes one line. That about the usual players keeps its figure."""

    def can_fold(finding: Json) -> bool:
        return finding["verdict"] == "unsure" and finding["about"] not in (None, focus)

    for is_unsure, alike in groupby(findings, can_fold):
        run = list(alike)
        if not is_unsure or len(run) < _FEWEST_FOLDED:
            yield from run
            continue
        names = [one_line(str(about)) for about in dict.fromkeys(each["about"] for each in run)]
        text = f"Not settled: {_as_many_as_fit(names, ', ', room - len('Not settled: .'))}."
        if isinstance(run[0]["about"], int):
            text = f"Not settled with {listed(names, 'or')} players."
        yield {"verdict": "unsure", "text": text}


def html_page(review: Json) -> str:
    """The page. It loads nothing, and every text in it is escaped."""
    return render(
        "balance/page.html",
        review=review,
        opening=opening(review),
        headline=headline(review),
        questions=[_with_plots(question) for question in review["questions"]],
        lengths=histogram(review["lengths"]) if review["lengths"] else None,
    )


def _with_plots(question: Json) -> Json:
    is_apart, findings = question["id"] in _A_PLOT_FOR_EACH_FINDING, question["findings"]
    return {
        **question,
        "findings": [{**each, "plots": _plots([each] * is_apart)} for each in findings],
        "plots": [] if is_apart else _plots(findings),
    }


def _plots(findings: Iterable[Json]) -> list[list[Json]]:
    """One of rates and one of other numbers, as rows whose places are in percent of the axis."""
    figures = {figure["label"]: figure for each in findings for figure in each["figures"]}
    by_unit = ([f for f in figures.values() if f["unit"] == unit] for unit in ("rate", "number"))
    return [_rows(alike) for alike in by_unit if alike]


def _rows(figures: list[Json]) -> list[Json]:
    is_rate = figures[0]["unit"] == "rate"
    ends = [0, *(end for figure in figures for end in figure["interval"])]
    left, right = (0, 1) if is_rate else (min(ends), max(ends))

    def place(value: float) -> float:
        return round(100 * (value - left) / (right - left or 1), 2)

    rows = []
    for figure in figures:
        value, (low, high), fair = figure["value"], figure["interval"], figure["fair"]
        rows.append(
            {
                "label": figure["label"],
                "text": str(Estimate(value, low, high, figure["games"], is_rate)),
                "places": [place(each) for each in (low, value, high)],
                "fair": fair and place(fair),
            }
        )
    return rows
