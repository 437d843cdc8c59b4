"""A simulation as one HTML file, with plots in inline SVG."""

from facedown.engine.kit import Json
from facedown.lab.pages import histogram, render
from facedown.lab.simulate.figures import contenders, headline, point_label, tables


def html_report(summary: Json) -> str:
    """The page. It loads nothing, and every text in it is escaped."""
    lengths = summary["turns"]["counts"]
    return render(
        "simulate/report.html",
        name=summary["name"],
        headline=headline(summary),
        tables=list(tables(summary)),
        rates=_rates(summary),
        lengths=histogram(lengths) if lengths and "sweep" not in summary else None,
        sweep=_sweep(summary) if "sweep" in summary and summary["games"] else None,
    )


def _rates(summary: Json) -> dict[str, list[tuple[str, Json]]]:
    """For each table's title, the rates to plot beside it."""
    return {
        "By seat": [(f"Seat {number}", seat) for number, seat in enumerate(summary["seats"], 1)],
        "By bot": [(bot["bot"], bot) for bot in summary["bots"]],
        "Abilities": [(a["id"], a) for a in summary["abilities"] if a["contested"]],
    }


def _sweep(summary: Json) -> Json:
    points = [point for point in summary["sweep"] if point["games"]]
    entries = [dict(contenders(summary, point)) for point in points]
    return {
        "axis": ", ".join(points[0]["options"]),
        "labels": [", ".join(map(str, point["options"].values())) for point in points],
        "lines": {name: [each.get(name) for each in entries] for name, _ in contenders(summary)},
        "turns": [
            (point_label(point).partition("=")[2], point["turns"]["mean"]) for point in points
        ],
    }
