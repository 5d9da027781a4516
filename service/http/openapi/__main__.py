"""`python -m service.http.openapi FOLDER` writes the published documents."""

import sys
from pathlib import Path

from service.http.openapi.document import published_files

for name, content in published_files().items():
    Path(sys.argv[1], name).write_bytes(content)
