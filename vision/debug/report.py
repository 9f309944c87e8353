"""Puts one observation and its evidence into pictures and words."""

from dataclasses import dataclass

from vision.arrays import Picture
from vision.box import Box
from vision.debug.sheets import sheet
from vision.drawing import annotate
from vision.observation import AreaSighting, DiverSighting, Observation, TokenSighting


@dataclass(frozen=True, eq=False)
class Report:
    marked: Picture
    sheets: dict[str, Picture]
    """The evidence's pictures, by what they are of: `lake`, `area-7`."""
    lines: list[str]


def report(picture: Picture, observation: Observation, box: Box) -> Report:
    lines, sheets = _view(observation), {}

    def add_evidence(name: str, subject: Observation | AreaSighting) -> None:
        if subject.explain:
            evidence = subject.explain()
            lines.extend(f"  {reason}" for reason in evidence.reasons)
            if evidence.pictures:
                sheets[name] = sheet(evidence.pictures)

    add_evidence("lake", observation)
    lines += [_diver(diver, "") for diver in observation.divers]
    lines += [_diver(diver, ", not in play") for diver in observation.other_divers]
    for area in observation.areas:
        lines.append(_area(area))
        lines += [f"  {_token(token)}" for token in observation.tokens if token.area == area.id]
        add_evidence(f"area-{area.id}", area)
    lines += [_token(token) for token in observation.tokens if token.area is None]
    return Report(annotate(picture, observation, box), sheets, lines)


def _view(observation: Observation) -> list[str]:
    lines = [f"Trouble: {observation.trouble}. {observation.trouble.advice}"] if observation.trouble else []
    if view := observation.view:
        lines.append(
            f"Lake: {view.tilt_degrees:.0f} degrees of tilt, tokens {view.token_pixels:.0f} pixels wide, "
            f"brightness {view.brightness:.0%}, {'a hand' if observation.hand_in_view else 'no hand'} in view"
        )
    return lines if observation.fresh else [*lines, "Nothing has changed: this repeats the last reading."]


def _diver(diver: DiverSighting, remark: str) -> str:
    return f"Diver {diver.color}: on area {diver.area}, confidence {diver.confidence:.2f}{remark}"


def _area(area: AreaSighting) -> str:
    facts = {
        f"openness {area.openness or 0:.2f}": area.openness is not None,
        "touched": area.touched,
        "moving": not area.settled,
        f"waters {area.waters}": area.explain is not None or area.clearness is not None,
        f"clearness {area.clearness or 0:.2f}": area.clearness is not None,
        f"{area.unseen:.0%} unseen": area.unseen > 0,
        "which could hide a token": area.hiding,
        "a repeat": not area.fresh,
    }
    return ", ".join([f"Area {area.id}: {area.state}", *(fact for fact, holds in facts.items() if holds)])


def _token(token: TokenSighting) -> str:
    wholeness = "" if token.wholeness is None else f" (wholeness {token.wholeness:.2f})"
    return (
        f"Token at {token.center[0]:.0f}, {token.center[1]:.0f}: {token.label}, confidence "
        f"{token.confidence:.2f}, {'whole' if token.fully_visible else 'cut off'}{wholeness}, "
        f"could be {' or '.join(token.candidates) or 'no taught design'}"
    )
