"""One evaluation, and its figures as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from companion.evaluation.margins import Curve, Pair
from companion.evaluation.results import Results, Score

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
            return f"Incomplete: pictures that could not be read: {len(self.results.unreadable)}."
        if self.failures:
            return f"Failed: {'; '.join(self.failures)}."
        return "Passed." if self.results.outcomes else "There was no token to judge."

    @property
    def headline(self) -> dict[str, str]:
        results = self.results
        return {
            "Pictures": str(results.pictures),
            "Precision": percent(results.overall.precision),
            "Recall": percent(results.overall.recall),
            "False awards": str(results.false_awards),
            "Lake mistakes": str(len(results.lake_mistakes)),
        }


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def label_table(results: Results) -> Table:
    rows = [
        [label, str(score.tokens), percent(score.precision), percent(score.recall)]
        for label, score in results.by_label.items()
    ]
    return [["Label", "Tokens", "Precision", "Recall"], *rows]


def confusion_table(results: Results) -> Table:
    """Columns go by their row's number, so that long labels keep the table narrow."""
    readings, confusion = results.readings, results.confusion
    rows = [
        [f"{number:2} {real}", *(str(confusion[real, seen] or ".") for seen in readings)]
        for number, real in enumerate(readings, 1)
    ]
    return [["Really \\ read as", *(str(number + 1) for number in range(len(readings)))], *rows]


def _aligned(table: Table) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *rest in table:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def _curve_lines(curves: Sequence[Curve]) -> Iterator[str]:
    for curve in curves:
        steps = (
            f"{step.level:g}: {step.named:.0%}{f' ({step.misnamed:.0%} misnamed)' * (step.misnamed > 0)}"
            for step in curve.steps
        )
        yield f"{f'{curve.name}, {curve.unit}':28}{'   '.join(steps)}"


def as_text(evaluation: Evaluation) -> str:
    results = evaluation.results
    mistakes = [f"{it.source}: {it}" for it in results.mistakes]
    mistakes += [f"{it.source}: {it.problem}" for it in results.lake_mistakes]
    sections = {
        "Labels": list(_aligned(label_table(results))) if results.by_label else [],
        "Confusion": list(_aligned(confusion_table(results))) if results.outcomes else [],
        "Mistakes": mistakes,
        "Notes": results.notes,
        "Tokens named in worse pictures": list(_curve_lines(evaluation.curves)),
        "Closest designs": [
            f"{' and '.join(pair.labels)}: misfit {pair.misfit:.2f}, similarity {pair.similarity:.2f}"
            for pair in evaluation.pairs
        ],
    }
    blocks = ["\n  ".join([title, *lines]) for title, lines in sections.items() if lines]
    headline = "   ".join(f"{name}: {value}" for name, value in evaluation.headline.items())
    return "\n\n".join([*blocks, f"{headline}\n{evaluation.verdict}"])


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
        "curves": [asdict(curve) for curve in evaluation.curves],
        "closest": [
            {"labels": pair.labels, "misfit": pair.misfit, "similarity": pair.similarity}
            for pair in evaluation.pairs
        ],
    }
