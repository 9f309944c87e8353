from dataclasses import replace
from pathlib import Path

import pytest

from basics.errors import InputError
from companion.games.protocol import Player
from companion.household.settings import (
    MOST_NAMES,
    Renaming,
    Settings,
    load_settings,
    save_settings,
    settings_path,
)

FIXTURE = (Path(__file__).parents[1] / "fixtures" / "settings-v1.json").read_text(encoding="utf-8")
STORED = Settings(muted=True, every_foul_halts=True, names=("Player 1", "プレイヤー2"), camera="camera:1")


def store(text, encoding="utf-8"):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(text.encode(encoding))


def test_defaults_before_anything_is_saved():
    assert load_settings() == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_as_editors_save_it(encoding):
    store(FIXTURE.replace("\n", "\r\n").replace("muted", "Muted"), encoding)
    assert load_settings() == STORED


def test_versions_2_and_3_open_whole_and_3_is_what_saving_writes():
    line_up = (Player("Player 1", "green"), Player("", "red"))
    settings = replace(STORED, voice=False, voiceless=("ru",), language="de", line_up=line_up)
    fixtures = Path(__file__).parents[1] / "fixtures"
    store((fixtures / "settings-v2.json").read_text(encoding="utf-8"))
    assert load_settings() == settings
    renaming = Renaming("Playr 1", "Player 1", "2026-01-01T17:00:00+00:00", "green")
    save_settings(settings := replace(settings, renamings=(renaming,), undone=(replace(renaming, new="P"),)))
    assert settings_path().read_bytes() == (fixtures / "settings-v3.json").read_bytes()
    assert load_settings() == settings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FIXTURE.replace('"version": 1', '"version": 4'), "newer version"),
        (FIXTURE.replace('"muted": true', '"muted": 3'), "true or false"),
        (FIXTURE[:40], "not valid JSON"),
        ("[]", "must be an object"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_kept_aside(text, cause, nessie_home):
    store(text)
    with pytest.raises(InputError, match=rf"settings\.json.*{cause}"):
        load_settings()
    save_settings(Settings(muted=True))
    assert load_settings().muted
    assert (nessie_home / "settings-unread-1.json").read_text(encoding="utf-8") == text


def test_the_latest_names_are_remembered_once_each():
    many = Settings(names=tuple(f"Player {number}" for number in range(MOST_NAMES)))
    names = many.remembering(["Red", "Player 3"]).names
    assert names[:3] == ("Red", "Player 3", "Player 0")
    assert len(set(names)) == len(names) == MOST_NAMES
