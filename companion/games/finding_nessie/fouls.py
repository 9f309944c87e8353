"""Which rules a move would break, and how to say so kindly."""

from basics.messages import msg
from companion.games.finding_nessie.moves import Dive, FoulKind, Jump, Place
from companion.games.finding_nessie.state import Foul, State

_MESSAGES = {
    FoulKind.OCCUPIED_AREA: msg("{name}, another diver is already there. Choose a free area."),
    FoulKind.WATERS_NOT_CLEARED: msg("{name}, a token was still showing. Push them all out of sight."),
    FoulKind.OUT_OF_TURN: msg("Not yet, {name}! It is {due}'s turn."),
    FoulKind.DIVE_AFTER_JUMP: msg("{name}, that area is a jump away. You can dive there on your next turn."),
    FoulKind.START_OFF_EDGE: msg("{name}, divers start at the edge of the lake."),
}


def fouls_of(state: State, move: Place | Dive | Jump) -> list[FoulKind]:
    """Gravest first. The move's player and area must be in the game."""
    if move.area is None:
        return []
    staying = move.area == state.divers.get(move.player)
    occupied = bool(state.others_on(move.area, move.player)) and not staying
    if isinstance(move, Place):
        broken = {
            FoulKind.OCCUPIED_AREA: occupied,
            FoulKind.START_OFF_EDGE: not state.setup.areas[move.area].edge,
        }
    else:
        broken = {
            FoulKind.OUT_OF_TURN: not _may_play(state, move.player),
            FoulKind.OCCUPIED_AREA: occupied,
            FoulKind.DIVE_AFTER_JUMP: isinstance(move, Dive)
            and not state.within_reach(move.player, move.area),
        }
    return [kind for kind, is_broken in broken.items() if is_broken]


def _may_play(state: State, player: str) -> bool:
    """After a turn that stood out of order, a player who was passed over may still take theirs."""
    if player == state.player or state.may_go_again(player):
        return True
    last = state.turns[-1].player if state.turns else player
    jumped_the_queue = Foul(FoulKind.OUT_OF_TURN, last, len(state.turns), overruled=True)
    return player != last and not state.due and jumped_the_queue in (*state.fouls, *state.withdrawn)


def foul_message(state: State, kind: FoulKind, player: str) -> str:
    return _MESSAGES[kind].fill(name=state.setup.name(player), due=state.setup.name(state.player))
