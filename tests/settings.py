"""The real settings, kept away from the user's own data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["WOUNDBOOK_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="woundbook-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from tracker.settings import *  # noqa: E402, F403
