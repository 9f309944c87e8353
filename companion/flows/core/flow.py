"""One page or dialog, with no screen."""

from companion.flows.core.base import BaseFlow, handles
from companion.flows.core.session import Session

__all__ = ["Flow", "handles"]


class Flow(BaseFlow):
    """It may use all of the session. Only those that the session itself opens build on `BaseFlow`."""

    session: Session

    def __init__(self, session: Session) -> None:
        super().__init__(session)
