"""Brings the gettext catalogs into line with the messages in the source: `python -m tools.catalogs`."""

import ast
import io
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from basics.languages import CATALOGS, ENGLISH, LANGUAGES

ROOT = Path(__file__).parents[1]
PACKAGES = ("basics", "calibration", "companion", "vision")
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]

_LITERALS = {"msg": 1, "msg_n": 2, "msg_in": 2}
"""How many of each function's first arguments are words to translate, or their context."""
_HEADER = "# Nessie Companion. These translations are machine-made."


def messages_in_source() -> Catalog:
    """From the syntax tree: Babel's own reader passes over a call that has an f-string among its values."""
    found = Catalog()
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", "")
            if words := [ast.literal_eval(argument) for argument in call.args[: _LITERALS.get(name, 0)]]:
                context = words.pop(0) if name == "msg_in" else None
                place = path.relative_to(ROOT).as_posix(), 0
                found.add(tuple(words) if name == "msg_n" else words[0], locations=[place], context=context)
    return found


def read_catalog(language: str) -> Catalog:
    path = CATALOGS / f"{language}.po"
    if not path.exists():
        return Catalog(language)
    with path.open("rb") as file:
        return read_po(file, language)


def write_catalog(language: str, catalog: Catalog) -> None:
    """With no line numbers, dates or flags, so that only a change of words changes the file."""
    headers = [("Language", language), ("Plural-Forms", catalog.plural_forms)]
    headers.append(("Content-Type", "text/plain; charset=utf-8"))
    text = io.BytesIO()
    for message in catalog:
        message.flags -= {"python-format", "python-brace-format"}
    write_po(
        text,
        catalog,
        width=0,
        omit_header=True,
        sort_by_file=True,
        ignore_obsolete=True,
        include_lineno=False,
    )
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in headers)
    (CATALOGS / f"{language}.po").write_bytes(
        f'{_HEADER}\nmsgid ""\nmsgstr ""\n{header}\n'.encode() + text.getvalue()
    )


def _forms(words: object) -> list[str]:
    return [str(form) for form in words] if isinstance(words, tuple | list) else [str(words or "")]


def _placeholders(template: str) -> set[str]:
    return {f"{name}:{spec}" for _, name, spec, _ in Formatter().parse(template) if name is not None}


def _problem(english: Message, translated: Message | None, plurals: int) -> str | None:
    forms = _forms(translated.string) if translated and not translated.fuzzy else [""]
    if not all(forms) or len(forms) != (plurals if english.pluralizable else 1):
        return "is missing"
    wanted = _placeholders(_forms(english.id)[-1])
    # In a language with two forms, the first may say "one" in words.
    spared = {"n:"} if english.pluralizable and plurals == 2 else set()
    if (
        any(_placeholders(form) != wanted for form in forms[1:])
        or _placeholders(forms[0]) | spared != wanted | spared
    ):
        return "has other placeholders"
    return None


def problems(source: Catalog, catalog: Catalog) -> list[str]:
    """One line for each message that the catalog lacks or has wrong, and for each that it has in vain."""
    found = [
        f"{message.id!r} {problem}"
        for message in source
        if message.id
        and (problem := _problem(message, catalog.get(message.id, message.context), catalog.num_plurals))
    ]
    unused = [message for message in catalog if message.id and not source.get(message.id, message.context)]
    return found + [f"{message.id!r} is no longer used" for message in unused]


def main() -> None:
    source = messages_in_source()
    for language in TRANSLATED:
        catalog = read_catalog(language)
        catalog.update(source, no_fuzzy_matching=True)
        write_catalog(language, catalog)
        print(f"{language}: {len(problems(source, catalog))} of {len(source)} messages need translating")


if __name__ == "__main__":
    main()
