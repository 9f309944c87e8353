"""What the pages that tell a game have in common: getting its story."""

from functools import partial

from companion.flows.core.flow import Flow
from companion.flows.core.host import JobQueue
from companion.flows.core.session import Session
from companion.flows.play.boxes import OpenBox, box_for
from companion.flows.play.match import Match
from companion.flows.story.story import Story, stored_story


class Telling(Flow):
    """For the library's game with that id, or for the match that is on the table."""

    def __init__(self, session: Session, game_id: str = "", match: Match | None = None) -> None:
        super().__init__(session)
        self.story: Story | None = None
        if match:
            self.run(
                partial(Story, match.game.record, dict(match.saver.pictures), box=match.box), self._take_whole
            )
        else:
            self.run(partial(stored_story, game_id), self._take, self._give_up)

    def on_story(self, story: Story) -> None:
        """It has come, though perhaps not yet with its box."""

    def on_box(self, story: Story) -> None:
        """It has its box now, if there is one. Opening that can take a while."""

    def _take_whole(self, story: Story) -> None:
        self.story = story
        self.on_story(story)
        self.on_box(story)

    def _take(self, story: Story) -> None:
        def take_box(box: OpenBox | None) -> None:
            story.box = box
            self.on_box(story)

        if story.final is None:
            self._take_whole(story)
            return
        self.story = story
        self.on_story(story)
        self.run(partial(box_for, story.game.record), take_box, queue=JobQueue.LONG)

    def _give_up(self, error: Exception) -> None:
        self.close()
        self.session.complain(error)
