"""`nessie recognize`: what each picture shows."""

import argparse
from pathlib import Path
from typing import Any

from basics.errors import InputError
from basics.files import check_output, make_folder, write_bytes
from basics.messages import joined, msg
from calibration.photos import encode_jpeg, read_picture
from companion.cli import debug, options
from companion.cli.box import open_box
from companion.cli.exits import BAD_INPUT
from companion.cli.terminal import progress_bar, say, say_json, warn
from companion.games.colors import color_word
from vision.drawing import annotate
from vision.observation import Observation, TokenSighting
from vision.recognizer import Recognizer


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pictures", nargs="+", metavar="PICTURE", help=msg("a photo of the lake, or of loose tokens")
    )
    options.add_box(parser)
    parser.add_argument(
        "--loose", action="store_true", help=msg("look for tokens on a table, not for the lake")
    )
    parser.add_argument(
        "--annotate", type=Path, metavar="FOLDER", help=msg("save marked copies in this folder")
    )
    debug.add_option(parser)
    parser.add_argument("--force", action="store_true", help=msg("replace marked copies that exist"))
    parser.add_argument("--json", action="store_true", help=msg("print one line of JSON per picture"))


def run(args: argparse.Namespace) -> int:
    box = open_box(args.box)
    names = _names(args.pictures)
    evidence = debug.DebugFolder(args.debug, box, args.force) if args.debug else None
    copies = _copy_paths(names, args.annotate, args.force) if args.annotate else None
    recognizer, status = Recognizer(box), 0
    with progress_bar(msg("Recognizing")) as advance:
        for index, file in enumerate(args.pictures):
            advance(index / len(args.pictures))
            try:
                picture = read_picture(Path(file))
            except InputError as error:
                status = BAD_INPUT
                warn(error)
                if args.json:
                    say_json({"file": file, "error": str(error)})
                continue
            observation = recognizer.recognize(picture, args.loose)
            if copies:
                write_bytes(copies[index], encode_jpeg(annotate(picture, observation, box)), args.force)
            if evidence:
                evidence.save(names[index], picture, observation, [file])
            if args.json:
                say_json(_facts(file, observation))
            else:
                say(joined([f"{file}:", *_sentences(observation)], "\n  "))
    return status


def _names(files: list[str]) -> list[str]:
    """One name per picture. Pictures of the same name from different folders are numbered."""
    stems = [Path(file).stem for file in files]
    return [f"{stem}-{number}" if stems.count(stem) > 1 else stem for number, stem in enumerate(stems, 1)]


def _copy_paths(names: list[str], folder: Path, force: bool) -> list[Path]:
    make_folder(folder)
    paths = [folder / f"{name}-annotated.jpg" for name in names]
    for path in paths:
        check_output(path, force)
    return paths


def _facts(file: str, observation: Observation) -> dict[str, Any]:
    return {
        "file": file,
        "lake_found": observation.lake_found,
        "advice": observation.trouble.advice if observation.trouble else None,
        "open_areas": observation.open_areas,
        "clear_areas": observation.clear_areas,
        "divers": [{"color": diver.color, "area": diver.area} for diver in observation.divers],
        "tokens": [
            {
                "label": token.label,
                "center": [round(value, 1) for value in token.center],
                "radius": round(token.radius, 1),
                "area": token.area,
                "fully_visible": token.fully_visible,
                "confidence": round(token.confidence, 3),
                "wholeness": None if token.wholeness is None else round(token.wholeness, 3),
            }
            for token in observation.tokens
        ],
    }


def _sentences(observation: Observation) -> list[str]:
    if observation.trouble:
        return [observation.trouble.advice]
    if not observation.lake_found:
        return [_token(token) for token in observation.tokens] or [msg("no tokens")]
    lines = []
    for area in observation.open_areas:
        if tokens := [_token(token) for token in observation.tokens if token.area == area]:
            lines.append(msg("area {area} is open: {tokens}", area=area, tokens=joined(tokens, ", ")))
        elif area in observation.clear_areas:
            lines.append(msg("area {area} is open: the waters are clear", area=area))
        else:
            lines.append(msg("area {area} is open: no whole token", area=area))
    divers = [
        msg("the {color} diver is on area {area}", color=color_word(diver.color), area=diver.area)
        for diver in observation.divers
    ]
    return [*(lines or [msg("no area is open")]), *divers]


def _token(token: TokenSighting) -> str:
    return f"{token.label} ({token.confidence:.0%})" if token.fully_visible else msg("a cut-off token")
