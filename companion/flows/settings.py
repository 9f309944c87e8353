"""The settings page."""

from dataclasses import dataclass, replace
from functools import partial

from basics.files import write_bytes
from basics.languages import LANGUAGES
from basics.messages import msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Card, Icon, Item, Page, Scroll, Text, Toggle, blocks
from companion.flows.core.commands import Command, Open
from companion.flows.core.flow import Flow, handles
from companion.household import diagnostics


@dataclass(frozen=True)
class SetSounds(Command):
    value: bool = True


@dataclass(frozen=True)
class SetVoice(Command):
    value: bool = True


@dataclass(frozen=True)
class SetHalting(Command):
    value: bool = True


@dataclass(frozen=True)
class ChooseLanguage(Command):
    pass


@dataclass(frozen=True)
class ForgetNames(Command):
    pass


@dataclass(frozen=True)
class SaveFacts(Command):
    pass


class SettingsFlow(Flow):
    def view(self) -> Page:
        settings = self.session.settings
        language = LANGUAGES.get(settings.language, msg("As on this device"))
        phones = Item(msg("Phones"), Open("phone"), Icon("phone"), msg("Use one as a camera or a scoreboard"))
        forget = Item(msg("Forget names"), ForgetNames(), Icon("people"), ", ".join(settings.names))
        about = (
            Text(f"Nessie Companion {diagnostics.version()}", "strong"),
            Text(msg("An unofficial companion. You need the real games to play. Nothing is ever uploaded.")),
            Text(self.session.host.data_place, "small", color="muted"),
        )
        rows = blocks(
            Toggle(
                msg("Sounds"),
                SetSounds(),
                not settings.muted,
                msg("Turns, finds and fouls each have their own"),
            ),
            Toggle(
                msg("Voice"),
                SetVoice(),
                settings.voice and not settings.muted,
                msg("Says whose turn it is, and what was found"),
                enabled=not settings.muted,
            ),
            Toggle(
                msg("Every foul stops play"),
                SetHalting(),
                settings.every_foul_halts,
                msg("Otherwise only an occupied area does, and other fouls are reminders"),
            ),
            Item(msg("Language"), ChooseLanguage(), Icon("speech"), language),
            phones if self.session.offers("phone") else None,
            forget if settings.names else None,
            Item(
                msg("Report a problem"),
                SaveFacts(),
                Icon("flag"),
                msg("Saves the version, the kind of device and the last error"),
            ),
            Card(about, "sand"),
            Item(msg("Licenses"), Open("licenses"), Icon("book"))
            if self.session.offers("licenses")
            else None,
        )
        return Page(msg("Settings"), Scroll(rows))

    @handles
    def _set_sounds(self, command: SetSounds) -> None:
        self.session.keep(replace(self.session.settings, muted=not command.value))
        self.session.sound("lucky")

    @handles
    def _set_voice(self, command: SetVoice) -> None:
        self.session.keep(replace(self.session.settings, voice=command.value, voiceless=()))
        self.session.say(msg("Hello! Shall we find Nessie?"), urgent=True)

    @handles
    def _set_halting(self, command: SetHalting) -> None:
        self.session.keep(replace(self.session.settings, every_foul_halts=command.value))

    @handles
    def _choose_language(self, _command: ChooseLanguage) -> None:
        def use(code: str) -> None:
            self.session.keep(replace(self.session.settings, language=code))

        chosen = self.session.settings.language
        options = [
            prompts.Option("on" if code == chosen else "off", name, partial(use, code))
            for code, name in {"": msg("As on this device"), **LANGUAGES}.items()
        ]
        prompts.menu(self.session, msg("Language"), options, "speech")

    @handles
    def _save_facts(self, _command: SaveFacts) -> None:
        text = "".join(f"{name}: {fact}\n" for name, fact in diagnostics.facts().items())
        write = partial(write_bytes, data=text.encode(), overwrite=True)
        self.session.host.save_file(msg("Save the report"), "nessie-problem.txt", write)

    @handles
    def _forget_names(self, _command: ForgetNames) -> None:
        prompts.confirm(
            self.session,
            msg("Forget the names?"),
            msg("Saved games keep theirs."),
            msg("Forget"),
            lambda: self.session.keep(replace(self.session.settings, names=(), line_up=())),
        )
