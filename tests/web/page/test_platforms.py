"""Chromium is made to behave as other browsers are documented to."""

import base64
import json
from functools import partial

import pytest

from companion.art.tunes import wave_file
from companion.flows.core.blocks import Camera, Dialog, Page, Text
from companion.web.file_dialogs import SaveButton
from tests.web.page.bare_page import open_page, show

PAGE = Page("Home", Text(""))

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/{} Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"

SHARE_SHEET = """
globalThis.handed = [];
HTMLAnchorElement.prototype.click = function () { handed.push(`download ${this.download}`); };
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    if (globalThis.refusal) throw new DOMException("", refusal);
    handed.push(`share ${file.name} ${await file.text()}`);
};
"""
SPEECH = """
globalThis.said = [];
globalThis.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voice = (voiceURI, lang) => ({ voiceURI, lang, default: true, localService: true });
speechSynthesis.getVoices = () => [
    voice("com.apple.speech.synthesis.voice.Bahh", "en-US"),
    voice("com.apple.eloquence.en-US.Grandpa", "en-US"),
    voice("com.apple.voice.compact.en-GB.Daniel", "en-GB"),
];
speechSynthesis.speak = (utterance) => said.push(utterance);
speechSynthesis.cancel = () => said.push({ text: "(cut off)" });
globalThis.setTimeout = (wait => (action, ms) => ms < 1000 && wait(action, ms))(setTimeout);
"""
SAY_ALL = "for (const each of said) each.onend?.(); return said.map((each) => each.text)"
DRAWN_CAMERA = """
const canvas = document.createElement("canvas");
globalThis.frozen = false;
setInterval(() => frozen || canvas.getContext("2d").fillRect(0, 0, 9, 9), 50);
navigator.mediaDevices.getUserMedia = async () => (globalThis.stream = canvas.captureStream());
"""
NO_FRAME_COUNT = "HTMLVideoElement.prototype.getVideoPlaybackQuality = () => ({ totalVideoFrames: 0 });"


def posing(**traits):
    return "".join(
        f"Object.defineProperty(navigator, {name!r}, {{ value: {json.dumps(value)} }});"
        for name, value in traits.items()
    )


def offer(browser, address, before):
    open_page(browser, address, SHARE_SHEET + before)
    browser.execute_script("files.key = arguments[0]", base64.b64encode(b"all").decode())
    show(
        browser, PAGE, Dialog("Backup", (SaveButton("Save", "Share", "key", "a.zip", "application/zip"),), ())
    )


def outcome(browser):
    ways = browser.until(lambda: browser.execute_script("return sent.splice(0).map((each) => each.way)"))
    return ways, browser.execute_script("return handed.splice(0)")


def test_an_iphones_home_screen_app_saves_through_the_share_sheet(browser, bare_address):
    offer(browser, bare_address, posing(standalone=True))
    assert not browser.find("Share")
    browser.execute_script("refusal = 'AbortError'")
    browser.tap("Save")
    browser.execute_script("refusal = null")
    browser.tap("Save")
    assert outcome(browser) == (["shared"], ["share a.zip all"])


def test_android_downloads_shares_and_downloads_what_it_will_not_share(browser, bare_address):
    offer(browser, bare_address, "")
    browser.tap("Save")
    assert outcome(browser) == (["downloaded"], ["download a.zip"])
    browser.tap("Share")
    assert outcome(browser) == (["shared"], ["share a.zip all"])
    browser.execute_script("refusal = 'NotAllowedError'")
    browser.tap("Share")
    assert outcome(browser) == (["downloaded"], ["download a.zip"])


