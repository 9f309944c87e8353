"""Sentences for people, which are translated only where they are shown.

A `Message` is its English text, so an error's `str()`, a log and `--json` need no care. It also keeps its
template and values, from which `basics.languages.translate` makes it again in the reader's language.
Adding to one, or putting one in an f-string, gives plain English: write the whole sentence instead.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Self


class Message(str):
    """`template` is the message's code in the catalogs. A value may be a message itself."""

    template: str
    values: Mapping[str, Any]
    plural: str | None
    """The English template for any count but one. The count is the value `n`."""
    context: str | None
    """Tells apart two meanings of the same English words."""

    def __new__(
        cls,
        template: str,
        values: Mapping[str, Any] | None = None,
        plural: str | None = None,
        context: str | None = None,
    ) -> Self:
        english = plural if plural and values and values["n"] != 1 else template
        message = super().__new__(cls, english.format_map(values) if values else english)
        message.template, message.values = template, values or {}
        message.plural, message.context = plural, context
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.template, self.values, self.plural, self.context

    def fill(self, **values: object) -> "Message":
        """For a template that was kept in a table, and gets its values later."""
        return Message(self.template, {**self.values, **values}, self.plural, self.context)


def msg(template: str, /, **values: object) -> Message:
    """`msg("{name} dives.", name=name)`. The template must be a literal, so that Babel finds it."""
    return Message(template, values)


def msg_n(one: str, other: str, n: int, /, **values: object) -> Message:
    """`msg_n("{n} turn", "{n} turns", count)`, in each language's own plural forms."""
    return Message(one, {"n": n, **values}, plural=other)


def msg_in(context: str, template: str, /, **values: object) -> Message:
    """For words that are unclear alone: `msg_in("verb", "Open")`."""
    return Message(template, values, context=context)


def joined(texts: Iterable[object], separator: str = " ") -> Message:
    """Whole sentences, lines or items one after another, each still translatable."""
    values = {f"_{index}": text for index, text in enumerate(texts)}
    return Message(separator.join(f"{{{name}}}" for name in values), values)


def listed(items: Iterable[object]) -> Message:
    """`green, red and blue`."""
    items = list(items)
    if len(items) < 2:
        return joined(items)
    return msg("{others} and {last}", others=joined(items[:-1], ", "), last=items[-1])


def message_of(error: BaseException) -> str:
    """What an error says, still translatable if it was raised with a message."""
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


def renamed(text: object, old: str, new: str) -> str:
    """With a scratch file's name changed to the one that the user knows, in the values of a message."""
    if isinstance(text, BaseException):
        text = message_of(text)
    if not isinstance(text, Message):
        return str(text).replace(old, new)
    return text.fill(
        **{key: renamed(value, old, new) for key, value in text.values.items() if old in str(value)}
    )
