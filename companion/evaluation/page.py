"""An evaluation as one HTML file, with no script and nothing fetched."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from importlib import resources

from calibration.designs import Comparer
from calibration.photos import encode_jpeg
from companion.evaluation.margins import Curve, Pair
from companion.evaluation.results import Outcome, Reading, Results
from companion.evaluation.summary import Evaluation, Table, label_table
from vision.arrays import Picture
from vision.box import FACE_SIZE, Design

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_BAR_HEIGHT, _BAR_STEP = 100, 44


def as_html(evaluation: Evaluation, designs: Sequence[Design]) -> str:
    results, title = evaluation.results, escape(evaluation.title)
    mistakes = [_mistake(outcome, designs) for outcome in results.mistakes]
    mistakes += [_card([_figure(it.picture, "")], it.problem, it.source) for it in results.lake_mistakes]
    figures = (f"<div><b>{value}</b>{name}</div>" for name, value in evaluation.headline.items())
    sections = [
        _section(
            "Labels",
            "Precision: how often the label was right when given. Recall: how many whole tokens got it.",
            _table(label_table(results)) if results.by_label else "",
        ),
        _section("Confusion", "Rows are what was there. Columns are what was read.", _confusion(results)),
        _section("Mistakes", "Each beside the nearest art of the labels involved.", _cards(mistakes)),
        _section("Notes", "", _list([*results.unreadable, *results.notes])),
        _section(
            "Worse pictures",
            "Tokens named rightly (green) and wrongly (red) when their faces are spoiled. "
            "The rest are refused. Finding the tokens is not part of this test.",
            _cards(map(_chart, evaluation.curves)),
        ),
        _section(
            "Closest designs",
            "A misfit near 0, or a similarity near 1, means that two labels are easily confused.",
            _cards(map(_pair, evaluation.pairs)),
        ),
    ]
    style = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    mood = "bad" if evaluation.failures or results.unreadable else "good"
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Recognition check: {title}</title><style>{style}</style></head>
<body><h1>Recognition check: {title}</h1>
<p class="verdict {mood}">{escape(evaluation.verdict)}</p>
<div class="figures">{"".join(figures)}</div>
{"".join(sections)}</body></html>
"""


def _section(title: str, explanation: str, body: str) -> str:
    return f"<section><h2>{title}</h2><p>{explanation}</p>{body}</section>\n" if body else ""


def _list(lines: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>" if lines else ""


def _table(table: Table) -> str:
    head, *rows = table
    lines = ["".join(f"<th>{escape(cell)}</th>" for cell in head)]
    lines += ["".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows]
    return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"


def _confusion(results: Results) -> str:
    readings, confusion = results.readings, results.confusion

    def cell(real: Reading, seen: Reading) -> str:
        if not confusion[real, seen]:
            return "<td></td>"
        return (
            f'<td class="{"good" if Outcome("", real, seen).right else "bad"}">{confusion[real, seen]}</td>'
        )

    head = "".join(f"<th><span>{escape(str(seen))}</span></th>" for seen in readings)
    rows = "".join(
        f"<tr><th>{escape(str(real))}</th>{''.join(cell(real, seen) for seen in readings)}</tr>"
        for real in readings
    )
    return f'<table class="matrix"><tr><td></td>{head}</tr>{rows}</table>' if readings else ""


def _figure(picture: Picture, caption: str, kind: str = "") -> str:
    data = base64.b64encode(encode_jpeg(picture, 88)).decode()
    image = f'<img class="{kind}" alt="{escape(caption)}" src="data:image/jpeg;base64,{data}">'
    return f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>"


def _card(figures: Iterable[str], title: str, detail: str) -> str:
    return f"<article><div>{''.join(figures)}</div><b>{escape(title)}</b><p>{escape(detail)}</p></article>"


def _cards(cards: Iterable[str]) -> str:
    joined = "".join(cards)
    return f'<div class="cards">{joined}</div>' if joined else ""


def _mistake(outcome: Outcome, designs: Sequence[Design]) -> str:
    figures = [] if outcome.picture is None else [_figure(outcome.picture, "in the picture")]
    for words, label in (("taken for", outcome.seen), ("really", outcome.real)):
        if faces := [design.face for design in designs if design.label == label]:
            figures.append(_figure(_nearest(faces, outcome.picture), f"{words} {label}", "art"))
    return _card(figures, str(outcome), outcome.source)


def _nearest(faces: Sequence[Picture], seen: Picture | None) -> Picture:
    if len(faces) == 1 or seen is None or seen.shape[:2] != (FACE_SIZE, FACE_SIZE):
        return faces[0]
    fits = Comparer([*faces, seen]).closest(len(faces), range(len(faces)))
    return faces[fits[0].design if fits else 0]


def _pair(pair: Pair) -> str:
    figures = (_figure(face, label, "art") for face, label in zip(pair.faces, pair.labels, strict=True))
    return _card(figures, f"Misfit {pair.misfit:.2f}", f"Similarity {pair.similarity:.2f}")


def _chart(curve: Curve) -> str:
    shapes = []
    for index, step in enumerate(curve.steps):
        x, named, wrong = index * _BAR_STEP + 4, step.named * _BAR_HEIGHT, step.misnamed * _BAR_HEIGHT
        shapes += [
            f'<rect class="named" x="{x}" y="{_BAR_HEIGHT - named:.1f}" width="36" height="{named:.1f}"/>',
            f'<rect class="misnamed" x="{x}" y="0" width="36" height="{wrong:.1f}"/>',
            f'<text x="{x + 18}" y="-6">{step.named:.0%}</text>',
            f'<text x="{x + 18}" y="{_BAR_HEIGHT + 15}">{step.level:g}</text>',
        ]
    width, height = len(curve.steps) * _BAR_STEP, _BAR_HEIGHT + 40
    svg = f'<svg viewBox="0 -20 {width} {height}" width="{width}" height="{height}">{"".join(shapes)}</svg>'
    return _card([svg], f"{curve.name}, {curve.unit}", f"Tokens tried: {curve.tokens}")
