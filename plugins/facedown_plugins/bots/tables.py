"""What tells one table from another, for a bot that asks whether anything has changed."""

from collections.abc import Hashable

from facedown.plugin import EVERYONE, Node, State, bits, fingerprint


def pieces_of(state: State) -> tuple[object, ...]:
    """All but the tiles and the tokens."""
    return state.markers, state.marks, state.tracks, state.side_tracks, state.order


def table_of(node: Node, side: int) -> str:
    """The tiles that a side knows, open or not, with the pieces and the tokens."""
    state = node.state
    tokens = [*map(sorted, state.active)]
    return fingerprint((node.known(side, -1), pieces_of(state), state.rounds_done, tokens))


def look_of(node: Node, side: int) -> Hashable:
    """All that lies before a side's eyes."""
    state = node.state
    in_view = bits(state.occupied & (state.showing | state.layout.private_to[side]))
    return (
        state.occupied,
        state.showing,
        *[node.faces[cell] for cell in in_view],
        *state.markers.values(),
        *[value for tracks in (state.tracks, *state.side_tracks) for value in tracks.values()],
        *sorted(mark for mark in state.marks if mark.audience in (EVERYONE, side)),
        state.order.dropped,
    )
