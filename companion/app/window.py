"""Finding out whether there can be a window at all, before any widget needs one."""


def window_opens() -> bool:
    """Kivy opens its window on this import. Where it cannot, it logs why and gives None."""
    from kivy.core.window import Window

    return Window is not None
