"""Can these figures be trusted?"""

from collections.abc import Iterator
from math import ceil

from facedown.lab.balance.findings import BalanceFigure, Finding, Verdict, not_measured, ok_if
from facedown.lab.balance.gains import Gain, GainSize, gain, gains_from_effort, to_settle
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.questions.skill import has_no_choice, the_seat_decides
from facedown.lab.balance.trial_design import ADULT, PERFECT, RANDOM
from facedown.lab.estimates import (
    ENOUGH_GAMES,
    RARE,
    counted,
    widest_margin,
)

_MANY_BROKEN_OFF = 0.05


def answer(inquiry: Inquiry) -> Iterator[Finding]:
    """The warnings first."""
    found = [
        *_better_than_random(inquiry),
        *_stalls(inquiry),
        *_effort(inquiry),
        _enough_games(inquiry),
    ]
    return iter(sorted(found, key=lambda finding: finding.verdict is not Verdict.WARNING))


def _better_than_random(inquiry: Inquiry) -> Iterator[Finding]:
    skill, asks = gain(inquiry, PERFECT, RANDOM), to_settle(inquiry, PERFECT, RANDOM)
    if skill is None:
        text = "It is not known whether the bots do better than random play: too few games ended."
        yield Finding("bots-untested", Verdict.WARNING, text, asks=asks)
        return
    kind, verdict = "no-better-than-random", Verdict.WARNING
    if has_no_choice(inquiry):
        text = f"The bots can do no better than random play, having no choices: {skill.clause}."
    elif skill.is_real:
        kind, verdict = "better-than-random", Verdict.OK
        text = f"The bots do better than random play: {skill.clause}."
    elif skill.size is GainSize.WORSE:
        text = (
            f"The bots do worse than random play: {skill.clause}. They misread this game, so do "
            "not rely on what is said of them below."
        )
    elif the_seat_decides(inquiry):
        kind, verdict = "bots-untested", Verdict.NOTE
        text = f"The bots cannot be tested, as the seat decides the game: {skill.clause}."
    elif skill.size is GainSize.NONE:
        text = (
            f"The bots do little or no better than random play: {skill.clause}. Either choices "
            "hardly matter, or the bots miss how they do, and people may play quite differently."
        )
    else:
        kind = "bots-untested"
        text = f"It is still in doubt whether the bots do better than random play: {skill.clause}."
    yield Finding(kind, verdict, text, skill.figures, asks=asks)


def _stalls(inquiry: Inquiry) -> Iterator[Finding]:
    careful = inquiry.pooled(lambda trial: trial.is_careful)
    stalled, cut = (
        careful.share(careful.count(how), careful.games) for how in ("unfinished", "broken off")
    )
    games = f"{counted(careful.games, 'game')} between thinking bots"
    if stalled.value >= RARE:
        text = (
            f"The bots stall: {stalled} of {games} did not end. The other figures leave those "
            "games out."
        )
        yield Finding("stalls", Verdict.WARNING, text, [BalanceFigure("Unfinished", stalled)])
    if cut.value >= _MANY_BROKEN_OFF:
        text = (
            f"Games are too slow for this review: {cut} of {games} were broken off, so the "
            "figures lean towards short games. Allow more --seconds."
        )
        yield Finding("slow-games", Verdict.WARNING, text, [BalanceFigure("Broken off", cut)])


def _effort(inquiry: Inquiry) -> Iterator[Finding]:
    def is_known(found: Gain) -> bool:
        return found.is_surely_not_large or found.size is GainSize.LARGE

    gains, doubt = gains_from_effort(inquiry)
    bots = (inquiry.design.harder, inquiry.design.expert)
    asks = [trial for bot in bots for trial in to_settle(inquiry, bot, PERFECT, is_known)]
    if not gains:
        has_any = inquiry.design.harder or inquiry.design.expert
        why = "too few games finished" if has_any else "no bot has such a setting"
        yield not_measured(f"The gain from more effort is not measured: {why}.", asks=asks)
        return
    large = [each for each in gains if each.size is GainSize.LARGE]
    clauses = "; ".join(each.clause for each in large or gains)
    figures = [figure for each in large or gains for figure in each.figures]
    if large:
        text = (
            f"The bots still gain much from more effort: {clauses}. So these figures are those "
            "of casual play, and strong players may find otherwise."
        )
        yield Finding("gains-from-effort", Verdict.WARNING, text, figures)
        return
    is_settled = not doubt and all(each.is_surely_not_large for each in gains)
    if is_settled:
        text = f"The bots do not gain much from more effort: {clauses}."
    else:
        text = f"It is open whether the bots would gain much from more effort: {clauses}.{doubt}"
    yield Finding("effort", ok_if(is_settled), text, figures, asks=asks)


def _enough_games(inquiry: Inquiry) -> Finding:
    finished = inquiry.table(ADULT).finished
    games = f"{counted(finished, 'game')} of {counted(inquiry.design.focus, 'adult bot')}"
    if not finished:
        text = "Too few games: no game of adult bots finished."
        text += " Allow more --seconds." * (not inquiry.table(ADULT).count("unfinished"))
        return Finding("few-games", Verdict.WARNING, text, asks=[inquiry.design.main])
    margin = counted(max(round(100 * widest_margin(finished)), 1), "point")
    rest = f"rest on {games}, which give a win rate to {margin} either way."
    if finished >= ENOUGH_GAMES:
        return Finding("enough-games", Verdict.OK, f"The main figures {rest}")
    text = (
        f"Too few games: the main figures {rest} About {ceil(1.2 * ENOUGH_GAMES / finished)} "
        f"times the --seconds would give {ENOUGH_GAMES} games."
    )
    return Finding("few-games", Verdict.WARNING, text, asks=[inquiry.design.main])
