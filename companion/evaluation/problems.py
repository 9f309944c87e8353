"""Replays a problem report, to see whether the mistakes that the players corrected still happen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from basics.callbacks import Progress
from basics.errors import InputError
from basics.messages import joined, message_of, msg
from basics.wording import one_line
from companion.evaluation.judging import thumbnail
from companion.evaluation.results import NoToken, Outcome, Results
from companion.household.problem_report import Correction, Report, StoredFrame
from vision.box import Box
from vision.lake.diver_colors import check_colors
from vision.naming.classifier import Classifier
from vision.observation import Observation
from vision.watcher import Watcher


@dataclass(frozen=True)
class _Moment:
    frame: StoredFrame
    observation: Observation


def judge_report(report: Report, box: Box, progress: Progress) -> Results:
    """The frames go through the same watcher as in play. The notes say what it made of them."""
    moments = []
    if box.lake and report.frames:
        try:
            check_colors(box, report.colors)
        except ValueError as error:
            words = msg("The report's divers do not suit this box: {cause}", cause=message_of(error))
            raise InputError(words) from error
        watcher = Watcher(box, report.colors)
        for done, frame in enumerate(report.frames):
            progress(done / len(report.frames))
            moments.append(_Moment(frame, watcher.see(frame.picture, frame.time_s)))
    about = (one_line(f"{name}: {fact}") for name, fact in report.about.items() if fact)
    results = Results(pictures=len(moments), notes=[*about, *_timeline(moments)])
    classifier = Classifier(box.designs)
    for correction in report.corrections:
        outcome = _from_frames(correction, moments) or _from_face(correction, classifier)
        if outcome:
            results.outcomes.append(outcome)
        else:
            words = msg("The correction to turn {turn} has no picture to judge it by.", turn=correction.turn)
            results.notes.append(words)
    return results


def _from_frames(correction: Correction, moments: Sequence[_Moment]) -> Outcome | None:
    """Judges by the frames before the correction in which its area was open."""
    dive = [
        moment
        for moment in moments
        if moment.frame.time_s <= correction.time_s and correction.area in moment.observation.open_areas
    ]
    if not dive:
        return None
    source, real = msg("turn {turn}", turn=correction.turn), correction.right or NoToken.ABSENT
    whole = {
        token.label: token.face
        for moment in dive
        for token in moment.observation.tokens
        if token.fully_visible and token.area == correction.area
    }
    for label in (correction.seen, correction.right):
        if label is not None and label in whole:
            return Outcome(source, real, label, whole[label], is_face=True)
    if correction.face is not None:
        return None
    return Outcome(source, real, NoToken.ABSENT, thumbnail(dive[len(dive) // 2].frame.picture))


def _from_face(correction: Correction, classifier: Classifier) -> Outcome | None:
    """A find that was only struck out has no right label: anything but the struck one will do."""
    if correction.face is None:
        return None
    source, label = msg("turn {turn}", turn=correction.turn), classifier.name_face(correction.face).label
    if correction.right is not None:
        return Outcome(source, correction.right, label, correction.face, is_face=True)
    return Outcome(
        source, NoToken.ABSENT, label if label == correction.seen else NoToken.ABSENT, correction.face
    )


def _timeline(moments: Sequence[_Moment]) -> Iterator[str]:
    last = None
    for moment in moments:
        if (words := _describe(moment.observation)) != last:
            yield msg("{time} s: {seen}", time=f"{moment.frame.time_s:.1f}", seen=words)
        last = words


def _describe(observation: Observation) -> str:
    if observation.trouble:
        return observation.trouble.advice
    parts = [msg("area {area} open", area=area) for area in observation.open_areas] or [msg("no area open")]
    parts += sorted(
        msg("{label} whole", label=token.label) for token in observation.tokens if token.fully_visible
    )
    return joined([*parts, *[msg("hand in view")] * observation.hand_in_view], ", ")
