"""A game of Finding Nessie in progress, with its box, its referee and its pictures. It has no screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import PurePath

from basics.messages import msg
from companion.cameras.source import Frame, FrameSource
from companion.corrections import NessieGame, add_foul, fouls_to_add
from companion.flows.core.host import Action
from companion.flows.core.saving import Saver
from companion.flows.core.session import VIDEO, Session
from companion.flows.play.boxes import OpenBox
from companion.flows.play.dive_photos import DivePhoto, decoded, dive_photos
from companion.flows.play.evidence import callings, keeping_evidence
from companion.flows.play.notes import Notes
from companion.flows.play.numbering import PARTS_PHOTO, parts_sheet
from companion.flows.play.photographer import Photographer
from companion.flows.play.referee import Referee, cast_of
from companion.flows.play.undoing import change_words
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Answer, Ask, Doubt, FoulKind
from companion.games.finding_nessie.setup import Setup
from companion.games.finding_nessie.state import Foul, State
from companion.household.box_pictures import BoxPictures, own_pictures
from companion.records.events import Bookmark
from companion.tracking.status import DEFAULT_HALTING, Detector, Status
from companion.tracking.tracker import Tracker
from vision.arrays import Picture
from vision.observation import Observation


def video_name(address: str) -> str | None:
    """None for the address of a live camera."""
    return PurePath(address.removeprefix(VIDEO)).name if address.startswith(VIDEO) else None


@lru_cache(maxsize=2)
def _named(pictures: BoxPictures, names: tuple[str, ...]) -> BoxPictures:
    """The same object each time, so that its pictures keep their keys."""
    return pictures if names == pictures.names else replace(pictures, names=names)


class Match:
    """Its flow's `FrameReader`. Without a box there is no referee, and the game is played by taps."""

    def __init__(self, session: Session, game: NessieGame, saver: Saver, box: OpenBox | None) -> None:
        """Use `begin` or `resume`."""
        self.session, self.game, self.saver, self.box = session, game, saver, box
        self.notes, self.photographer = Notes(game), Photographer(game)
        self.paused = False
        self.turn_times_s: dict[int, float] = {}
        """Where in a video each turn was first seen."""
        self.after_look: Action = lambda: None
        self._referee: Referee | None = None
        self._camera: FrameSource | None = None
        self._bookmarks = [event.bookmark for event in game.record.events if event.bookmark]
        game.listen(lambda _change: self._follow_cast())
        self.follow_camera()

    @classmethod
    def begin(cls, session: Session, setup: Setup, box: OpenBox | None, keeps: bool = True) -> "Match":
        saver = Saver(session, keeps)
        game = Game.start(RULES, setup, saver, session.host.now_s, getattr(session.camera, "recorded", None))
        if keeps and box and (sheet := parts_sheet(box.box)):
            game.attach(PARTS_PHOTO, sheet)
        return cls(session, game, saver, box)

    @classmethod
    def resume(cls, session: Session, saver: Saver, box: OpenBox | None) -> "Match":
        return cls(session, Game(RULES, saver.record, saver, session.host.now_s), saver, box)

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def pictures(self) -> BoxPictures:
        return _named(self.box.pictures if self.box else own_pictures(), self.state.setup.part_names)

    @property
    def tracker(self) -> Tracker | None:
        """While a camera is refereeing."""
        camera = self._camera
        working = camera is not None and not camera.finished and not self.paused
        return self._referee.tracker if self._referee and working else None

    @property
    def status(self) -> Status | None:
        """None in a game by taps."""
        camera, referee = self._camera, self._referee
        if camera is None or referee is None:
            return None
        if camera.problem or camera.finished:
            ended = "" if referee.live else msg("The video has ended.")
            return Status(Detector.NO_CAMERA, camera.problem or ended)
        return Status(Detector.PAUSED) if self.paused else referee.status

    @property
    def bookmark(self) -> Bookmark | None:
        """Of the video that was refereed last."""
        return self._bookmarks[-1] if self._bookmarks else None

    def position_in(self, video: str) -> float:
        return next((mark.at_s for mark in reversed(self._bookmarks) if mark.video == video), 0.0)

    def follow_camera(self) -> None:
        """Each camera has its own clock, so it gets a referee of its own."""
        if self.session.camera is not self._camera:
            if self.saver.bookmark:
                self._bookmarks.append(self.saver.bookmark)
            self._camera, self.saver.bookmark = self.session.camera, None
            self._appoint_referee()
        elif self._referee and not self._referee.live and self._camera and self._camera.finished:
            with keeping_evidence(self.game, self.saver, self._referee.evidence):
                self._referee.finish()

    def use_box(self, box: OpenBox) -> None:
        self.box = box
        self._appoint_referee()

    def wants(self, time_s: float) -> bool:
        referee = self._referee
        return referee is not None and referee.wants(time_s)

    def look(self, frame: Frame) -> Action:
        if (referee := self._referee) is None:
            return self.after_look
        seen = referee.look(frame)
        self.notes.recent.add(frame, not isinstance(seen, Observation) or seen.fresh)
        return partial(self._conclude, referee, frame, seen)

    def overrule(self) -> None:
        """Lets the move of the alert stand."""
        if self._referee and (tracker := self.tracker):
            with keeping_evidence(self.game, self.saver, self._referee.evidence):
                tracker.overrule()

    def answer(self, number: int, labels: Sequence[str]) -> None:
        """The answer about a doubtful token is noted as a correction, wherever it was given.

        One about the waters is the foul's kind, or nothing.
        """
        question = next((each for each in self.state.questions if each.number == number), None)
        about_waters = question is not None and question.doubt is Doubt.WATERS
        self.game.play(Answer(number, () if about_waters else tuple(labels)))
        uncleared = FoulKind.WATERS_NOT_CLEARED
        if (
            question
            and about_waters
            and uncleared in labels
            and uncleared in fouls_to_add(self.state, question.turn)
        ):
            add_foul(self.game, question.turn, uncleared, joined=True)
        if question and question.candidates:
            self.notes.correct(question.turn, None, next(iter(labels), None), self.question_face(number))

    def undo(self) -> str | None:
        """Returns a sentence on what it took back, or None if there was nothing."""
        before = self.game.steps
        return (
            msg("Taken back: {sentence}", sentence=change_words(self.game.steps, before))
            if self.game.undo()
            else None
        )

    def redo(self) -> str | None:
        before = self.game.steps
        return (
            msg("Put back: {sentence}", sentence=change_words(before, self.game.steps))
            if self.game.redo()
            else None
        )

    def token_picture(self, question: int) -> bytes | None:
        """A JPEG of the token that a question is about."""
        event = self._asking(question)
        return None if event is None else self.saver.pictures.get(event)

    def question_face(self, question: int) -> Picture | None:
        event = self._asking(question)
        return None if event is None else self.face_of(event)

    def face_of(self, event: int) -> Picture | None:
        return decoded(self.saver.pictures.get(event))

    def dive_photo(self, turn: int, subject: str = "opening") -> DivePhoto | None:
        """It shows an area, so it is only for the latest dive and for a game that is over."""
        filed = dive_photos(self.game.record, self.game.steps, self.saver.pictures, subject).get(turn)
        return (self.photographer.unfiled(turn) if subject == "opening" else None) or filed

    def evidence_of(self, foul: Foul) -> Picture | None:
        """It shows an area, so it is only for the moment of the foul and for a game that is over."""
        steps = self.game.steps
        for step, called in callings(steps):
            player = self.state.setup.color_of(called.player, step.state.setup)
            if foul.is_same(replace(called, player=player)):
                return self.face_of(step.event)
        return None

    def _asking(self, question: int) -> int | None:
        asks = (
            step for step in self.game.steps if isinstance(step.move, Ask) and step.move.question == question
        )
        return next((step.event for step in asks), None)

    def _follow_cast(self) -> None:
        if self._referee and self._referee.cast != cast_of(self.game):
            self._appoint_referee()

    def _appoint_referee(self) -> None:
        video, mark = video_name(self.session.camera_address), self.bookmark
        live, unbroken = video is None, mark is not None and mark.video == video
        self._referee = Referee(self.game, self.box, live, unbroken) if self.box and self._camera else None
        self.box = self._referee.box if self._referee else self.box

    def _conclude(self, referee: Referee, frame: Frame, seen: Observation | Exception) -> None:
        if referee is not self._referee:
            return
        if video := video_name(self.session.camera_address):
            self.saver.bookmark = Bookmark(video, round(frame.time_s, 2))
        halting = frozenset(FoulKind) if self.session.settings.every_foul_halts else DEFAULT_HALTING
        with keeping_evidence(self.game, self.saver, referee.evidence):
            referee.conclude(frame, seen, halting)
        self.box = referee.box
        if video:
            self.turn_times_s.setdefault(len(self.state.turns), frame.time_s)
        if isinstance(seen, Observation):
            self.notes.see(seen)
            if self.box:
                self.photographer.see(frame, seen, self.box.lake)
        self.after_look()
