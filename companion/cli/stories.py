"""A game's story for `nessie games export`: the same page or picture that the app sends."""

from basics.languages import system_language
from basics.messages import msg
from calibration.photos import encode_png
from companion.cli.terminal import progress_bar
from companion.flows.play.boxes import box_for
from companion.flows.story.page import story_page
from companion.flows.story.poster import draw_poster
from companion.flows.story.story import Story
from companion.library.library import Library
from companion.library.listing import Listing


def story_file(library: Library, game: Listing, as_picture: bool) -> bytes:
    story, language = Story(library.record(game.id), library.pictures(game.id), game), system_language()
    if story.final:
        with progress_bar(msg("Opening the box")) as progress:
            story.box = box_for(story.game.record, progress)
    return encode_png(draw_poster(story, language)) if as_picture else story_page(story, language).encode()
