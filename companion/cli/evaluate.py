"""`nessie evaluate`: checks recognition against labelled pictures or a problem report."""

import argparse
from pathlib import Path

from basics.files import check_output, write_bytes
from basics.languages import system_language
from basics.messages import msg
from calibration.box_file import read_source
from companion.cli import options
from companion.cli.box import open_box
from companion.cli.exits import BAD_INPUT
from companion.cli.terminal import printable, progress_bar, say, say_json, warn
from companion.evaluation.folder import find_cases, unzipped
from companion.evaluation.judging import Judge
from companion.evaluation.margins import closest_pairs, spoil
from companion.evaluation.page import as_html
from companion.evaluation.problems import judge_report
from companion.evaluation.results import Results, Thresholds
from companion.evaluation.summary import Evaluation, as_json, as_text
from companion.household import shelf
from companion.household.home import sample_folder
from companion.household.problem_report import is_report, read_report
from vision.box import Box
from vision.naming.classifier import Classifier

THRESHOLD_MISSED = 1


def share(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError(msg("{value} is not a share from 0 to 1", value=text))
    return value


def count(text: str) -> int:
    if (value := int(text)) < 0:
        raise argparse.ArgumentTypeError(msg("{value} is less than 0", value=text))
    return value


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        metavar="FOLDER",
        help=msg("labelled pictures (a folder or zip), a labels file or a problem report (default: samples)"),
    )
    options.add_box(parser)
    parser.add_argument(
        "--report", type=Path, metavar="OUT.html", help=msg("also write a report with pictures")
    )
    options.add_force(parser, "OUT.html")
    options.add_json(parser)
    limits = parser.add_argument_group(msg("thresholds"), msg("The exit status is 1 if one is missed."))
    usual = Thresholds()
    for flag, kind, default, meaning in (
        ("--min-precision", share, usual.min_precision, msg("of the labels given, those that are right")),
        ("--min-recall", share, usual.min_recall, msg("of the whole tokens, those that are named rightly")),
        (
            "--max-false-awards",
            count,
            usual.max_false_awards,
            msg("parts and lucky fish wrongly called whole"),
        ),
    ):
        words = msg("{meaning} (default: {default})", meaning=meaning, default=default)
        limits.add_argument(flag, type=kind, default=default, metavar=kind.__name__.upper(), help=words)


def _judge(path: Path, box_path: Path | None) -> tuple[Box, Results]:
    with progress_bar(msg("Reading")) as progress:
        if is_report(path):
            report = read_report(path)
            box = open_box(box_path) if box_path else report.box
            return box, judge_report(report, box, progress)
        box = open_box(box_path)
        judge = Judge(box, read_source(shelf.box_path(box_path)))
        with unzipped(path) as found:
            cases = find_cases(found, box.labels, warn)
            return box, judge.judge_cases(found if found.is_dir() else found.parent, cases, progress)


def run(args: argparse.Namespace) -> int:
    if args.report:
        check_output(args.report, args.force, spare=filter(None, (args.folder, args.box)))
    if args.folder:
        path, box_path = args.folder, args.box
    else:
        path, box_path = sample_folder() / "stills", args.box or shelf.sample_path()
    box, results = _judge(path, box_path)
    for problem in results.unreadable:
        warn(problem)
    results.renumber()
    with progress_bar(msg("Trying worse pictures")) as progress:
        curves = spoil(results.outcomes, Classifier(box.designs), progress)
    failures = Thresholds(args.min_precision, args.min_recall, args.max_false_awards).failures(results)
    evaluation = Evaluation(path.resolve().name, results, curves, closest_pairs(box.designs), failures)
    if args.json:
        say_json(as_json(evaluation))
    else:
        say(as_text(evaluation, system_language()))
    if args.report:
        page = as_html(evaluation, box.designs, system_language())
        write_bytes(args.report, printable(page).encode(), overwrite=args.force)
    return BAD_INPUT if results.unreadable else THRESHOLD_MISSED if failures else 0
