"""Does every ending come up?"""

from collections.abc import Iterator

from facedown.lab.balance.findings import Figure, Finding, Verdict, not_measured
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.trials import Style
from facedown.lab.estimates import FEWEST_GAMES, Estimate, counted
from facedown.language.forms import listed

_ENOUGH_GAMES, _ENOUGH_CAREFUL_GAMES = 200, 30
_OFTEN = 0.25


def never_came_up(inquiry: Inquiry) -> tuple[Verdict, str, Estimate]:
    """For something that no game had: how sure that is, and the words and figure for it."""
    every, careful = inquiry.pooled().games, inquiry.pooled(lambda trial: trial.is_careful).games
    finished = inquiry.pooled().finished
    is_sure = finished >= _ENOUGH_GAMES and careful >= _ENOUGH_CAREFUL_GAMES
    share = Estimate.share(0, every)
    text = f"{share} of {counted(every, 'game')}, {careful:,} of them between thinking bots"
    return Verdict.FLAW if is_sure else Verdict.UNSURE, text, share


def answer(inquiry: Inquiry) -> Iterator[Finding]:
    """Those that never do, how games end between thinking bots, and how often in a tie."""
    every, careful = inquiry.pooled(), inquiry.pooled(lambda trial: trial.is_careful)
    if not every.finished:
        yield not_measured("Not measured: no game finished.")
        return
    names = list(dict.fromkeys(ending.id for ending in inquiry.rules.endings))
    evidence, who = careful, "between thinking bots"
    if careful.finished < FEWEST_GAMES:
        evidence, who = every, "with random play among them"
    shares = {n: Estimate.share(evidence.count("ending", n), evidence.finished) for n in names}
    games = f"{counted(evidence.finished, 'game')} {who}"
    for name in names:
        if not every.count("ending", name):
            verdict, text, share = never_came_up(inquiry)
            text = f"The ending '{name}' never comes up: {text}."
            yield Finding("dead-ending", verdict, text, [Figure(name, share)], name)
        elif not shares[name].value and careful.finished >= _ENOUGH_CAREFUL_GAMES:
            text = f"The ending '{name}' came up only with random play: {shares[name]} of {games}."
            yield Finding("rare-ending", Verdict.NOTE, text, [Figure(name, shares[name])], name)
    told = listed([f"{share} by '{name}'" for name, share in shares.items() if share.value])
    figures = [Figure(name, share) for name, share in shares.items()]
    yield Finding(
        "endings", Verdict.OK, f"Of {games}, {told.replace(' by ', ' end by ', 1)}.", figures
    )
    if inquiry.style is Style.RIVALS:
        yield from _without_a_winner(inquiry)


def _without_a_winner(inquiry: Inquiry) -> Iterator[Finding]:
    evidence = inquiry.pooled(
        lambda trial: trial.is_careful and not trial.rival and trial.players == inquiry.design.focus
    )
    games, won = evidence.finished, evidence.mean("won")
    for kind, times, what in (
        ("ties", int(evidence.mean("tied").total), "All sides share the win"),
        ("no-winner", games - int(won.total), "Nobody wins"),
    ):
        if times:
            share = Estimate.share(times, games)
            verdict = Verdict.NOTE if share.is_surely_above(_OFTEN) else Verdict.OK
            text = f"{what} in {share} of {counted(games, 'game')} between equal bots."
            yield Finding(kind, verdict, text, [Figure(what, share)])
