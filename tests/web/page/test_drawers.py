"""Each kind of block is made up from its annotations, and really drawn."""

import dataclasses
import importlib
import pkgutil
import re
from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import companion.flows
from companion.flows.core.blocks import Block, Control, Group, Icon
from companion.flows.core.commands import Back, Command
from companion.flows.core.wire import to_json
from companion.web import file_dialogs
from companion.web.assets import page_files
from companion.web.words import WORDS
from tests.web.page.bare_page import open_page

UNREAD = """
const { draw } = await import(new URL("draw/blocks.js", location));
const { make } = await import(new URL("draw/dom.js", location));
const unread = new Map();
for (const block of arguments[0]) {
    if (!unread.has(block.type)) unread.set(block.type, new Set(Object.keys(block)));
    const spy = { get: (fields, name) => (unread.get(block.type).delete(name), fields[name]) };
    if (!(make(draw(new Proxy(block, spy))) instanceof Element)) throw new Error(block.type);
}
return [...unread].flatMap(([type, names]) => [...names].map((name) => `${type}.${name}`));
"""

NOT_FOR_THE_PAGE = {"badge.color"}

PLAIN_VALUES = {str: "water", int: 0, float: 2.0, bool: True, Block: Icon("box"), Command: Back()}


def kinds_of(base):
    return {each for kind in base.__subclasses__() for each in (kind, *kinds_of(kind))}


def example(kind):
    origin, arguments = get_origin(kind), [each for each in get_args(kind) if each not in (NoneType, ...)]
    if origin is Literal:
        return arguments[0]
    if origin in (Union, UnionType):
        return example(arguments[0])
    if origin in (tuple, Sequence):
        return tuple(map(example, arguments))
    if kind in PLAIN_VALUES:
        return PLAIN_VALUES[kind]
    hints = get_type_hints(kind)
    return kind(**{field.name: example(hints[field.name]) for field in dataclasses.fields(kind)})


def variants(kind):
    """With every field filled in, and with each in turn at its default."""
    full = example(kind)
    yield full
    for field in dataclasses.fields(kind):
        if field.default not in (dataclasses.MISSING, ()):
            yield dataclasses.replace(full, **{field.name: field.default})


def test_every_kind_of_block_is_drawn_from_all_its_fields(browser, bare_address):
    for module in pkgutil.walk_packages(companion.flows.__path__, "companion.flows."):
        importlib.import_module(module.name)
    kinds = {kind for kind in kinds_of(Block) if kind.__module__.startswith("companion.")} - {Control, Group}
    assert file_dialogs.SaveButton in kinds
    open_page(browser, bare_address)
    browser.execute_script("files.water = ''; navigator.canShare = () => true")
    blocks = [to_json(block, "en") for kind in kinds for block in variants(kind)]
    assert set(browser.execute_script(UNREAD, blocks)) <= NOT_FOR_THE_PAGE
    assert browser.execute_script(UNREAD, [{"type": "spacer", "new": 1}]) == ["spacer.new"]


def test_the_page_has_each_sentence_that_it_asks_for_and_no_other():
    scripts = "\n".join(data.decode() for name, data in page_files().items() if name.endswith(".js"))
    asked = re.findall(r'\b(?:word|ownButton|lowerCurtain|end|Trouble|blame)\("([a-z-]+)"', scripts)
    assert set(asked) <= WORDS.keys()
    assert [key for key in WORDS if f'"{key}"' not in scripts] == []
