"""A saved game of either kind: going on with it, and showing a position of it."""

from functools import partial
from typing import Any

from companion.flows.core.blocks import Block, Page, Scroll
from companion.flows.core.flow import Flow
from companion.flows.core.saving import Saver
from companion.flows.core.session import Session
from companion.flows.small_games.play import SmallGame
from companion.flows.true_identity.loch import loch
from companion.flows.true_identity.play import TrueIdentity
from companion.flows.yakatabune import river
from companion.flows.yakatabune.play import Yakatabune
from companion.game import Game
from companion.games.true_identity.state import State as IdentityState
from companion.games.yakatabune.state import State as YakatabuneState

_PAGES: dict[str, type[SmallGame[Any, Any]]] = {page.rules.key: page for page in (TrueIdentity, Yakatabune)}


def board(state: IdentityState | YakatabuneState) -> Block:
    """It takes the spare height."""
    if isinstance(state, IdentityState):
        return loch(state.mystery if state.mysteries else None)
    return river.board(state)


class Resume(Flow):
    """Shows while the game is fetched, then makes way for it."""

    def __init__(self, session: Session, game_id: str) -> None:
        super().__init__(session)
        self.run(partial(Saver.reopen, session, game_id), self._play, self._give_up)

    def view(self) -> Page:
        return Page("", Scroll(()))

    def _play(self, saver: Saver) -> None:
        session, page = self.session, _PAGES[saver.record.header.game]
        self.close()
        session.push(page(session, Game(page.rules, saver.record, saver, session.host.now_s)))

    def _give_up(self, error: Exception) -> None:
        self.close()
        self.session.complain(error)
