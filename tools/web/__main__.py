"""`python -m tools.web` builds the site into `dist/web`."""

import sys

from tools.web.commands import BuildError
from tools.web.folders import write_files
from tools.web.site import SITE, site_files

try:
    write_files(site_files(), SITE)
except BuildError as error:
    sys.exit(str(error))
print(f"The site is in {SITE}. To try it: python -m http.server --bind 127.0.0.1 --directory {SITE}")
