"""The flows that can be opened by name. Each is imported when first opened, which keeps start-up short."""

ROUTES = {
    "home": "companion.flows.home:Home",
    "demo": "companion.flows.play.opening:Demo",
    "finding-nessie": "companion.flows.play.setup:NewGame",
    "resume-finding-nessie": "companion.flows.play.opening:Resume",
    "true-identity": "companion.flows.true_identity.setup:NewTrueIdentity",
    "resume-true-identity": "companion.flows.small_games.saved:Resume",
    "yakatabune": "companion.flows.yakatabune.setup:NewYakatabune",
    "resume-yakatabune": "companion.flows.small_games.saved:Resume",
    "history": "companion.flows.history.page:History",
    "replay": "companion.flows.story.replay:Replay",
    "share": "companion.flows.story.sharing:Sharing",
    "how-to": "companion.flows.how_to:HowTo",
    "settings": "companion.flows.settings:SettingsFlow",
    "boxes": "companion.flows.boxes.listing:Boxes",
    "bin": "companion.flows.wastebin:Bin",
    "wizard": "companion.flows.wizard.start:Welcome",
}
"""A name that is not here is a flow that only one host has."""


def needs_a_game(route: str) -> bool:
    """An `Open` command names none, so only a flow can open these."""
    return route in ("replay", "share") or route.startswith("resume-")
