"""The label of each design: proposed by the app, and corrected by the owner."""

from collections.abc import Mapping, Sequence

from basics.labels import LUCKY_FISH, NOTHING, PARTS
from calibration.designs import Group
from calibration.names import GAME_LABELS
from calibration.proposals import Proposal
from calibration.quality import TOKEN_COUNTS
from companion.flows.wizard.shots import SIDES


def expected_faces(label: str) -> int:
    """By the rulebook, counting both sides."""
    return SIDES * TOKEN_COUNTS[label]


class Labelling:
    def __init__(self, proposals: Sequence[Proposal], marked: Mapping[Group, str]) -> None:
        """`marked` is what the owner said earlier. It stands, and the proposals make way for it."""
        self.proposals = proposals
        self.labels = {proposal.group: proposal.label for proposal in proposals}
        self.chosen: dict[Group, str] = {}
        """The labels that the owner gave or confirmed."""
        for group, label in marked.items():
            self._give(group, label, [other for other in self._holders(label) if other not in self.chosen])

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
        """If the lucky fish is a guess among designs that come equally often: it, then the others."""
        doubtful = [it for it in self.proposals if self.is_doubtful(it)]
        guess = [it for it in doubtful if self._holders(LUCKY_FISH) == [it.group]]
        others = [
            it
            for it in doubtful
            if self.labels[it.group] == NOTHING and len(it.group.faces) == self.faces(LUCKY_FISH)
        ]
        return guess + others if guess and others else []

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
