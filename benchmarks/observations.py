"""Watches a video once and keeps what was seen, so that tracking can be judged on it in a second."""

import gzip
import hashlib
import pickle
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2

import vision
from companion.cameras.footage import open_footage
from companion.cli.track import checked_setup, parse_players
from companion.household.shelf import open_box
from companion.tracking.video import VideoReferee
from vision.observation import Observation
from vision.watcher import LONGEST_STEP, Watcher

Recording = list[tuple[float, Observation]]
"""Each look's time in the video, and what it showed."""

CACHE = Path(__file__).parent.parent / "build" / "observations"


def watch(video: Path, box: Path, colors: Sequence[str]) -> Recording:
    """Looks at the frames that `nessie track` would, but goes on after the win."""
    cv2.setNumThreads(1)
    watcher = Watcher(open_box(box), colors)
    return [
        (frame.time_s, _without_pictures(watcher.see(frame.picture, frame.time_s)))
        for frame in open_footage(video, LONGEST_STEP).frames(watcher.wants)
    ]


def recorded(video: Path, box: Path, colors: Sequence[str], cache: Path = CACHE) -> Recording:
    """Watches again if the video, the box or the source or weights of `vision` have changed."""
    game = _digest([video.read_bytes(), box.read_bytes(), *map(str.encode, colors)])
    sources = sorted(
        path for path in Path(vision.__file__).parent.rglob("*") if path.suffix in (".py", ".npz")
    )
    path = cache / f"{game}-{_digest(source.read_bytes() for source in sources)}.pickle.gz"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(gzip.compress(pickle.dumps(watch(video, box, colors))))
        unfinished.replace(path)
    recording: Recording = pickle.loads(gzip.decompress(path.read_bytes()))
    return recording


def replay(recording: Recording, box: Path, colors: Sequence[str]) -> VideoReferee:
    """`game_json(referee.game.state)` and `referee.warnings` are what `nessie track --json` prints."""
    learned = open_box(box)
    referee = VideoReferee(checked_setup(learned, box, parse_players(",".join(colors))), learned)
    for time_s, observation in recording:
        referee.see(observation, time_s)
        if referee.game.state.winner:
            break
    referee.finish()
    return referee


def _without_pictures(observation: Observation) -> Observation:
    return replace(
        observation,
        explain=None,
        areas=tuple(replace(area, explain=None) for area in observation.areas),
        tokens=tuple(replace(token, face=None) for token in observation.tokens),
    )


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]
