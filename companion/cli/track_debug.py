"""`nessie track --debug`: a folder for each turn, with the frames that mattered and why it was decided so."""

from companion.cameras.source import Frame
from companion.cli.debug import DebugFolder
from companion.tracking.explanation import Explanation
from companion.tracking.video import VideoReferee
from vision.observation import AreaState, Observation, Waters


class TurnFolders:
    def __init__(self, folder: DebugFolder, referee: VideoReferee) -> None:
        self._folder, self._referee = folder, referee
        self._explanation = Explanation(referee.tracker.recorder.beam)
        self._events = 0
        self._reading: object = None
        referee.listeners.append(self._see)

    def finish(self) -> None:
        for turn, lines in self._explanation.by_turn().items():
            self._folder.note(f"turn-{turn:02}/why", lines)

    def _see(self, frame: Frame, observation: Observation) -> None:
        """Saves a frame that changed the game, or in which an opening was read differently from before."""
        game = self._referee.game
        events, self._events = game.record.events[self._events :], len(game.record.events)
        waters = [
            (area.id, area.waters)
            for area in observation.areas
            if area.state is AreaState.OPEN and area.waters is not Waters.NOT_SEEN
        ]
        tokens = sorted((token.label, token.fully_visible) for token in observation.tokens)
        new_reading = bool(waters or tokens) and (waters, tokens) != self._reading
        self._reading = (waters, tokens) if new_reading else self._reading
        if events or new_reading:
            name = f"turn-{len(game.state.turns):02}/{self._referee.time_s:07.2f}s"
            self._folder.save(name, frame.picture, observation, [event.to_line() for event in events])
