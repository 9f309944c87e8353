"""Test my box: the pictures that the owner has checked, and what they say about the box."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from basics.callbacks import Progress
from basics.errors import InputError
from basics.files import read_bytes
from basics.labels import LOOKALIKE, PARTS
from basics.languages import translate
from basics.messages import joined, message_of, msg, msg_n
from calibration.photos import MAX_PHOTO_BYTES, PHOTO_SUFFIXES
from companion.evaluation.labels import Scene
from companion.evaluation.plain import Grade, in_plain_words
from companion.evaluation.results import Results
from companion.flows.checking.bench import Bench, Checked, Seen, as_kept
from companion.flows.checking.pointing import Pointing
from companion.flows.checking.review import Review
from companion.flows.checking.taking import KNOWN_LOOKALIKE, TEACH_ANYWAY, ChooseCamera, ChooseFiles
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Card,
    Grid,
    Icon,
    IconButton,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    Text,
    Tile,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action, JobQueue
from companion.flows.core.session import Session
from companion.household import shelf

MOST_AT_ONCE = 40
"""Pictures. They wait in memory for their turn, at about a megabyte each."""

_LOOKS = {
    Grade.UNTESTED: ("search", "water", "white"),
    Grade.GOOD_SO_FAR: ("check", "reed", "white"),
    Grade.GOOD: ("trophy", "reed", "mint"),
    Grade.POOR: ("warning", "coral", "blush"),
}
"""Icon, its color, and the card's."""


@dataclass(frozen=True)
class OpenPicture(Command):
    file: str


@dataclass(frozen=True)
class TeachMistakes(Command):
    pass


@dataclass(frozen=True)
class ExportSet(Command):
    pass


def _read_files(paths: Sequence[Path], progress: Progress) -> tuple[list[bytes], list[str]]:
    """The pictures, and why any file is not one."""
    if len(paths) > MOST_AT_ONCE:
        raise InputError(msg("That is too many pictures at once. The limit is {most}.", most=MOST_AT_ONCE))
    pictures, problems = [], []
    for done, path in enumerate(paths):
        progress(done / len(paths))
        try:
            pictures.append(as_kept(read_bytes(path, MAX_PHOTO_BYTES), path.name))
        except InputError as error:
            problems.append(message_of(error))
    return pictures, problems


