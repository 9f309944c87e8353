"""A phone's browser as camera and scoreboard, served over HTTPS on the local network."""
