"""How often does whoever leads half-way go on to win?"""

from collections.abc import Iterator

from facedown.lab.balance.findings import BalanceFigure, Finding, Verdict, not_measured, ok_if
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.trial_design import Style
from facedown.lab.estimates import Estimate, counted, percent, with_odds

_RUNAWAY = 6  # as odds: between two sides, 86%
_NEARLY_ALWAYS = 0.9


def answer(inquiry: Inquiry) -> Iterator[Finding]:
    """Nothing for a game without rivals."""
    if inquiry.style is Style.TOGETHER:
        return
    evidence = inquiry.pooled(lambda trial: trial.players == inquiry.design.focus)
    leader, level = (Estimate.rate(evidence.mean(key)) for key in ("leader", "level"))
    if not level.games:
        yield not_measured("Not measured: no game between equal bots had a winner.")
        return
    if not leader.games:
        text = (
            f"By what the endings count, nobody is ahead alone half-way in {level} of "
            f"{counted(level.games, 'game')} between equal bots."
        )
        verdict = ok_if(level.is_above(_NEARLY_ALWAYS))
        yield Finding("no-leader", verdict, text, [BalanceFigure("Nobody leads", level)])
        return
    fair, kind = 1 / inquiry.sides(), "leader"
    if leader.is_favoured(fair, _RUNAWAY):
        kind, verdict, claim = "runaway-leader", Verdict.NOTE, "The second half seldom matters"
    elif leader.is_below(with_odds(fair, _RUNAWAY)):
        verdict, claim = Verdict.OK, "Those behind can catch up"
    else:
        verdict, claim = Verdict.UNSURE, "A lead may or may not be decisive"
    text = (
        f"{claim}: whoever leads half-way wins {leader} of {counted(leader.games, 'game')} between "
        f"equal bots, where {percent(fair)} would mean that the lead is worth nothing."
    )
    text += f" In {level} of all such games nobody is ahead alone." * (level.value > 0)
    figures = [BalanceFigure("The leader wins", leader, fair), BalanceFigure("Nobody leads", level)]
    yield Finding(kind, verdict, text, figures)
