"""Reads tokens that lie loose anywhere in a picture, with the classifier that play uses."""

from vision.arrays import Picture
from vision.classifier import Classifier
from vision.discs import cut_face, find_discs
from vision.observation import TokenSighting


def read_loose(picture: Picture, classifier: Classifier) -> tuple[TokenSighting, ...]:
    sightings = []
    for disc in find_discs(picture):
        naming = classifier.name(picture, disc.to_picture)
        face = cut_face(picture, disc)
        sightings.append(
            TokenSighting(
                naming.label,
                disc.center,
                disc.radius,
                None,
                True,
                naming.confidence,
                naming.candidates,
                face=face,
            )
        )
    return tuple(sightings)