class BoxTest(Flow):
    def __init__(self, session: Session, path: Path) -> None:
        super().__init__(session)
        self._path = path
        self._bench: Bench | None = None
        self._checked: dict[str, Checked] = {}

    def on_show(self) -> None:
        if self._bench is None:
            self._open(self._path)

    def view(self) -> Page:
        title = msg("Test my box")
        if self._bench is None:
            return Page(title, Scroll((Notice(msg("Opening the box"), "bubbles"),)))
        checked = list(self._checked.values())
        mistakes = sum(len(each.teachable) for each in checked)
        teach = msg_n(
            "Teach it {n} token that it got wrong", "Teach it {n} tokens that it got wrong", mistakes
        )
        learned = msg_n(
            "{n} picture does not count, because the box has learned from it.",
            "{n} pictures do not count, because the box has learned from them.",
            sum(bool(each.results.learned_from) for each in checked),
        )
        how = msg("The app says what it sees in each picture, and you tell it whether that is right.")
        rows = blocks(
            _result(checked),
            Button(teach, TeachMistakes(), "book", "good") if mistakes else None,
            Notice(learned) if learned.values["n"] else None,
            Grid(tuple(map(self._tile, reversed(checked))), 140, 5, gap=8) if checked else Notice(how, "tap"),
        )
        export = IconButton(msg("Export"), ExportSet(), "export") if checked else None
        footer = (
            Button(msg("From a file"), ChooseFiles(), "folder"),
            Button(msg("Camera"), ChooseCamera(), "camera", "primary"),
        )
        return Page(title, Scroll(rows), actions=blocks(export), footer=footer)

    def _tile(self, checked: Checked) -> Block:
        results, command = checked.results, OpenPicture(checked.scene.path.name)
        if checked.thumbnail is None:
            return Tile(msg("Cannot be opened"), command, Icon("warning", 60, "coral"), "blush")
        picture = Image(self.picture(checked.thumbnail), height=90)
        if results.learned_from:
            return Tile(msg("No test"), command, picture, "sand")
        if wrong := len(results.mistakes) + len(results.lake_mistakes):
            return Tile(msg_n("{n} mistake", "{n} mistakes", wrong), command, picture, "blush")
        return Tile(msg("No mistake"), command, picture, "mint")

    def _open(self, path: Path) -> None:
        def work(progress: Progress) -> tuple[Bench, list[Checked]]:
            bench = Bench(path, progress)
            return bench, bench.check_all(progress)

        def show(bench: Bench, checked: list[Checked]) -> None:
            self._bench, self._checked = bench, {each.scene.path.name: each for each in checked}

        def fail(error: Exception) -> None:
            self.close()
            self.session.complain(error)

        prompts.wait_for(self.session, msg("Testing the box"), work, lambda found: show(*found), fail)

    def _go_through(self, bench: Bench, pictures: Sequence[bytes], index: int = 0) -> None:
        def back() -> None:
            if index:
                self._go_through(bench, pictures, index - 1)
            elif len(pictures) > 1:
                words = msg("The pictures that you have not checked are not kept.")
                again = partial(self._go_through, bench, pictures)
                prompts.confirm(
                    self.session, msg("Go on checking?"), words, msg("Go on"), again, no=msg("Stop")
                )

        if index < len(pictures):
            go_on = partial(self._go_through, bench, pictures, index + 1)
            review = partial(self._review, bench, go_on=go_on, back=back)
            prompts.wait_for(
                self.session, msg("Looking at the photo"), lambda _: bench.see(pictures[index]), review
            )

    def _review(self, bench: Bench, seen: Seen, go_on: Action = tuple, back: Action = tuple) -> None:
        def kept(checked: Checked) -> None:
            self._checked[seen.path.name] = checked
            go_on()

        def decide(scene: Scene | None) -> None:
            if scene:
                prompts.wait_for(
                    self.session, msg("Saving"), lambda _: bench.keep(seen, scene), kept, queue=JobQueue.DISK
                )
                return
            if seen.scene:
                self._remove(bench, seen.path)
            go_on()

        before = self._checked.get(seen.path.name)
        self.session.push(
            Review(self.session, bench.box, seen, decide, back, before.results if before else None)
        )

    def _remove(self, bench: Bench, picture: Path) -> None:
        self.run(partial(bench.kept.remove, picture), lambda _: self._checked.pop(picture.name, None))

    def _take_files(self, bench: Bench, paths: list[Path]) -> None:
        def begin(pictures: list[bytes], problems: list[str]) -> None:
            go_on = partial(self._go_through, bench, pictures)
            if problems:
                prompts.tell(
                    self.session, msg("Not used"), joined(problems, "\n"), icon="warning", then=go_on
                )
            else:
                go_on()

        read = partial(_read_files, paths)
        prompts.wait_for(
            self.session, msg("Looking at the photos"), read, lambda found: begin(*found), cancellable=True
        )

    def _take_photo(self, bench: Bench, data: bytes) -> None:
        def see(_progress: object) -> Seen:
            return bench.see(as_kept(data, msg("The camera's photo")))

        prompts.wait_for(self.session, msg("Looking at the photo"), see, partial(self._review, bench))

    @handles
    def _choose_files(self, _command: ChooseFiles) -> None:
        if bench := self._bench:
            self.session.pick_files(msg("Choose photos"), PHOTO_SUFFIXES, partial(self._take_files, bench))

    @handles
    def _choose_camera(self, _command: ChooseCamera) -> None:
        if bench := self._bench:
            pointing = Pointing(self.session, partial(self._take_photo, bench))
            self.session.choose_camera(partial(self.session.push, pointing))

    @handles
    def _open_picture(self, command: OpenPicture) -> None:
        if not ((bench := self._bench) and (checked := self._checked.get(command.file))):
            return
        if problems := checked.results.unreadable:
            remove = partial(self._remove, bench, checked.scene.path)
            prompts.confirm(
                self.session, msg("It cannot be opened"), problems[0], msg("Remove"), remove, danger=True
            )
        else:
            review = partial(self._review, bench)
            prompts.wait_for(
                self.session, msg("Looking at the photo"), lambda _: bench.open(checked.scene), review
            )

    @handles
    def _teach(self, _command: TeachMistakes) -> None:
        checked = list(self._checked.values())
        if not ((bench := self._bench) and any(each.teachable for each in checked)):
            return

        def teach() -> None:
            prompts.wait_for(
                self.session, msg("Saving"), lambda _: bench.teach(checked), self._open, queue=JobQueue.DISK
            )

        words = msg(
            "Those pictures are then no test, so take new ones. You can unteach a token on the box's page."
        )
        lookalike = any(
            it.seen == LOOKALIKE and it.real in PARTS for each in checked for it in each.teachable
        )
        title, yes = msg("Teach the box its mistakes?"), TEACH_ANYWAY if lookalike else msg("Teach")
        text = joined([KNOWN_LOOKALIKE, words]) if lookalike else words
        prompts.confirm(self.session, title, text, yes, teach, danger=lookalike)

    @handles
    def _export(self, _command: ExportSet) -> None:
        if bench := self._bench:
            name = shelf.file_name(translate(bench.name, self.session.language), " test.zip")
            self.session.host.save_file(msg("Export the test pictures"), name, bench.kept.export)


def _result(checked: Sequence[Checked]) -> Block:
    results = Results()
    for each in checked:
        if not each.results.learned_from:
            results.add(each.results)
    plain = in_plain_words(results)
    icon, color, card = _LOOKS[plain.grade]
    cure = Text(msg("More light, less glare and a camera straight above the box all help."), "small")
    return Card(
        blocks(
            Row((Icon(icon, 40, color), Text(plain.verdict, "strong"))),
            *map(Text, plain.facts),
            cure if plain.grade is Grade.POOR else None,
        ),
        card,
        gap=4,
    )
