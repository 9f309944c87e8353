"""Builds the standalone web app: the page, Python for the browser, and the project's own code."""
