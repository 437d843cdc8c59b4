"""How much better one bot does than another: in a duel, or at a table of its own."""

from dataclasses import dataclass
from enum import Enum, auto

from facedown.lab.balance.findings import Figure
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.standings import ranked_by
from facedown.lab.balance.trials import EXPERT, PERFECT, RANDOM, Style, Trial
from facedown.lab.estimates import FEWEST_GAMES, Estimate, counted, percent, with_odds

# In a duel, as odds. Between two sides: 52.5%, 60% and 70%.
_SLIGHT_ODDS, _CLEAR_ODDS, _LARGE_ODDS = 1.1, 1.5, 7 / 3
# At separate tables, in win rate or as a part of the weaker bot's figure.
_SLIGHT_GAP, _CLEAR_GAP, _LARGE_GAP = 0.03, 0.1, 0.15


class Size(Enum):
    """What the games establish about a gain."""

    WORSE = auto()
    NONE = auto()
    UNSURE = auto()
    SOME = auto()
    LARGE = auto()


@dataclass(frozen=True)
class Gain:
    """A comparison, with a clause that gives its figures."""

    size: Size
    clause: str
    figures: list[Figure]
    seems_slight: bool
    """Whether the figure itself, whatever its interval, shows little gain."""
    is_surely_not_large: bool

    @property
    def games(self) -> int:
        """Those of the bot that had fewer."""
        return min(figure.estimate.games for figure in self.figures)

    @property
    def is_real(self) -> bool:
        """Whether the better bot is shown to do better."""
        return self.size in (Size.SOME, Size.LARGE)


def gain(inquiry: Inquiry, better: str | None, weaker: str) -> Gain | None:
    """None where there is no such bot, or too few games have finished."""
    if better is None:
        return None
    if inquiry.style is Style.RIVALS:
        return _duel(inquiry, better, weaker)
    return _side_by_side(inquiry, better, weaker) if inquiry.style else None


def _named(bot: str, noun: str = "") -> str:
    name, _, effort = bot.partition(":effort=")
    return f"{name}{noun}" + f" at effort {effort}" * bool(effort)


def _duel(inquiry: Inquiry, better: str, weaker: str) -> Gain | None:
    share = Estimate.rate(inquiry.of(Trial(inquiry.design.focus, better, weaker)).mean("own share"))
    if not share.games:
        return None
    fair = 1 / inquiry.sides()
    if share.stands_out(fair, _LARGE_ODDS, 1.2):
        size = Size.LARGE
    elif share.stands_out(fair, _SLIGHT_ODDS, 1):
        size = Size.SOME
    elif share.stands_out(fair, 1 / _CLEAR_ODDS, 1):
        size = Size.WORSE
    elif share.high < with_odds(fair, _CLEAR_ODDS):
        size = Size.NONE
    else:
        size = Size.UNSURE
    who = f"{'an' if better.startswith(EXPERT) else 'a'} {_named(better, ' bot')}"
    clause = f"{who} wins {share} of {counted(share.games, 'game')} against {weaker} bots"
    clause += f", where {percent(fair)} would be even" * (inquiry.sides() > 2)
    figure = Figure(f"{_named(better)} against {_named(weaker)}", share, fair)
    seems_slight = share.value < with_odds(fair, _CLEAR_ODDS)
    return Gain(size, clause, [figure], seems_slight, share.high < with_odds(fair, _LARGE_ODDS))


def _side_by_side(inquiry: Inquiry, better: str, weaker: str) -> Gain | None:
    key, sign, verb, unit = _yardstick(inquiry)
    means = [inquiry.table(bot).mean(key) for bot in (better, weaker)]
    own, other = (Estimate.rate(m) if key == "won" else Estimate.average(m) for m in means)
    if not (own and own.games and other and other.games):
        return None
    gap = own - other if sign > 0 else other - own
    scale = 1 if key == "won" else max(abs(other.value), means[1].deviation, 1e-9)
    is_sure = key == "won" or gap.games >= FEWEST_GAMES or gap.low > _CLEAR_GAP * scale
    least = gap.value - 1.5 * (gap.value - gap.low)  # three standard errors off
    if is_sure and gap.value >= _LARGE_GAP * scale and least > 0:
        size = Size.LARGE
    elif is_sure and least > 0 and (gap.value >= _SLIGHT_GAP * scale or _halves(own, other)):
        size = Size.SOME
    elif is_sure and gap.high < -_SLIGHT_GAP * scale:
        size = Size.WORSE
    elif is_sure and gap.high < _CLEAR_GAP * scale and not _halves(own, other):
        size = Size.NONE
    else:
        size = Size.UNSURE
    who, whom = (_named(bot, " bots") for bot in (better, weaker))
    games = f"{'of' if own.is_rate else 'in'} {counted(own.games, 'game')}"
    clause = f"{who} {verb} {own}{unit} {games}, and {whom} {other}"
    figures = [Figure(_named(better), own), Figure(_named(weaker), other)]
    seems_slight = gap.value < _CLEAR_GAP * scale
    return Gain(size, clause, figures, seems_slight, is_sure and gap.high < _LARGE_GAP * scale)


def _halves(own: Estimate, other: Estimate) -> bool:
    """Near 0% or 100%, a few points can be twice the wins or half the losses."""
    if not own.is_rate or own.value <= other.value:
        return False
    return own.value >= 2 * other.value or 2 * (1 - own.value) <= 1 - other.value


def _yardstick(inquiry: Inquiry) -> tuple[str, int, str, str]:
    """Wins. In a game that cannot be lost, the score if it varies, and else the turns."""
    tables = inquiry.pooled(
        lambda t: t.players == inquiry.design.focus and t.bot in (RANDOM, PERFECT)
    )
    if tables.mean("won").mean != 1:
        return "won", 1, "win", ""
    if (ranked := ranked_by(inquiry.rules)) and tables.mean("score").deviation:
        return "score", ranked[1], "score", ""
    return "turns", -1, "take", " turns"
