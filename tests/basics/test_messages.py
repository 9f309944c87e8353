import copy
import ctypes
import json
import pickle
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.errors import InputError
from basics.languages import LANGUAGES, best_language, system_language, translate
from basics.messages import joined, listed, message_of, msg, msg_n, renamed


def test_a_message_is_its_english_text_to_every_program():
    error = InputError(msg("{path}: is empty.", path="a.jpg"))
    assert str(error) == "a.jpg: is empty." and json.dumps(message_of(error)) == '"a.jpg: is empty."'
    assert (message_of(error).template, message_of(error).values) == ("{path}: is empty.", {"path": "a.jpg"})


@pytest.mark.parametrize("again", [copy.deepcopy, lambda message: pickle.loads(pickle.dumps(message))])
def test_a_copy_keeps_its_template(again):
    message = again(msg_n("{n} turn of {name}", "{n} turns of {name}", 2, name="{x}"))
    assert message == "2 turns of {x}" and message.plural == "{n} turns of {name}"


@given(st.text(), st.sampled_from(list(LANGUAGES)))
def test_a_name_stays_text_in_every_language(name, language):
    sentence = joined([msg("{name} wins!", name=name), name])
    assert translate(sentence, language).count(name) >= 2 and translate(name, language) == name


def test_lists():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_a_scratch_name_is_replaced_however_deep_it_lies():
    inner = InputError(msg("{path}: is empty.", path="/tmp/x"))
    assert renamed(joined(["Oh.", inner]), "/tmp/x", "my.box") == "Oh. my.box: is empty."


@pytest.mark.parametrize(
    ("wanted", "language"),
    [(["de-AT"], "de"), (["ja", "fr_CA.UTF-8", "ru"], "fr"), (["C"], "en"), ([], "en")],
)
def test_the_first_language_that_is_spoken_wins(wanted, language):
    assert best_language(wanted) == language


def test_the_variable_language_comes_before_the_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    monkeypatch.setenv("LANGUAGE", "uk:ru")
    assert system_language() == "ru"
    monkeypatch.delenv("LANGUAGE")
    assert system_language() == "de"


@pytest.mark.parametrize(("platform", "language"), [("win32", "ru"), ("darwin", "fr"), ("linux", "en")])
def test_with_no_variable_the_systems_setting_decides(monkeypatch, tmp_path, platform, language):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    preferences = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["nl-BE", "fr-BE"]}, fmt=plistlib.FMT_BINARY))
    russian = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x419))
    monkeypatch.setattr(ctypes, "windll", russian, raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", platform)
    assert system_language() == language
