import dataclasses
import importlib
import pkgutil
import re

import companion.flows
from basics.shapes import tag_of
from companion.flows.core.blocks import Block, Control, Group
from companion.web.assets import page_files
from companion.web.words import WORDS

SCRIPTS = "\n".join(data.decode() for name, data in page_files().items() if name.endswith(".js"))


def kinds_of(base):
    return {each for kind in base.__subclasses__() for each in (kind, *kinds_of(kind))}


def test_every_kind_of_block_has_a_drawer_that_knows_its_fields():
    for module in pkgutil.walk_packages(companion.flows.__path__, "companion.flows."):
        importlib.import_module(module.name)
    importlib.import_module("companion.web.file_dialogs")
    kinds = {kind for kind in kinds_of(Block) if kind.__module__.startswith("companion.")} - {Control, Group}
    assert len(kinds) > 25
    for kind in kinds:
        assert re.search(rf'^  "?{tag_of(kind)}"?[:(]', SCRIPTS, re.MULTILINE), kind
        for field in dataclasses.fields(kind):
            assert re.search(rf"\b{field.name}\b", SCRIPTS), (kind, field.name)


def test_the_page_uses_each_of_its_sentences():
    assert [key for key in WORDS if f'"{key}"' not in SCRIPTS] == []
