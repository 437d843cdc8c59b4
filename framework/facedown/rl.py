"""Reinforcement learning: `env(ruleset)` is a PettingZoo AEC environment."""

from facedown.engine.arguments import wrong
from facedown.engine.game import state_of, zone_view
from facedown.loading.ruleset import Ruleset
from facedown.presenting.framing import framed
from facedown.presenting.looks import Looks
from facedown.presenting.narration import Narrator
from facedown.presenting.playback import whole_deeds
from facedown.terminal.map_signs import MapSigns
from facedown.terminal.plain_table import draw_table

try:
    from gymnasium import logger

    from facedown.lab.environment import Environment
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"facedown.rl needs Facedown's 'rl' extra ({error}).") from error

__all__ = ["env"]

_WIDTH = 100


# Rendering is added here because the lab may not import from the terminal.
class env(Environment):
    """Agents are `player_0` and so on. It renders as text what a spectator sees."""

    metadata = {
        "name": "facedown_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        ruleset: Ruleset,
        players: int | None = None,
        teams: int | None = None,
        *,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(ruleset, players, teams)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise wrong("'render_mode'", "'ansi', 'human' or None", render_mode)
        self.render_mode = render_mode

    def render(self) -> str | None:
        """The last move and the table: returned in `ansi` mode, and printed in `human` mode."""
        if self.render_mode is None:
            logger.warn("Nothing is rendered, as `env` was given no `render_mode`.")
            return None
        self._require_reset()
        text = self._frame()
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _after_move(self) -> None:
        super()._after_move()
        if self.render_mode == "human":
            self.render()

    def _frame(self) -> str:
        """A miss is face down again by the end of its move, so only the events can show it."""
        view, narrator = zone_view(self._game, None), Narrator(self.possible_agents)
        as_moved = {**view, "seat": self._mover}  # in a team, the narrator names the seat to move
        story = (
            narrator.tell(view if event["kind"] == "turn_began" else as_moved, event)
            for event in whole_deeds(self._public_news)
        )
        if view["result"]:
            state = f"{narrator.verdict(view)} {view['result']['reason']}"
        else:
            state = f"{narrator.names[view['seat']]}: {view['prompt']}."
        signs = MapSigns(Looks(state_of(self._game).rules.kit))
        table = draw_table(framed(view), narrator, _WIDTH, signs)
        return "\n".join([*filter(None, story), *table, state])
