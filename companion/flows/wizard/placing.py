"""Works out which of several files shows what, by trying each at the step that it seems to be for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from basics.callbacks import Progress
from basics.errors import InputError
from basics.files import read_bytes
from basics.messages import joined, message_of, msg
from calibration import names
from calibration.photos import MAX_PHOTO_BYTES
from calibration.source import PhotoFile, Source
from companion.flows.checking.taking import THUMBNAIL_SIDE
from companion.flows.wizard.draft import Draft
from companion.flows.wizard.shots import SIDES, LakeShot, Shot, TileShot, TokenShot
from companion.flows.wizard.verdicts import ALL_TOKENS, Verdict, judge
from vision.arrays import Picture

MOST_FILES = 12
"""Six are needed. Each further one is tried at several steps, and all are held in memory."""
LEAST_SPREAD = ALL_TOKENS // 3
"""Tokens. A photo with fewer may show the lake's 17 round openings, so it is not taken unasked."""

_LAKE_NOT_FOUND = msg("The lake was not found. Retake its photos, or mark it by hand.")


@dataclass(eq=False)
class Placing:
    source: Source
    doubts: dict[Shot, tuple[str, ...]] = field(default_factory=dict)
    left_out: list[tuple[Picture | None, str]] = field(default_factory=list)
    """A thumbnail, if the file is a picture, and why it was not used."""
    unfound: dict[str, PhotoFile] = field(default_factory=dict)
    """The files that seem meant for the lake's steps, but in which no lake was found."""


def thumbnail(file: PhotoFile) -> Picture:
    return file.open(THUMBNAIL_SIDE).picture


def _named_for(file: PhotoFile) -> type[Shot] | LakeShot | None:
    if name := names.lake_photo(file.title):
        return LakeShot(name)
    spelling = names.plain(file.title)
    return (
        TileShot if "tile" in spelling else TokenShot if "side" in spelling or "token" in spelling else None
    )


class _Placer:
    def __init__(self, draft: Draft, files: list[PhotoFile], progress: Progress) -> None:
        self.placing, self.spare = Placing(draft.source), files
        self.refusals: dict[PhotoFile, str] = {}
        self._not_empty: PhotoFile | None = None
        self._draft, self._progress, self._total = draft, progress, len(files)

    def fill_lake(self) -> None:
        """The open lake can pass for the empty one until they are compared, so there is a second try."""
        before, spare = self.placing.source, list(self.spare)
        if not self._fill_lake_in_order() and self._not_empty and not before.lake:
            self.placing.source, self.spare = before, spare
            self._fill_lake_in_order()

    def _fill_lake_in_order(self) -> bool:
        """They were most likely taken last."""
        for index, name in enumerate(names.LAKE_PHOTOS):
            likeliest = max(0, len(self.spare) - len(names.LAKE_PHOTOS) + index)
            order = [*self.spare[likeliest:], *reversed(self.spare[:likeliest])]
            files = [file for file in order if index or file != self._not_empty]
            if name not in self.placing.source.lake and not self.fill(LakeShot(name), files):
                return False
        return True

    def fill(self, shot: Shot, likeliest_first: Sequence[PhotoFile]) -> bool:
        """A file whose name says what it shows is tried first at that step, and at no other."""
        named = [file for file in likeliest_first if _named_for(file) in (shot, type(shot))]
        for file in named or [file for file in likeliest_first if _named_for(file) is None]:
            self._progress(1 - len(self.spare) / self._total)
            verdict = judge(shot, file, self._draft, self.placing.source)
            if verdict.source and (named or self._is_plain(shot, verdict)):
                self.placing.source, self.placing.doubts[shot] = verdict.source, verdict.doubts
                self.spare.remove(file)
                return True
            if verdict.blames:
                self._not_empty = verdict.blames.taken(self.placing.source)
            elif not verdict.usable and (named or self._is_spread(shot, file)):
                self.refusals.setdefault(file, verdict.words)
        return False

    def _is_spread(self, shot: Shot, file: PhotoFile) -> bool:
        return isinstance(shot, TokenShot) and len(self._draft.learner.spread(file).faces) >= LEAST_SPREAD

    def _is_plain(self, shot: Shot, verdict: Verdict) -> bool:
        """Whether the photo alone leaves no doubt that it is for this step."""
        if isinstance(shot, TileShot):
            return bool(verdict.source and verdict.source.tile and verdict.source.tile.corners)
        return not isinstance(shot, TokenShot) or len(verdict.rings) >= LEAST_SPREAD


def place(paths: Sequence[Path], draft: Draft, progress: Progress) -> Placing:
    """Fills only the steps that have no photo yet. Cameras number their files, so names give the order."""
    if len(paths) > MOST_FILES:
        words = msg("That is too many photos: {count}. Choose the six of your game, or {most} at most.")
        raise InputError(words.fill(count=len(paths), most=MOST_FILES))
    thumbnails: dict[PhotoFile, Picture] = {}
    left_out: list[tuple[Picture | None, str]] = []
    for path in sorted(paths, key=lambda path: path.name.casefold()):
        try:
            file = PhotoFile(data=read_bytes(path, MAX_PHOTO_BYTES), title=path.name)
            picture = thumbnail(file)
        except InputError as error:
            left_out.append((None, message_of(error)))
            continue
        if thumbnails.setdefault(file, picture) is not picture:
            left_out.append((picture, msg("{file}: is the same photo as another.", file=path.name)))
    placer = _Placer(draft, list(thumbnails), progress)
    placer.fill_lake()
    if draft.source.tile is None:
        placer.fill(TileShot(), list(placer.spare))
    if len(draft.source.tokens) < SIDES:
        while placer.fill(TokenShot(len(placer.placing.source.tokens)), list(placer.spare)):
            pass
    lacking = [name for name in names.LAKE_PHOTOS if name not in placer.placing.source.lake]
    waiting = {name: file for file in placer.spare for name in lacking if _named_for(file) == LakeShot(name)}
    unnamed = [file for file in placer.spare if _named_for(file) is None]
    if not waiting and len(unnamed) == len(lacking):
        waiting = dict(zip(lacking, unnamed, strict=True))
    placer.placing.unfound = waiting
    for file in placer.spare:
        usual = (
            _LAKE_NOT_FOUND if file in waiting.values() else msg("It fits none of the steps that are left.")
        )
        why = placer.refusals.get(file, usual)
        left_out.append((thumbnails[file], joined([file.title, why], ": ")))
    return replace(placer.placing, left_out=left_out)
