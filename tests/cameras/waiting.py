import time


def until(condition, patience_s=60, pause_s=0.02):
    """Returns the condition's first true value. The patience only keeps a broken test from hanging."""
    give_up = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(pause_s)
    return value
