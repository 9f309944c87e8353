"""`nessie recognize`: what each picture shows."""

import argparse
from pathlib import Path
from typing import Any

from basics.errors import InputError
from basics.files import check_output, make_folder, write_bytes
from calibration.photos import encode_jpeg, read_picture
from companion.cli import options
from companion.cli.main import BAD_INPUT
from companion.cli.terminal import progress_bar, say, say_json, warn
from companion.household import shelf
from vision.drawing import annotate
from vision.observation import Observation, TokenSighting
from vision.recognizer import Recognizer


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pictures", nargs="+", metavar="PICTURE", help="a photo of the lake, or of loose tokens"
    )
    options.add_box(parser)
    parser.add_argument("--loose", action="store_true", help="look for tokens on a table, not for the lake")
    parser.add_argument("--annotate", type=Path, metavar="FOLDER", help="save marked copies in this folder")
    parser.add_argument("--force", action="store_true", help="replace marked copies that exist")
    parser.add_argument("--json", action="store_true", help="print one line of JSON per picture")


def run(args: argparse.Namespace) -> int:
    box = shelf.open_box(args.box)
    copies = _copy_paths(args.pictures, args.annotate, args.force) if args.annotate else None
    recognizer, status = Recognizer(box), 0
    with progress_bar("Recognizing") as advance:
        for index, file in enumerate(args.pictures):
            advance(index / len(args.pictures))
            try:
                picture = read_picture(Path(file))
            except InputError as error:
                status = BAD_INPUT
                warn(str(error))
                if args.json:
                    say_json({"file": file, "error": str(error)})
                continue
            observation = recognizer.recognize(picture, args.loose)
            if copies:
                write_bytes(copies[index], encode_jpeg(annotate(picture, observation, box)), args.force)
            if args.json:
                say_json(_facts(file, observation))
            else:
                say("\n  ".join([f"{file}:", *_sentences(observation)]))
    return status


def _copy_paths(files: list[str], folder: Path, force: bool) -> list[Path]:
    """One new file per picture. Pictures of the same name from different folders are numbered."""
    make_folder(folder)
    stems = [Path(file).stem for file in files]
    paths = [
        folder / (f"{stem}-{number}-annotated.jpg" if stems.count(stem) > 1 else f"{stem}-annotated.jpg")
        for number, stem in enumerate(stems, 1)
    ]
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
            }
            for token in observation.tokens
        ],
    }


def _sentences(observation: Observation) -> list[str]:
    if observation.trouble:
        return [observation.trouble.advice]
    if not observation.lake_found:
        return [_token(token) for token in observation.tokens] or ["no tokens"]
    lines = []
    for area in observation.open_areas:
        tokens = ", ".join(_token(token) for token in observation.tokens if token.area == area)
        otherwise = "the waters are clear" if area in observation.clear_areas else "no whole token"
        lines.append(f"area {area} is open: {tokens or otherwise}")
    divers = [f"the {diver.color} diver is on area {diver.area}" for diver in observation.divers]
    return (lines or ["no area is open"]) + divers


def _token(token: TokenSighting) -> str:
    return f"{token.label} ({token.confidence:.0%})" if token.fully_visible else "a cut-off token"
