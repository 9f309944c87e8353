"""An evaluation as one HTML file, with no script and nothing fetched."""

import base64
from collections.abc import Callable, Iterable, Sequence
from html import escape
from importlib import resources

from basics.languages import translate
from basics.messages import joined, msg
from calibration.designs import Comparer
from calibration.photos import encode_jpeg
from companion.evaluation.margins import Curve, Pair
from companion.evaluation.results import Outcome, Reading, Results, in_a_table
from companion.evaluation.summary import Evaluation, Table, label_table
from vision.arrays import Picture
from vision.box import FACE_SIZE, Design

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_BAR_HEIGHT, _BAR_STEP = 100, 44

Markup = Callable[[str], str]
"""Turns a message or a user's text into HTML, in the reader's language."""


def as_html(evaluation: Evaluation, designs: Sequence[Design], language: str) -> str:
    def text(words: str) -> str:
        return escape(translate(words, language))

    results, title = evaluation.results, text(msg("Recognition check: {name}", name=evaluation.title))
    mistakes = [_mistake(text, outcome, designs) for outcome in results.mistakes]
    mistakes += [
        _card([_figure(it.picture, "")], text(it.problem), text(it.source)) for it in results.lake_mistakes
    ]
    figures = (f"<div><b>{value}</b>{text(name)}</div>" for name, value in evaluation.headline.items())
    sections = [
        (
            msg("Labels"),
            msg("Precision: how often the label was right when given. Recall: how many whole tokens got it."),
            _table(text, label_table(results)) if results.by_label else "",
        ),
        (
            msg("Confusion"),
            msg("Rows are what was there. Columns are what was read."),
            _confusion(text, results),
        ),
        (msg("Mistakes"), msg("Each beside the nearest art of the labels involved."), _cards(mistakes)),
        (msg("Notes"), "", _list(text, [*results.unreadable, *results.notes])),
        (msg("Pictures that the box has learned from"), "", _list(text, results.learned_from)),
        (
            msg("Worse pictures"),
            msg(
                "Tokens named rightly (green) and wrongly (red) when their faces are spoiled. "
                "The rest are refused. Finding the tokens is not part of this test."
            ),
            _cards(_chart(text, curve) for curve in evaluation.curves),
        ),
        (
            msg("Closest designs"),
            msg("A misfit near 0, or a similarity near 1, means that two labels are easily confused."),
            _cards(_pair(text, pair) for pair in evaluation.pairs),
        ),
    ]
    body = "".join(
        f"<section><h2>{text(heading)}</h2><p>{text(explanation)}</p>{content}</section>\n"
        for heading, explanation, content in sections
        if content
    )
    style = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    mood = "bad" if evaluation.failures or results.unreadable or results.learned_from else "good"
    return f"""<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title><style>{style}</style></head>
<body><h1>{title}</h1>
<p class="verdict {mood}">{text(evaluation.verdict)}</p>
<div class="figures">{"".join(figures)}</div>
{body}</body></html>
"""


def _list(text: Markup, lines: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{text(line)}</li>' for line in lines)}</ul>" if lines else ""


def _table(text: Markup, table: Table) -> str:
    head, *rows = table
    lines = ["".join(f"<th>{text(cell)}</th>" for cell in head)]
    lines += ["".join(f"<td>{text(cell)}</td>" for cell in row) for row in rows]
    return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"


def _confusion(text: Markup, results: Results) -> str:
    readings, confusion = results.readings, results.confusion

    def cell(real: Reading, seen: Reading) -> str:
        if not confusion[real, seen]:
            return "<td></td>"
        return (
            f'<td class="{"good" if Outcome("", real, seen).right else "bad"}">{confusion[real, seen]}</td>'
        )

    head = "".join(f"<th><span>{text(in_a_table(seen))}</span></th>" for seen in readings)
    rows = "".join(
        f"<tr><th>{text(in_a_table(real))}</th>{''.join(cell(real, seen) for seen in readings)}</tr>"
        for real in readings
    )
    return f'<table class="matrix"><tr><td></td>{head}</tr>{rows}</table>' if readings else ""


def _figure(picture: Picture, caption: str, kind: str = "") -> str:
    """`caption` is HTML, as are a card's title and detail."""
    data = base64.b64encode(encode_jpeg(picture, 88)).decode()
    image = f'<img class="{kind}" alt="{caption}" src="data:image/jpeg;base64,{data}">'
    return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"


def _card(figures: Iterable[str], title: str, detail: str) -> str:
    return f"<article><div>{''.join(figures)}</div><b>{title}</b><p>{detail}</p></article>"


def _cards(cards: Iterable[str]) -> str:
    content = "".join(cards)
    return f'<div class="cards">{content}</div>' if content else ""


def _mistake(text: Markup, outcome: Outcome, designs: Sequence[Design]) -> str:
    figures = [] if outcome.picture is None else [_figure(outcome.picture, text(msg("in the picture")))]
    for words, label in ((msg("taken for {label}"), outcome.seen), (msg("really {label}"), outcome.real)):
        if faces := [design.face for design in designs if design.label == label]:
            figures.append(_figure(_nearest(faces, outcome.picture), text(words.fill(label=label)), "art"))
    return _card(figures, text(outcome.describe()), text(outcome.source))


def _nearest(faces: Sequence[Picture], seen: Picture | None) -> Picture:
    if len(faces) == 1 or seen is None or seen.shape[:2] != (FACE_SIZE, FACE_SIZE):
        return faces[0]
    fits = Comparer([*faces, seen]).closest(len(faces), range(len(faces)))
    return faces[fits[0].design if fits else 0]


def _pair(text: Markup, pair: Pair) -> str:
    figures = (_figure(face, text(label), "art") for face, label in zip(pair.faces, pair.labels, strict=True))
    misfit = msg("Misfit {figure}", figure=f"{pair.misfit:.2f}")
    return _card(figures, text(misfit), text(msg("Similarity {figure}", figure=f"{pair.similarity:.2f}")))


def _chart(text: Markup, curve: Curve) -> str:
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
    tried = msg("Tokens tried: {count}", count=curve.tokens)
    return _card([svg], text(joined([curve.name, curve.unit], ", ")), text(tried))
