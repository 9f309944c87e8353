import random
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st

from companion.web.standalone.mirror import CHUNK_BYTES, Mirror

SIZES = st.sampled_from([None, 0, 1, CHUNK_BYTES, CHUNK_BYTES + 1, 3 * CHUNK_BYTES])
STEPS = st.lists(st.tuples(st.sampled_from(["a", "boxes/b", "é ü"]), SIZES, st.booleans()), max_size=8)


def store(storage, mirror):
    for name, number, chunk in mirror.changes():
        storage[name, number] = chunk
    mirror.confirm()


@given(STEPS)
def test_the_storage_comes_to_match_the_folder_whichever_saves_failed(steps):
    with TemporaryDirectory() as scratch:
        folder, storage, files = Path(scratch), {}, {}
        (folder / "boxes").mkdir()
        mirror = Mirror(folder)
        for seed, (name, size, has_room) in enumerate(steps):
            if size is None:
                files.pop(name, None)
                (folder / name).unlink(missing_ok=True)
            else:
                files[name] = random.Random(seed).randbytes(size)
                (folder / name).write_bytes(files[name])
            store(storage, mirror) if has_room else mirror.changes()
        store(storage, mirror)
    restored = {}
    for (name, _), chunk in sorted(item for item in storage.items() if item[1] is not None):
        restored[name] = restored.get(name, b"") + chunk
    assert restored == files


def test_only_the_chunk_that_changed_is_stored_again(tmp_path):
    library = tmp_path / "library"
    library.write_bytes(bytes(4 * CHUNK_BYTES))
    mirror = Mirror(tmp_path)
    assert mirror.changes() == []
    with library.open("r+b") as file:
        file.seek(2 * CHUNK_BYTES)
        file.write(b"move")
    assert [change[:2] for change in mirror.changes()] == [("library", 2)]
