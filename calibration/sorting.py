"""The first step of teaching a box: finds the loose tokens in photos, and sorts them by design."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from basics.callbacks import Progress, quietly
from calibration.designs import Face, Group, find_faces, group_faces
from calibration.photos import Photo
from calibration.quality import TOKENS_BLURRED, Finding, check_token_photo
from vision.geometry import project_point


@dataclass(frozen=True, eq=False)
class Spread:
    """The tokens that one photo shows."""

    name: str
    faces: tuple[Face, ...]
    """From the top down, placed in the original photo's pixels."""
    findings: tuple[Finding, ...]

    @property
    def blurred(self) -> bool:
        """Whether the owner should be asked for a sharper photo."""
        return any(finding.problem == TOKENS_BLURRED for finding in self.findings)

    def renamed(self, name: str) -> "Spread":
        faces = tuple(replace(face, photo=name) for face in self.faces)
        return Spread(name, faces, tuple(replace(finding, photo=name) for finding in self.findings))


def read_spread(name: str, photo: Photo) -> Spread:
    """`name` is what findings call the photo."""
    faces, enlarge = find_faces(name, photo.picture), photo.to_original
    placed = tuple(
        replace(face, center=project_point(enlarge, face.center), radius=float(face.radius * enlarge[0, 0]))
        for face in faces
    )
    return Spread(name, placed, tuple(check_token_photo(name, photo.picture, faces)))


def sort_spreads(spreads: Iterable[Spread], progress: Progress = quietly) -> list[Group]:
    """The designs in all the photos, which must have different names."""
    return group_faces([face for spread in spreads for face in spread.faces], progress)
