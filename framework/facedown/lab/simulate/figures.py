"""A simulation's summary as titled tables, for the terminal and for the HTML report."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len

from facedown.engine.kit import Json
from facedown.lab.estimates import Estimate, counted


@dataclass(frozen=True)
class Figures:
    """One table."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def percent(rate: float | None, interval: list[float] | None = None) -> str:
    """A rate, with its interval if given."""
    if rate is None:
        return "-"
    return f"{rate:.1%}" + (f" ({interval[0]:.1%} to {interval[1]:.1%})" if interval else "")


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"


def _turns(turns: Json) -> str:
    low, high = map(_number, turns["interval"] or (None, None))
    return _number(turns["mean"]) + f" ({low} to {high})" * (low != high)


def headline(summary: Json) -> list[str]:
    """What was run, and the figures that need no table."""
    turns, lead = summary["turns"], summary["first_player_advantage"]
    games, players = counted(summary["games"], "game"), counted(summary["players"], "player")
    lines = [f"{summary['name']}: {games}, {players}, seed {summary['seed']}."]
    if summary["partial"]:
        lines.append("PARTIAL RESULTS: the run was stopped early.")
    lines += [f"Warning: {warning['text']}" for warning in summary["warnings"]]
    if not summary["games"] or "sweep" in summary:
        return lines
    least = "at least " * bool(summary["unfinished"])
    spread = f" They take {turns['min']} to {turns['max']}, with an s.d. of {turns['sd']:.1f}."
    lines.append(
        f"Length: games take {least}{_turns(turns)} turns on average."
        + spread * (turns["min"] < turns["max"])
    )
    if lead["interval"]:
        low, high = (100 * bound for bound in lead["interval"])
        lines.append(
            f"First-player advantage: {100 * lead['mean']:+.1f} points over a fair share "
            f"({low:+.1f} to {high:+.1f})."
        )
    if summary["unfinished"]:
        seeds = ", ".join(map(str, summary["unfinished_seeds"]))
        lines.append(
            f"Unfinished, and left out of win rates: {summary['unfinished']:,} (seeds {seeds})."
        )
    return lines


def point_label(point: Json) -> str:
    """A sweep point's options."""
    return ", ".join(f"{name}={value}" for name, value in point["options"].items())


def tables(summary: Json) -> Iterator[Figures]:
    """The tables that have something to say."""
    if not summary["games"]:
        return
    if "sweep" in summary:
        yield _sweep(summary)
    else:
        rates = ["Wins (95% interval)", "Shared wins split"]
        seats = [[f"{n} ({s['bot']})", *_rates(s)] for n, s in enumerate(summary["seats"], 1)]
        yield Figures("By seat", ["Seat", *rates], seats)
        if len(summary["bots"]) > 1:
            yield Figures(
                "By bot", ["Bot", *rates], [[b["bot"], *_rates(b)] for b in summary["bots"]]
            )
        ends = {
            **summary["endings"],
            "(shared win)": summary["shared"],
            "(no winner)": summary["no_winner"],
        }
        rows = [[name, f"{n:,}", _share(n, summary["games"])] for name, n in ends.items() if n]
        yield Figures("How games end", ["Ending", "Games", "Share"], rows)
    if summary["abilities"]:
        yield _abilities(summary)


def _rates(entry: Json) -> list[str]:
    return [
        percent(entry["win_rate"], entry["interval"]),
        percent(entry["share"], entry["share_interval"]),
    ]


def _share(times: int, games: int) -> str:
    share = Estimate.share(times, games)
    return percent(share.value, [share.low, share.high])


def contenders(summary: Json, point: Json | None = None) -> list[tuple[str, Json]]:
    """What a sweep follows, with its figures at one `point` or over the whole run."""
    figures = point or summary
    if contested := {a["id"] for a in summary["abilities"] if a["contested"]}:
        return [(a["id"], a) for a in figures["abilities"] if a["id"] in contested]
    shared_by_all = summary["shared"] + summary["no_winner"] + summary["unfinished"]
    if shared_by_all == summary["games"] and len({s["win_rate"] for s in summary["seats"]}) == 1:
        return [("Everybody", figures["seats"][0])]
    if len(summary["bots"]) > 1:
        return [(bot["bot"], bot) for bot in figures["bots"]]
    return [(f"Seat {number}", seat) for number, seat in enumerate(figures["seats"], 1)]


def _sweep(summary: Json) -> Figures:
    rows = [
        [
            point_label(point),
            *(percent(e["win_rate"], e["interval"]) for _, e in contenders(summary, point)),
            _turns(point["turns"]),
            str(point["unfinished"]),
        ]
        for point in summary["sweep"]
    ]
    names = [name for name, _ in contenders(summary)]
    header = ["Options", *(f"{name} wins" for name in names), "Turns", "Unfinished"]
    return Figures("Sweep", header, rows, "In brackets: 95% intervals.")


def _abilities(summary: Json) -> Figures:
    rows = [
        [
            a["id"],
            _number(a["refreshed"]),
            _number(a["used"]),
            percent(a["win_rate"], a["interval"]),
        ]
        for a in summary["abilities"]
    ]
    note = "Counts are per game for a side that holds it. "
    if not any(ability["contested"] for ability in summary["abilities"]):
        note += "For win rates, add --random-abilities or --versus."
    else:
        note += "Wins are from games in which some side lacked it, with shared wins split."
        if not (summary["random_abilities"] or summary["versus"]):
            note += (
                " They also reflect the seat or bot that held it: add --random-abilities or "
                "--versus."
            )
    return Figures("Abilities", ["Ability", "Refreshed", "Used", "Wins (95% interval)"], rows, note)


def as_text(summary: Json) -> str:
    """The summary for a terminal."""
    lines = headline(summary)
    for table in tables(summary):
        rows = [table.header, *table.rows]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        lines += ["", table.title]
        for row in rows:
            padded = (
                text + " " * (w - cell_len(text)) for text, w in zip(row, widths, strict=True)
            )
            lines.append(f"  {'   '.join(padded).rstrip()}")
        lines += [f"  {table.note}"] if table.note else []
    return "\n".join(lines)
