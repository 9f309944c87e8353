"""Proposes a label for every design on one page, for the owner to correct and confirm."""

from dataclasses import dataclass
from functools import partial

from basics.callbacks import Progress
from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from basics.messages import joined, msg, msg_n
from calibration.box_file import tile_picture
from calibration.designs import Face
from calibration.names import GAME_LABELS, LAKE_PHOTOS
from calibration.proposals import Proposal, propose_labels
from companion.flows.checking.label_picker import Choice, LabelPicker
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Button,
    Grid,
    Icon,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    TapCard,
    Text,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.core.pictures import art
from companion.flows.play.tokens import token_name
from companion.flows.wizard.draft import Draft
from companion.flows.wizard.labelling import Labelling, expected_faces
from companion.flows.wizard.splitting import Splitting
from companion.flows.wizard.steps import Check, Next, StepFlow, Wizard, is_done
from companion.household.box_pictures import box_pictures
from vision.arrays import Picture
from vision.box import Box

_SECTIONS = (
    (msg("Parts of Nessie"), PARTS),
    (msg("Look-alikes"), (LOOKALIKE,)),
    (msg("Lucky fish"), (LUCKY_FISH,)),
    (msg("Nothing special"), (NOTHING,)),
)
_WITH_TILE = msg("Each part is shown beside its square of the tile. Tap any picture that is wrong.")
_WITHOUT_TILE = msg("Tap any picture that is in the wrong group. The order of the parts does not matter.")


@dataclass(frozen=True)
class Relabel(Command):
    design: int


@dataclass(frozen=True)
class SortAgain(Command):
    pass


def _propose(draft: Draft, progress: Progress) -> tuple[Labelling, dict[str, Picture]]:
    groups = draft.groups(lambda share: progress(0.7 * share))
    tile = tile_picture(draft.source.tile) if draft.source.tile else None
    proposals = propose_labels(groups, tile, lambda share: progress(0.7 + 0.3 * share))
    return Labelling(proposals, draft.marks_on(groups)), {} if tile is None else dict(
        box_pictures(Box(()), tile).squares
    )


