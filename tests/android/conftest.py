import importlib
import sys

import pytest

from companion.cameras import choices
from tests.android.stand_in import stand_in

MODULES = {name: f"companion.android.{name}" for name in ("system", "camera", "files", "start")}
MODULES["source"] = "companion.cameras.android"


@pytest.fixture
def device(tmp_path, monkeypatch):
    device, stand_ins = stand_in(tmp_path)
    for name, module in stand_ins.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(choices, "ON_ANDROID", True)
    for name, module in MODULES.items():
        setattr(device, name, importlib.import_module(module))
    monkeypatch.setattr(device.source, "RETRY_S", 0.02)
    yield device
    for module in MODULES.values():
        package, _, name = module.rpartition(".")
        del sys.modules[module]
        delattr(sys.modules[package], name)
