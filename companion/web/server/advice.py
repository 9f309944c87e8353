"""What the app and the terminal both tell someone who is about to scan the code."""

from basics.messages import msg

WARNING_HELP = msg(
    "The first time, the browser warns that the page is not private. That is because this computer made its "
    "own certificate; nothing leaves your network. On an iPhone or iPad tap Show Details, then visit this "
    "website. On Android tap Advanced, then Proceed."
)

NO_CONNECTION_HELP = msg(
    "If nothing opens, put the phone on the same Wi-Fi as this computer, not a guest network, "
    "and let the app through the computer's firewall."
)
