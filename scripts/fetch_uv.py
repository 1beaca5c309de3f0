"""Takes the uv program out of its wheel, for a Python that has no pip."""

import hashlib
import io
import json
import platform
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

system = {"Linux": "manylinux", "Darwin": "macosx"}[platform.system()]
with urlopen("https://pypi.org/pypi/uv/json") as index:
    files = json.load(index)["urls"]
wheel = next(
    f for f in files if system in f["filename"] and f["filename"].endswith(f"{platform.machine()}.whl")
)
with urlopen(wheel["url"]) as download:
    content = download.read()
if hashlib.sha256(content).hexdigest() != wheel["digests"]["sha256"]:
    sys.exit("The download of uv is damaged. Try again.")
archive, program = zipfile.ZipFile(io.BytesIO(content)), Path(sys.argv[1], "uv")
program.parent.mkdir(parents=True, exist_ok=True)
program.write_bytes(archive.read(next(name for name in archive.namelist() if name.endswith("/scripts/uv"))))
program.chmod(0o755)
