"""What the page says by itself: before Python has loaded, and when it cannot be reached."""

from basics.languages import LANGUAGES, translate
from basics.messages import msg
from companion.web.server.signposts import OLD_LINK

WORDS = {
    "back": msg("Back"),
    "loading": msg("Getting ready"),
    "again": msg("Try again"),
    "live-picture": msg("What the camera sees"),
    "offline": msg(
        "Stop playing! The computer does not answer. Is this phone on the same Wi-Fi? Trying again…"
    ),
    "old-link": OLD_LINK,
    "not-sent": msg("That did not get through. Try again."),
    "camera": msg("Camera"),
    "scoreboard": msg("Scoreboard"),
    "be-camera": msg("Use this one as the camera"),
    "camera-denied": msg("The browser may not use the camera. Allow it in this page's settings."),
    "camera-missing": msg("This device has no camera."),
    "camera-busy": msg("The camera is not answering. Close any other app that is using it."),
    "sleepy": msg("This browser cannot keep the screen on. Switch off auto-lock while you play."),
    "no-voice": msg("I cannot speak yet. Add a voice in this device's speech settings."),
    "too-old": msg(
        "This browser is too old for Nessie Companion. It needs iOS 16.4 or later on an iPhone or iPad, "
        "and Chrome 111 or later on Android."
    ),
    "not-secure": msg("Nessie Companion works only at an address that begins with https://."),
    "other-tab": msg("Nessie Companion is open in another tab or window."),
    "use-here": msg("Use it here"),
    "unsaved-tab": msg(
        "Another tab or window has something that is not saved yet. Save a copy there, and close it."
    ),
    "not-loaded": msg("The app could not be fetched. It needs the internet once. Check the connection."),
    "no-storage": msg(
        "This browser lets the app store nothing. Leave private browsing, or allow this site to store data."
    ),
    "crashed": msg(
        "The referee has stopped, perhaps for lack of memory. "
        "Close other apps and tabs, then try again and resume the game."
    ),
}


def all_words() -> dict[str, dict[str, str]]:
    return {code: {key: translate(text, code) for key, text in WORDS.items()} for code in LANGUAGES}
