"""The built app's entry point."""

import multiprocessing
import sys

from companion.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # Speech runs in a second process, which starts here too.
    sys.exit(main())
