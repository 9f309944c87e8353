"""The label of each design: proposed by the app, and corrected by the owner."""

from collections import Counter
from collections.abc import Mapping, Sequence

from basics.labels import LUCKY_FISH, NOTHING, PARTS
from calibration.designs import Face, Group
from calibration.names import GAME_LABELS
from calibration.proposals import Proposal
from calibration.quality import TOKEN_COUNTS
from companion.flows.wizard.shots import SIDES


def expected_faces(label: str) -> int:
    """By the rulebook, counting both sides."""
    return SIDES * TOKEN_COUNTS[label]


class Labelling:
    def __init__(self, proposals: Sequence[Proposal], marked: Mapping[Face, str]) -> None:
        """`marked` is what the owner said earlier. It stands, and the proposals make way for it."""
        self.proposals = list(proposals)
        self.labels = {proposal.group: proposal.label for proposal in proposals}
        self.chosen: dict[Group, str] = {}
        """The labels that the owner gave or confirmed."""
        for proposal in proposals:
            rest, said = proposal, Counter(marked[face] for face in proposal.group.faces if face in marked)
            for label, _ in said.most_common()[1:]:
                rest, _ = self.split(rest, [face for face in rest.group.faces if marked.get(face) == label])
        self.chosen = {}
        for group in list(self.labels):
            if label := next((marked[face] for face in group.faces if face in marked), ""):
                self._give(
                    group, label, [other for other in self._holders(label) if other not in self.chosen]
                )

    def split(self, proposal: Proposal, faces: Sequence[Face]) -> tuple[Proposal, Proposal]:
        """The design without those faces, which keeps its label, and a new one of them."""
        label, place = self.labels.pop(proposal.group), self.proposals.index(proposal)
        kept = tuple(face for face in proposal.group.faces if face not in faces)
        turn = proposal.turn if kept[0] is proposal.group.faces[0] else 0.0
        halves = Proposal(Group(kept), label, False, turn), Proposal(Group(tuple(faces)), label, False)
        self.proposals[place : place + 1] = halves
        self.labels |= {half.group: label for half in halves}
        self.chosen.pop(proposal.group, None)
        self.chosen[halves[0].group] = label
        return halves

    def faces(self, label: str) -> int:
        return sum(len(group.faces) for group in self._holders(label))

    def is_doubtful(self, proposal: Proposal) -> bool:
        settled = proposal.sure and self.labels[proposal.group] == proposal.label
        return not settled and proposal.group not in self.chosen

    @property
    def missing(self) -> list[str]:
        return [label for label in GAME_LABELS if not self._holders(label)]

    @property
    def miscounted(self) -> list[str]:
        """A token that was not found is most likely nothing special, and then does no harm."""
        return [
            label for label in GAME_LABELS if label != NOTHING and self.faces(label) != expected_faces(label)
        ]

    @property
    def lucky_fish_rivals(self) -> list[Proposal]:
        """The designs that may be the lucky fish, while it is a guess among several."""
        doubtful = [it for it in self.proposals if self.is_doubtful(it)]
        guessed = [it for it in doubtful if self.labels[it.group] == LUCKY_FISH]
        known = self.faces(LUCKY_FISH) - sum(len(it.group.faces) for it in guessed)
        others = [
            it
            for it in doubtful
            if self.labels[it.group] == NOTHING
            and TOKEN_COUNTS[LUCKY_FISH] <= len(it.group.faces) <= expected_faces(LUCKY_FISH)
        ]
        return guessed + others if others and known < expected_faces(LUCKY_FISH) else []

    def choose_lucky_fish(self, lucky: Proposal | None) -> None:
        """If it is only one side of the fish, the rivals stay in doubt, since one may be the other side."""
        rivals = self.lucky_fish_rivals
        self.labels |= {rival.group: NOTHING for rival in rivals}
        if lucky:
            self.give(lucky.group, LUCKY_FISH)
        if not (lucky and self.lucky_fish_rivals):
            self.chosen |= {rival.group: NOTHING for rival in rivals if rival is not lucky}

    def give(self, group: Group, label: str) -> None:
        """A part that is complete already changes places with the design, so that one tap swaps two parts."""
        self._give(group, label, self._holders(label))

    def _give(self, group: Group, label: str, rivals: list[Group]) -> None:
        before = self.labels[group]
        if (
            label in PARTS
            and label != before
            and len(rivals) == 1
            and self.faces(label) >= expected_faces(label)
        ):
            self.labels[rivals[0]] = before
            self.chosen.pop(rivals[0], None)
        self.labels[group] = self.chosen[group] = label

    def _holders(self, label: str) -> list[Group]:
        return [group for group, given in self.labels.items() if given == label]
