"""Renders labelled sets of random boxes. What a set's folder already holds is kept."""

import argparse

from tools.render.options import add_set_options, render_set

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.render", description=__doc__)
    add_set_options(parser)
    args = parser.parse_args()
    for box in args.boxes:
        print(render_set(args, box))
