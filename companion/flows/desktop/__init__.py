"""Pages for a host with no chooser of its own: for files, and for a camera."""
