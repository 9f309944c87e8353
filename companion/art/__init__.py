"""The pictures, icons and tunes that the Kivy app and the web page share."""