@pytest.mark.parametrize(
    ("agent", "on_home_screen", "sleeps"),
    [
        (IPHONE.format("18_3_1"), True, True),
        (IPAD.format("16.4"), True, True),
        (IPHONE.format("18_4"), True, False),
        (IPAD.format("26.0"), True, False),
        (IPHONE.format("17_0"), False, False),
    ],
)
def test_a_wake_lock_that_does_nothing_is_not_trusted(browser, bare_address, agent, on_home_screen, sleeps):
    granted = "navigator.wakeLock.request = async () => (globalThis.lock = { released: false });"
    open_page(browser, bare_address, granted + posing(userAgent=agent, standalone=on_home_screen))
    for _ in range(2):
        show(browser, PAGE, filming=True)
        browser.until(lambda: browser.execute_script("return globalThis.lock"))
    assert ("auto-lock" in browser.text()) == sleeps


def say(browser, *effects):
    sentence = {"type": "speak", "language": "en", "urgent": False}
    show(browser, PAGE)
    show(
        browser,
        PAGE,
        effects=[
            {**sentence, "text": each, "nameless": "Red"} if each else {"type": "hush"} for each in effects
        ],
    )


def test_whose_turn_it_is_gets_said_in_a_plain_voice_despite_the_silent_switch(browser, bare_address):
    open_page(browser, bare_address, SPEECH + posing(audioSession={"type": "auto"}))
    say(browser, "Part 1", "Part 2", "Part 3", "Blue's turn")
    assert browser.execute_script(SAY_ALL) == ["Part 1", "Part 3", "Blue's turn"]
    assert browser.execute_script("return said[0].voice.voiceURI").endswith("Daniel")
    assert browser.execute_script("return navigator.audioSession.type") == "playback"


NOTE_SOUNDS = """
const { start } = AudioBufferSourceNode.prototype;
globalThis.heard = [];
AudioBufferSourceNode.prototype.start = function () {
    heard.push(this.context);
    start.call(this);
};
"""


def test_the_speaker_rests_between_sounds_and_wakes_for_the_next(browser, bare_address):
    open_page(browser, bare_address, NOTE_SOUNDS)
    browser.execute_script("files.tune = arguments[0]", base64.b64encode(wave_file("turn-1")).decode())
    show(browser, Page("Title", Text("Text")))
    browser.find_element("css selector", "main").click()
    for count in (1, 2):
        show(browser, Page("Title", Text("Text")), effects=[{"type": "sound", "key": "tune"}] * count)
        browser.until(partial(browser.execute_script, f"return heard[{count - 1}]?.state === 'suspended'"))


def test_a_hush_cuts_the_sentence_off_and_drops_the_rest(browser, bare_address):
    open_page(browser, bare_address, SPEECH)
    say(browser, "Part 1", "Blue's turn", None)
    assert browser.execute_script(SAY_ALL) == ["Part 1", "(cut off)"]


@pytest.mark.parametrize(("online", "words"), [(True, "Red"), (False, "Player 1")])
def test_no_name_goes_to_an_android_voice_that_could_send_it(browser, bare_address, online, words):
    open_page(browser, bare_address, SPEECH + posing(userAgent=ANDROID, onLine=online))
    say(browser, "Player 1")
    assert browser.execute_script(SAY_ALL) == [words]


def test_a_browser_too_old_for_the_styles_is_told_what_it_needs(browser, bare_address):
    open_page(browser, bare_address, "CSS.supports = (name) => name !== 'color';")
    assert "iOS 16.4" in browser.text()
    assert not browser.execute_script("return 'page' in globalThis")


@pytest.mark.parametrize("counting", ["", NO_FRAME_COUNT])
def test_a_camera_that_stays_on_but_freezes_sends_nothing(browser, bare_address, counting):
    def sent_in_a_while():
        script = "const before = framesSent; await new Promise((wake) => setTimeout(wake, 700));"
        return browser.execute_script(f"{script} return framesSent - before")

    open_page(browser, bare_address, DRAWN_CAMERA + counting)
    show(browser, Page("Aim", Camera()), filming=True)
    browser.until(lambda: browser.execute_script("return framesSent > 5"))
    browser.execute_script("frozen = true")
    browser.until(lambda: not sent_in_a_while(), "the frames to stop")
    assert browser.execute_script("return stream.active")
    browser.execute_script("frozen = false")
    browser.until(sent_in_a_while, "the frames to come again")
