"""The languages that the program speaks, and their gettext catalogs."""

import gettext
import io
import locale
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import polib

from basics.messages import Message, message_of

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "fr": "Français", "de": "Deutsch", "ru": "Русский"}
"""Each code with the language's own name for itself."""
CATALOGS = Path(__file__).with_name("catalogs")


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    """Compiled when first used, so that no install or build can hold a stale one."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(CATALOGS / f"{language}.po")).to_binary()))


def translate(text: object, language: str) -> str:
    """A message, or an error raised with one, in a language. Any other text is left as it is."""
    if isinstance(text, BaseException):
        text = message_of(text)
    if not isinstance(text, Message):
        return str(text)
    if not text.template:
        return ""
    catalog = _catalog(language)
    if text.plural:
        template = catalog.ngettext(text.template, text.plural, text.values["n"])
    elif text.context:
        template = catalog.pgettext(text.context, text.template)
    else:
        template = catalog.gettext(text.template)
    values = {
        name: translate(value, language) if isinstance(value, Message | BaseException) else value
        for name, value in text.values.items()
    }
    return template.format_map(values) if values else template


def best_language(wanted: Iterable[str]) -> str:
    """The first that is spoken here, of tags such as `de-AT` or `fr_FR.UTF-8`. Else English."""
    codes = (re.split(r"[-_.@]", tag.strip().lower())[0] for tag in wanted)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def system_language() -> str:
    """From the variables that gettext reads, in its order, or else from the system's settings."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return best_language(value.split(":"))
    return best_language(_desktop_languages())


def _desktop_languages() -> list[str]:
    """Windows sets none of those variables, and nor does a Mac for an app that was double-clicked."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, KeyError):
            preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    return []
