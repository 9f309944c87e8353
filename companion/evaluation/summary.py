"""One evaluation, and its figures as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from basics.languages import translate
from basics.messages import joined, msg
from companion.evaluation.margins import Curve, Pair, Step
from companion.evaluation.results import Results, Score, in_a_table

Table = list[list[str]]
"""Rows of cells, the headings first."""


@dataclass(frozen=True)
class Evaluation:
    title: str
    results: Results
    curves: Sequence[Curve]
    pairs: Sequence[Pair]
    failures: Sequence[str]

    @property
    def verdict(self) -> str:
        if self.results.unreadable:
            return msg(
                "Incomplete: pictures that could not be read: {count}.", count=len(self.results.unreadable)
            )
        if self.failures:
            return msg("Failed: {failures}.", failures=joined(self.failures, "; "))
        return msg("Passed.") if self.results.outcomes else msg("There was no token to judge.")

    @property
    def headline(self) -> dict[str, str]:
        results = self.results
        return {
            msg("Pictures"): str(results.pictures),
            msg("Precision"): percent(results.overall.precision),
            msg("Recall"): percent(results.overall.recall),
            msg("False awards"): str(results.false_awards),
            msg("Lake mistakes"): str(len(results.lake_mistakes)),
        }


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def label_table(results: Results) -> Table:
    rows = [
        [label, str(score.tokens), percent(score.precision), percent(score.recall)]
        for label, score in results.by_label.items()
    ]
    return [[msg("Label"), msg("Tokens"), msg("Precision"), msg("Recall")], *rows]


def confusion_table(results: Results) -> Table:
    """Columns go by their row's number, so that long labels keep the table narrow."""
    readings, confusion = results.readings, results.confusion
    rows = [
        [joined([f"{number:2}", in_a_table(real)]), *(str(confusion[real, seen] or ".") for seen in readings)]
        for number, real in enumerate(readings, 1)
    ]
    return [[msg("Really \\ read as"), *(str(number + 1) for number in range(len(readings)))], *rows]


def _aligned(table: Table, language: str) -> Iterator[str]:
    table = [[translate(cell, language) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *rest in table:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def _step_words(step: Step) -> str:
    figures = f"{step.level:g}: {step.named:.0%}"
    if not step.misnamed:
        return figures
    return msg("{figures} ({share} misnamed)", figures=figures, share=f"{step.misnamed:.0%}")


def _curve_lines(curves: Sequence[Curve], language: str) -> Iterator[str]:
    for curve in curves:
        title = translate(joined([curve.name, curve.unit], ", "), language)
        yield joined([f"{title:25}", *map(_step_words, curve.steps)], "   ")


def as_text(evaluation: Evaluation, language: str) -> str:
    """The language is needed here, since the columns' widths depend on it."""
    results = evaluation.results
    mistakes = [joined([it.source, it.describe()], ": ") for it in results.mistakes]
    mistakes += [joined([it.source, it.problem], ": ") for it in results.lake_mistakes]
    sections: dict[str, Sequence[str]] = {
        msg("Labels"): list(_aligned(label_table(results), language)) if results.by_label else [],
        msg("Confusion"): list(_aligned(confusion_table(results), language)) if results.outcomes else [],
        msg("Mistakes"): mistakes,
        msg("Notes"): results.notes,
        msg("Pictures that the box has learned from"): results.learned_from,
        msg("Tokens named in worse pictures"): list(_curve_lines(evaluation.curves, language)),
        msg("Closest designs"): [
            msg(
                "{one} and {other}: misfit {misfit}, similarity {similarity}",
                one=pair.labels[0],
                other=pair.labels[1],
                misfit=f"{pair.misfit:.2f}",
                similarity=f"{pair.similarity:.2f}",
            )
            for pair in evaluation.pairs
        ],
    }
    blocks = [joined([title, *lines], "\n  ") for title, lines in sections.items() if lines]
    headline = joined((joined(figure, ": ") for figure in evaluation.headline.items()), "   ")
    return translate(joined([*blocks, joined([headline, evaluation.verdict], "\n")], "\n\n"), language)


def _score_json(score: Score) -> dict[str, Any]:
    return {"tokens": score.tokens, "precision": score.precision, "recall": score.recall}


def as_json(evaluation: Evaluation) -> dict[str, Any]:
    results = evaluation.results
    return {
        "passed": not evaluation.failures and not results.unreadable,
        "failures": list(evaluation.failures),
        "pictures": results.pictures,
        **_score_json(results.overall),
        "false_awards": results.false_awards,
        "labels": {label: _score_json(score) for label, score in results.by_label.items()},
        "confusion": [
            {"real": str(real), "seen": str(seen), "count": count}
            for (real, seen), count in results.confusion.items()
        ],
        "mistakes": [
            {"source": it.source, "real": str(it.real), "seen": str(it.seen), "false_award": it.false_award}
            for it in results.mistakes
        ],
        "lake_mistakes": [{"source": it.source, "problem": it.problem} for it in results.lake_mistakes],
        "unreadable": results.unreadable,
        "notes": results.notes,
        "learned_from": results.learned_from,
        "renumbered": results.renumbered,
        "curves": [asdict(curve) for curve in evaluation.curves],
        "closest": [
            {"labels": pair.labels, "misfit": pair.misfit, "similarity": pair.similarity}
            for pair in evaluation.pairs
        ],
    }