class LabelsStep(StepFlow):
    def __init__(self, wizard: Wizard) -> None:
        super().__init__(wizard)
        self.labelling: Labelling | None = None
        self._squares: dict[str, Picture] = {}

    def on_show(self) -> None:
        if self.labelling is None:
            self._sort(SortAgain())

    def view(self) -> Page:
        title = msg("Which is which?")
        if (labelling := self.labelling) is None:
            return self.page(
                title, Scroll(()), Button(msg("Sort the tokens"), SortAgain(), "again", "primary")
            )
        sections = (
            block for heading, labels in _SECTIONS for block in self._section(labelling, heading, labels)
        )
        doubts = sum(map(labelling.is_doubtful, labelling.proposals))
        unsure = msg_n("The app is not sure of {n} picture.", "The app is not sure of {n} pictures.", doubts)
        words = Notice(
            joined([_WITH_TILE if self._squares else _WITHOUT_TILE, *[unsure] * bool(doubts)]), "tap"
        )
        confirm = Button(msg("All are right"), Next(), "check", "primary")
        return self.page(title, Scroll((words, *sections), 1000, gap=6), confirm)

    def _section(self, labelling: Labelling, heading: str, labels: tuple[str, ...]) -> Blocks:
        seen, expected = sum(map(labelling.faces, labels)), sum(map(expected_faces, labels))
        tally = msg("{seen} of {expected} sides", seen=seen, expected=expected)
        color = "reed" if seen == expected else "coral"
        cards = tuple(
            self._card(labelling, index, proposal)
            for label in labels
            for index, proposal in enumerate(labelling.proposals)
            if labelling.labels[proposal.group] == label
        )
        paired = labels == PARTS and bool(self._squares)
        return (
            Row((Text(heading, "heading"), Text(tally, "small", color=color, compact=True))),
            Grid(cards, 156 if paired else 100, 3 if paired else 6, gap=6),
        )

    def _card(self, labelling: Labelling, index: int, proposal: Proposal) -> Block:
        """The count helps to tell a real part, which comes twice, from its look-alike."""
        label, doubtful = labelling.labels[proposal.group], labelling.is_doubtful(proposal)
        square = (
            Image(self.picture(self._squares[label]), height=76, tablet_height=130)
            if label in self._squares
            else None
        )
        face = Image(
            self.picture(proposal.picture), height=76 if square else 88, tablet_height=130, circle=True
        )
        count = msg("seen {count}\N{MULTIPLICATION SIGN}", count=len(proposal.group.faces))
        words = blocks(
            Text(token_name(label) if label in PARTS else count, "small", align="center"),
            Text(msg("Not sure"), "small", color="coral", align="center") if doubtful else None,
        )
        name = msg("Design {number}", number=index + 1)
        return TapCard(
            name, Relabel(index), (Row(blocks(square, face), gap=4), *words), "sand" if doubtful else "white"
        )

    def _keep(self, labelling: Labelling) -> None:
        """A draft with every label marked counts as confirmed. Corrections alone must not make it so."""
        confirmed = is_done(Check.LABELS, self.draft.source)
        source = self.draft.labelled(labelling.labels if confirmed else labelling.chosen)
        if not confirmed and is_done(Check.LABELS, source):
            source = self.draft.labelled({each: it for each, it in labelling.chosen.items() if it != NOTHING})
        self.wizard.keep(source)

    def _ask_label(self, labelling: Labelling, proposal: Proposal) -> None:
        def give(label: str) -> None:
            labelling.give(proposal.group, label)
            self._keep(labelling)

        def split(faces: list[Face]) -> None:
            self._ask_label(labelling, labelling.split(proposal, faces)[1])

        pictures = {labelling.labels[each.group]: each.picture for each in reversed(labelling.proposals)}
        choices = [
            Choice(
                token_name(label),
                self._squares.get(label, pictures.get(label, art(label))),
                partial(give, label),
                selected=label == labelling.labels[proposal.group],
                circle=label not in self._squares,
            )
            for label in GAME_LABELS
        ]
        if len(faces := proposal.group.faces) > 1:
            splitting = Splitting(self.session, faces, split)
            choices.append(
                Choice(msg("Not all alike"), Icon("search"), partial(self.session.push, splitting))
            )
        self.session.push(LabelPicker(self.session, proposal.picture, choices))

    def _ask_lucky_fish(self, labelling: Labelling, rivals: list[Proposal]) -> None:
        """No tile shows it, and on a phone the owner may not have scrolled down to the guess."""

        def choose(lucky: Proposal | None) -> None:
            labelling.choose_lucky_fish(lucky)
            self._keep(labelling)
            self._next(Next())

        choices = [Choice(msg("This one"), rival.picture, partial(choose, rival)) for rival in rivals]
        choices.append(Choice(msg("None of these"), Icon("close"), partial(choose, None)))
        self.session.push(LabelPicker(self.session, None, choices, msg("Which is the lucky fish?")))

    def _accept(self, labelling: Labelling) -> None:
        self.wizard.keep(self.draft.labelled(labelling.labels))
        self.wizard.go_to(self.wizard.first_undone)
        if len(self.draft.source.lake) < len(LAKE_PHOTOS):
            self.wizard.learn_ahead()

    @handles
    def _sort(self, _command: SortAgain) -> None:
        def show(found: tuple[Labelling, dict[str, Picture]]) -> None:
            self.labelling, self._squares = found

        prompts.wait_for(
            self.session, msg("Sorting the tokens"), partial(_propose, self.draft), show, cancellable=True
        )

    @handles
    def _relabel(self, command: Relabel) -> None:
        if (labelling := self.labelling) and 0 <= command.design < len(labelling.proposals):
            self._ask_label(labelling, labelling.proposals[command.design])

    @handles
    def _next(self, _command: Next) -> None:
        if (labelling := self.labelling) is None:
            return
        if rivals := labelling.lucky_fish_rivals:
            self._ask_lucky_fish(labelling, rivals)
        elif missing := labelling.missing:
            words = msg(
                "No picture has this label yet: {labels}. If it is missing, go back and retake the photos.",
                labels=joined(map(token_name, missing), ", "),
            )
            prompts.tell(self.session, msg("Tap a picture first"), words)
        elif wrong := labelling.miscounted:
            tally = msg("{label}: {seen} of {expected} sides")
            tallies = (
                tally.fill(
                    label=token_name(label), seen=labelling.faces(label), expected=expected_faces(label)
                )
                for label in wrong
            )
            cause = msg("With both sides counted, these differ from the rulebook:")
            prompts.confirm(
                self.session,
                msg("Are those the right ones?"),
                joined([cause, *tallies], "\n"),
                msg("Go on"),
                partial(self._accept, labelling),
                no=msg("Look again"),
            )
        else:
            self._accept(labelling)
