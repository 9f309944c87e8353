import json
import re
from collections import Counter

import pytest
from babel.messages.catalog import Catalog

from basics.errors import InputError
from basics.files import read_bytes
from basics.languages import LANGUAGES, translate
from basics.messages import msg, msg_n
from companion.art import fonts
from companion.cli.main import main
from companion.flows.play.blocks import Seat
from companion.games.true_identity.words import essence, nouns_in
from tools.catalogs import TRANSLATED, messages_in_source, problems, read_catalog
from tools.driver.flows import User


@pytest.fixture(scope="module")
def source():
    return messages_in_source()


def translations(language):
    """Each form of each message, with its English."""
    for message in read_catalog(language):
        if message.pluralizable:
            yield from ((message.id[0], form) for form in message.string)
        elif message.id:
            yield message.id, message.string


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_own_placeholders(source, language):
    assert problems(source, read_catalog(language)) == [], "See docs/programmers/languages.md"


WINS, TURNS = "{name} wins!", ("{n} turn", "{n} turns")
GOOD = {WINS: "Побеждает {name}!", TURNS: ("{n} ход", "{n} хода", "{n} ходов")}


def russian(messages):
    catalog = Catalog("ru")
    for english, translated in messages.items():
        catalog.add(english, translated)
    return catalog


@pytest.mark.parametrize(
    ("messages", "problem"),
    [
        ({TURNS: GOOD[TURNS]}, "is missing"),
        (GOOD | {WINS: ""}, "is missing"),
        (GOOD | {TURNS: ("{n} ход", "{n} хода")}, "is missing"),
        (GOOD | {WINS: "Победа!"}, "has other placeholders"),
        (GOOD | {WINS: "Побеждает {имя}!"}, "has other placeholders"),
        (GOOD | {TURNS: ("один ход", "{n} хода", "{n} ходов")}, "has other placeholders"),
        (GOOD | {"Gone": "Нет"}, "is no longer used"),
    ],
)
def test_the_check_catches(messages, problem):
    assert problems(russian(GOOD), russian(GOOD)) == []
    [found] = problems(russian(GOOD), russian(messages))
    assert found.endswith(problem)


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("ru", ["0 ходов", "1 ход", "2 хода", "5 ходов", "11 ходов", "12 ходов", "21 ход", "22 хода"]),
        ("fr", ["0 tour", "1 tour", "2 tours"]),
        ("de", ["0 Züge", "1 Zug", "2 Züge"]),
    ],
)
def test_counts_take_the_languages_own_plurals(language, counts):
    turns = [msg_n("{n} turn", "{n} turns", int(count.split()[0])) for count in counts]
    assert [translate(count, language) for count in turns] == counts


@pytest.mark.parametrize("language", TRANSLATED)
def test_what_a_user_must_type_is_not_translated(language):
    typed = re.compile(r"`[^`]+`|--[a-z-]+|tokens/\w*|\w+://")
    changed = [
        translated
        for english, translated in translations(language)
        if set(typed.findall(english)) != set(typed.findall(translated))
    ]
    assert changed == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_only_russian_is_in_cyrillic(language):
    words = "".join(translated for _, translated in translations(language))
    assert bool(re.search(r"[\u0400-\u04ff]", words)) == (language == "ru")


@pytest.mark.parametrize("font", [fonts.REGULAR, fonts.BOLD])
@pytest.mark.parametrize("language", TRANSLATED)
def test_every_letter_is_in_a_font_that_comes_with_the_app(language, font):
    letters = {letter for _, translated in translations(language) for letter in translated} - {"\n"}
    shipped = [font, *fonts._kivy_fonts(font == fonts.BOLD)]
    assert [
        letter for letter in letters if not any(fonts._has_letter(each, letter) for each in shipped)
    ] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guessing_game_has_its_own_nouns(language):
    nouns = nouns_in(language)
    assert len(nouns) > 200
    assert [noun for noun, count in Counter(map(essence, nouns)).items() if count > 1] == []
    assert all(re.fullmatch(r"\w+([ -]\w+)*", noun) for noun in nouns)
    assert language == "en" or len(set(nouns) & set(nouns_in("en"))) < 25


def test_the_terminal_follows_the_variable_language(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("LANGUAGE", "de")
    assert main(["games"]) == 0 and capsys.readouterr().out == "Noch keine Spiele.\n"
    assert main(["replay", str(tmp_path / "gone.jsonl")]) != 0
    assert "Datei oder Ordner nicht gefunden" in capsys.readouterr().err


def test_json_is_the_same_in_every_language(monkeypatch, capsys):
    printed = []
    for language in ("en", "ru"):
        monkeypatch.setenv("LANGUAGE", language)
        assert main(["box", "--json"]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[1] and printed[0]["areas"]


def test_an_error_stays_english_for_programs(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "fr")
    with pytest.raises(InputError) as caught:
        read_bytes(tmp_path / "gone", 100)
    assert str(caught.value).endswith("cannot be read: no such file or directory.")
    assert translate(caught.value, "fr").endswith("fichier ou dossier introuvable.")


def test_the_setting_changes_what_is_shown_and_said_and_is_kept():
    user = User("de")
    assert user.sees("Neues Spiel")
    for name in ("Settings", "Language", "Русский"):
        user.tap(name)
    assert user.sees("Настройки")
    user.session.say(msg("Hello! Shall we find Nessie?"))
    assert user.host.spoken[-1] == "Привет! Поищем Несси?"
    user.restart()
    assert user.sees("Новая игра")
    for name in ("Settings", "Language", "As on this device"):
        user.tap(name)
    assert user.sees("Sprache")


def test_a_player_who_goes_by_a_color_is_shortened_in_the_readers_language():
    user = User("ru")
    user.tap("New game")
    user.tap("By taps")
    assert {seat.name: seat.short_name for seat in user.all(Seat)}["Yellow"] == "Жёлт…"
