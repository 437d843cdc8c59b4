"""How much do memory and skill matter, against luck?"""

from collections.abc import Iterator

from facedown.lab.balance.findings import Finding, Verdict, not_measured
from facedown.lab.balance.gains import Gain, GainSize, gain, gains_from_effort, to_settle
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.trial_design import ADULT, CHILD, PERFECT, RANDOM, Style, Trial
from facedown.lab.estimates import Estimate

_SELDOM = 0.05
_DECIDING_ODDS = 4


def answer(inquiry: Inquiry) -> Iterator[Finding]:
    """Skill against none, a good memory against a poor one, and more thought against less."""
    memory, (gains, doubt) = gain(inquiry, PERFECT, CHILD), gains_from_effort(inquiry)
    thought = min(gains, key=lambda each: not each.is_real, default=None)
    if thought and thought.is_real:
        doubt = ""
    yield _skill(inquiry, any(each and each.is_real for each in (memory, thought)))
    yield _step("memory", "Memory", memory, to_settle(inquiry, PERFECT, CHILD))
    asks: list[Trial] = []
    # A curbed expert cannot rule a gain out, however many games it gets.
    if not (inquiry.design.is_expert_curbed or (thought and thought.is_real)):
        for bot in (inquiry.design.expert, inquiry.design.harder):
            asks += to_settle(inquiry, bot, PERFECT)
    yield _step("thought", "Thinking further ahead", thought, asks, doubt)


def has_no_choice(inquiry: Inquiry) -> bool:
    """Whether nobody ever had two moves to choose from, in games enough to tell."""
    every = inquiry.pooled()
    return not every.count("had a choice") and Estimate.share(0, every.finished).is_below(_SELDOM)


def is_misread(inquiry: Inquiry) -> bool:
    """Whether the bots do worse than random play."""
    skill = gain(inquiry, PERFECT, RANDOM)
    return skill is not None and skill.size is GainSize.WORSE


def verdict_on_habits(inquiry: Inquiry) -> Verdict:
    """What bots always or never do says nothing of a game that they misread."""
    return Verdict.UNSURE if is_misread(inquiry) else Verdict.FLAW


def _is_hardly_won(inquiry: Inquiry) -> bool:
    """Then no bot can show what it is worth."""
    best = inquiry.table(PERFECT).mean("won").mean
    if inquiry.style is Style.TOGETHER and best is not None:
        return best < _SELDOM
    return inquiry.pooled().mean("won").mean == 0


def _skill(inquiry: Inquiry, others_gain: bool) -> Finding:
    skill, asks = gain(inquiry, PERFECT, RANDOM), to_settle(inquiry, PERFECT, RANDOM)
    if skill is None or _is_hardly_won(inquiry):
        return not_measured("Skill is not measured: too few games were won.", "skill", asks)
    kind, verdict = "skill", Verdict.OK
    if not skill.is_real and the_seat_decides(inquiry):
        verdict, claim = Verdict.NOTE, "Skill cannot show, as the seat decides the game"
    elif has_no_choice(inquiry):
        kind, verdict, claim = "luck", Verdict.FLAW, "It is pure luck, as nobody ever has a choice"
    elif skill.is_real:
        claim = _weight_of_skill(inquiry, skill)
    elif skill.size is GainSize.NONE and not others_gain:
        kind, verdict = "luck", Verdict.FLAW
        claim = "It looks like pure luck, as playing well makes next to no difference"
    elif skill.size is GainSize.WORSE:
        verdict, claim = Verdict.UNSURE, "The bots play it too badly to tell"
    else:
        verdict, claim = Verdict.UNSURE, "The weight of skill is not settled"
    return Finding(kind, verdict, f"{claim}: {skill.clause}.", skill.figures, "skill", asks)


def the_seat_decides(inquiry: Inquiry) -> bool:
    """Whether one side wins nearly always, so that no bot can show what it is worth."""
    shares = (inquiry.table(ADULT).mean("side", side) for side in range(inquiry.sides()))
    return inquiry.style is Style.RIVALS and any(
        Estimate.rate(share).is_favoured(0.5, _DECIDING_ODDS) for share in shares
    )


def _weight_of_skill(inquiry: Inquiry, skill: Gain) -> str:
    if inquiry.style is Style.TOGETHER:
        return "Skill matters a great deal" if skill.size is GainSize.LARGE else "Skill matters"
    fair, share = 1 / inquiry.sides(), skill.figures[0].estimate
    if (share.low - fair) / (1 - fair) >= 0.7:
        return "Luck hardly ever makes up for a lack of skill"
    if (share.high - fair) / (1 - fair) <= 0.3:
        return "Luck matters more than skill"
    return "Skill matters a great deal" if skill.size is GainSize.LARGE else "Skill matters"


def _step(
    kind: str, subject: str, found: Gain | None, asks: list[Trial], doubt: str = ""
) -> Finding:
    if found is None:
        return not_measured(f"{subject} is not measured: too few games finished.", kind, asks)
    verdict, claim = {
        GainSize.LARGE: (Verdict.OK, "matters a great deal"),
        GainSize.SOME: (Verdict.OK, "matters"),
        GainSize.NONE: (Verdict.NOTE, "matters little, if at all"),
        GainSize.WORSE: (Verdict.NOTE, "does not help these bots"),
        GainSize.UNSURE: (Verdict.UNSURE, "may or may not matter"),
    }[GainSize.UNSURE if doubt else found.size]
    text = f"{subject} {claim}: {found.clause}.{doubt}"
    return Finding(kind, verdict, text, found.figures, kind, asks)
