import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from basics.errors import InputError
from companion.cli.main import main
from companion.library import wastebin
from tests.durability.test_full_disk import files_limited_to
from tests.library.household import contents, fill


def age(days):
    for folder in wastebin.contents():
        note = json.loads((folder / "deleted.json").read_text())
        note["deleted"] = (datetime.now(UTC) - timedelta(days)).isoformat()
        (folder / "deleted.json").write_text(json.dumps(note))


def test_a_deleted_game_comes_back_with_its_pictures(library, capsys):
    before = contents(fill(library, (0, 1)))
    game = library.games()[0]
    assert main(["games", "delete", game.id, "--force"]) == 0 and len(library.games()) == 1
    age(29.5)
    assert main(["games", "bin"]) == 0 and f"{game.id}  Red, Blue  (1 day left)" in capsys.readouterr().out
    assert main(["games", "undelete", game.id[:6]]) == 0
    assert contents(library) == before and not wastebin.contents()


@pytest.mark.parametrize("end", [lambda: age(30), lambda: main(["games", "bin", "--empty"])])
def test_it_is_gone_after_30_days_or_once_the_bin_is_emptied(library, nessie_home, end):
    game = fill(library, [0]).games()[0]
    wastebin.delete_game(library, game)
    end()
    assert main(["games", "undelete", game.id]) == 2
    assert not list((nessie_home / "bin").iterdir()) and b"Blue" not in library.path.read_bytes()


def test_a_damaged_note_hides_nothing(library):
    before = contents(fill(library, [0]))
    wastebin.delete_game(library, library.games()[0])
    (folder,) = wastebin.contents()
    (folder / "deleted.json").write_text("{")
    wastebin.bring_back(library, folder)
    assert contents(library) == before


def test_a_game_stays_if_its_copy_does_not_fit(library):
    game = fill(library, [0]).games()[0]
    with files_limited_to(100), pytest.raises(InputError, match="cannot be written"):
        wastebin.delete_game(library, game)
    assert library.games() == [game] and not wastebin.contents()


def test_version_1_of_the_note_is_read(nessie_home):
    (folder := nessie_home / "bin" / "0").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "deleted-v1.json", folder / "deleted.json")
    deleted = wastebin.contents()[folder]
    assert (deleted.id, deleted.name, deleted.successor) == ("0123456789ab.box", "Our box", "sample.box")
