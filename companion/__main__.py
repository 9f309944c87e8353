"""`python -m companion` is the `nessie` command."""

import sys

from companion.cli.main import main

sys.exit(main())
