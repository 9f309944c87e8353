"""Renders boxes, photos, labelled stills and whole games. See docs/programmers/renderer.md."""
